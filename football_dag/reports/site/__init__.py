"""Writing the site: six pages, the scripts that draw them, and each league-season's data."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan
from football_dag.reports import content
from football_dag.reports.site import frame
from football_dag.reports.site.credits import credit_for
from football_dag.reports.site.directory import Directory, spelling_of
from football_dag.reports.site.folder import Folder, is_writable

PARTS = ("report_play", "report_pages")


def write_site(lake: Lake, root: Path) -> Path:
    """Bring the site in `root` up to date with the lake's tables, and return its first page."""
    with storage.locked(lake.root, f"site in {root}") if is_writable(lake.root) else nullcontext():
        folder = Folder(root, is_ours=root == lake.root / "report")
        folder.write(frame.frame())
        if not folder.keep(frame.library_path()):
            folder.write({frame.library_path(): frame.library()})
        _write_data(folder, lake)
        folder.remove_outdated()
    return root / "index.html"


def _write_data(folder: Folder, lake: Lake) -> None:
    plan = Plan(lake)
    plan.look_ahead(plan.tasks(graph.stored_steps(), plan.league_seasons))
    catalogue: list[dict[str, Any]] = []
    directory = Directory(lake)
    for each in sorted(plan.league_seasons, key=lambda each: (-each.start_year, each.league_name)):
        pages = pages_of(lake, each)
        # After an upgrade, a season that is not built again has tables that no page can read.
        is_built = pages.pop("version", None) == content.VERSION
        if is_built:
            directory.add(len(catalogue), each, json.loads(pages.pop("directory")))
            folder.write({f"data/{each.key}/{p}.js": _data_file(t) for p, t in pages.items()})
        catalogue.append(entry_of(plan, each, plan.league_seasons) | {"is_built": is_built})
    spelling = spelling_of(directory.letters())
    folder.write(
        {
            "data/directory.js": _data_file(frame.compact(directory.tables())),
            "data/catalogue.js": frame.constants(
                CATALOGUE=catalogue, SPELLING=spelling, BRIEF=None
            ),
        }
    )


def pages_of(lake: Lake, league_season: LeagueSeason) -> dict[str, str]:
    """By file, its JSON. Where it has two parts, that is one object with the members of both."""
    query = " union all ".join(f"select page, content from {table}" for table in PARTS)
    pages: dict[str, str] = {}
    # Sorted, so that the order in which threads finish has no say.
    for page, part in sorted(
        lake.read(query, lambda rows: rows.fetchall(), within=[league_season])
    ):
        if pages.get(page, "{}") == "{}":
            pages[page] = part
        elif part != "{}":
            pages[page] = f"{pages[page][:-1]},\n{part[1:]}"
    return pages


def entry_of(plan: Plan, league_season: LeagueSeason, among: list[LeagueSeason]) -> dict[str, Any]:
    """A league-season in the catalogue."""
    tasks = plan.tasks((s for s in graph.stored_steps() if s.scope != "lake"), [league_season])
    return {
        "key": league_season.key,
        "source": league_season.source,
        "season": league_season.season,
        "is_club": league_season.kind == "club",
        "name": _name_of(league_season, among),
        # An error's text may hold paths, which a report must not pass on.
        "has_failed": any((done := plan.receipt(task)) and done.error for task in tasks),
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
