"""`add`, `refresh`, `remove` and `rewind`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from football_dag.cli.build import run_build
from football_dag.cli.options import Format, LakeOption, LeagueOption, SeasonOption
from football_dag.cli.output import command_on, note, print_rows, progress
from football_dag.errors import UserError

if TYPE_CHECKING:
    from football_dag.pipeline.adding import Added

BuildOption = Annotated[bool, typer.Option(help="Build what is out of date afterwards.")]
_MOST_LINES_OF_A_KIND = 10


def add(
    path: Annotated[Path, typer.Argument(help="A provider's folder, zip or file, as it comes.")],
    source: Annotated[
        str | None, typer.Option(help="For plain tables: one name for leagues that share ids.")
    ] = None,
    league: Annotated[str | None, typer.Option(help="The league, if the files do not say.")] = None,
    season: Annotated[str | None, typer.Option(help="The season, if the files do not say.")] = None,
    match: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this match. May be repeated.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="These files are right wherever the lake differs.")
    ] = False,
    follow: Annotated[bool, typer.Option(help="Have refreshes come back to PATH.")] = True,
    lake: LakeOption = None,
) -> None:
    """Compare match files with the lake, and copy in what is new or revised."""
    from football_dag.pipeline import adding

    with progress("Adding") as advance:
        added = adding.add(
            lake,
            path,
            source=source,
            league=league,
            season=season,
            match=match or (),
            replace=replace,
            follow=follow,
            on_progress=lambda each, total: advance(each.league_season.key, total),
        )
    print_added(added)
    if any(each.passed_over for each in added):
        note("\nTo take what was passed over, add again with --replace, and --match ID for one.")
    if any(each.is_change for each in added):
        note(f"\nNext: {command_on(lake, 'build')}")


def print_added(added: "list[Added]") -> None:
    """The counts of matches, and then a line for each that needs a word."""
    rows = [
        (*each.league_season.key.split("/"), *map(len, each.by_kind().values()), each.unchanged)
        for each in added
    ]
    counts = ("new", "revised", "withdrawn", "passed over", "unchanged")
    print_rows(("source", "league", "season", *counts), rows, Format.TABLE)
    for each in added:
        if lines := each.lines(most=_MOST_LINES_OF_A_KIND):
            typer.echo(f"\n{each.league_season.key}")
            typer.echo("\n".join(f"  {line}" for line in lines))


def refresh(
    build: BuildOption = True,
    forget: Annotated[
        str | None,
        typer.Option(metavar="ORIGIN", help="Only stop following this folder or download source."),
    ] = None,
    lake: LakeOption = None,
) -> None:
    """Take what is new in every followed folder and download, and build, as the schedule does."""
    from football_dag.lake.lake import Lake
    from football_dag.pipeline import refreshing

    opened = Lake(lake)
    if not opened.exists():
        raise UserError(opened.advice_when_empty())
    if forget:
        typer.echo(f"No longer following {refreshing.forget(opened, forget)}")
        return
    added, problems = refreshing.refresh(opened)
    if added:
        print_added(added)
    elif not opened.origins.followed():
        typer.echo("Nothing is followed: `add` and `fetch` follow what they take.")
    else:
        typer.echo("Nothing is new.")
    for problem in problems:
        note(f"Problem: {problem}")
    if build and opened.league_seasons():
        run_build(lake)
    if problems:
        raise typer.Exit(1)


def remove(
    league: LeagueOption = None,
    season: SeasonOption = None,
    match: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this match. May be repeated.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    lake: LakeOption = None,
) -> None:
    """Delete a league-season or a match from the lake, with the lake's copy of its raw files."""
    from football_dag.lake.lake import Lake
    from football_dag.pipeline import removing

    if not league and not match:
        raise UserError("Say what to remove, with --league or --match.")
    opened = Lake(lake)
    chosen = opened.league_seasons(league, season)
    found = [removing.find_match(opened, chosen, each) for each in dict.fromkeys(match or ())]
    names = [f"match {f.match_id} ({f}) of {ls.key}" for ls, f in found] or [c.key for c in chosen]
    if not yes:
        typer.confirm(f"Delete the raw files and rows of {', '.join(names)}?", abort=True, err=True)
    removing.remove(opened, league, season, match=match or ())
    typer.echo("\n".join(f"Removed {name}" for name in names))
    if opened.league_seasons():
        note(f"\nNext, to bring the tables into line: {command_on(lake, 'build')}")


def rewind(
    date: Annotated[
        datetime,
        typer.Argument(formats=["%Y-%m-%d"], metavar="DATE", help="A day, such as 2018-01-01."),
    ],
    out: Annotated[str, typer.Option(metavar="DIR", help="A new folder for the rewound lake.")],
    build: BuildOption = True,
    lake: LakeOption = None,
) -> None:
    """Make a lake as this one stood when that day began. Later matches are not yet played."""
    from football_dag.pipeline import rewinding

    rewound = rewinding.rewind(lake, date, out, build=False)
    rows = []
    for each in rewound.league_seasons():
        fixtures = rewinding.fixtures(rewound, each)
        played = sum(fixture.has_begun for fixture in fixtures)
        rows.append((*each.key.split("/"), played, len(fixtures) - played))
    print_rows(("source", "league", "season", "played", "not played"), rows, Format.TABLE)
    if build:
        run_build(out)
    note(f"\nNext: {command_on(out, 'status' if build else 'build')}")
