"""Writing the site: six pages, the scripts that draw them, and each league-season's data."""

import json
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any

from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan
from football_dag.reports.figures import specifications
from football_dag.reports.site.credits import credit_for
from football_dag.reports.site.folder import Folder

_STATIC = Path(__file__).with_name("static")
_LIBRARY_NOTICE = (
    "/* Vega, Vega-Lite and Vega-Embed. Copyright University of Washington Interactive Data Lab,\n"
    "   under the BSD 3-Clause licence: https://github.com/vega/vega/blob/main/LICENSE */\n"
)


def write_site(lake: Lake, root: Path) -> Path:
    """Bring the site in `root` up to date with the lake's tables, and return its first page."""
    with storage.locked(lake.root, f"site in {root}"):
        folder = Folder(root)
        _write_frame(folder)
        _write_data(folder, lake)
        folder.remove_outdated()
    return root / "index.html"


def _write_data(folder: Folder, lake: Lake) -> None:
    plan = Plan(lake)
    plan.look_ahead(plan.tasks(graph.stored_steps(), plan.league_seasons))
    catalogue: list[dict[str, Any]] = []
    directory: dict[str, list] = {"columns": [], "data": []}
    for each in sorted(plan.league_seasons, key=lambda each: (-each.start_year, each.league_name)):
        query = "select page, content from report_pages"
        pages = dict(lake.read(query, lambda result: result.fetchall(), within=[each]))
        if pages:
            names = json.loads(pages.pop("directory"))["directory"]
            directory["columns"] = ["season", *names["columns"]]
            directory["data"] += ([len(catalogue), *row] for row in names["data"])
            folder.write({f"data/{each.key}/{p}.js": _data_file(t) for p, t in pages.items()})
        catalogue.append(_entry(plan, each) | {"is_built": bool(pages)})
    folder.write(
        {
            "data/directory.js": _data_file(_compact({"directory": directory})),
            "data/catalogue.js": f"const CATALOGUE = {_compact(catalogue)};\n",
        }
    )


def _write_frame(folder: Folder) -> None:
    library = f"vega-{version('vl-convert-python')}.js"
    shell = Template(_STATIC.with_name("page.html").read_text("utf-8"))
    files = {
        f"{page.stem}.html": shell.substitute(scripts=_script_tags(page), library=library)
        for page in sorted(_STATIC.glob("pages/*.js"))
    }
    for file in sorted(_STATIC.rglob("[!.]*.*")):
        files[f"assets/{file.relative_to(_STATIC).as_posix()}"] = file.read_text("utf-8")
    files["assets/specifications.js"] = f"const SPECIFICATIONS = {_compact(specifications())};\n"
    folder.write(files)
    # Bundling takes a second, and gives the same for the same version.
    if not folder.keep(f"assets/{library}"):
        import vl_convert

        bundle = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
        # In a function, so that the bundle's short names stay out of our scripts' scope.
        folder.write({f"assets/{library}": f"{_LIBRARY_NOTICE}(() => {{\n{bundle}\n}})();\n"})


def _script_tags(page: Path) -> str:
    """For a page's own script, after the parts in the folder of its name."""
    scripts = [*sorted(page.with_suffix("").glob("*.js")), page]
    paths = (script.relative_to(_STATIC).as_posix() for script in scripts)
    return "\n".join(f'<script defer src="assets/{path}"></script>' for path in paths)


def _entry(plan: Plan, league_season: LeagueSeason) -> dict[str, Any]:
    tasks = plan.tasks((s for s in graph.stored_steps() if s.scope != "lake"), [league_season])
    # Only the steps are named: an error's text may hold paths, which a report must not pass on.
    failed = [task.step_name for task in tasks if (done := plan.receipt(task)) and done.error]
    return {
        "key": league_season.key,
        "source": league_season.source,
        "season": league_season.season,
        "name": _name_of(league_season, plan.league_seasons),
        "failed": failed,
    } | credit_for(league_season)


def _name_of(league_season: LeagueSeason, among: list[LeagueSeason]) -> str:
    """The league's name, with its source if another source has the same league and season."""
    name = league_season.league_name
    twins = [
        each for each in among if (each.league_name, each.season) == (name, league_season.season)
    ]
    if name == league_season.league:
        name = name.replace("-", " ").title()
    return f"{name} ({league_season.source})" if len(twins) > 1 else name


def _data_file(tables: str) -> str:
    return f"receive({tables});\n"


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
