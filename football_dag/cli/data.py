"""`add` and `remove`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from football_dag.cli.options import Format, LakeOption, SeasonOption
from football_dag.cli.output import command_on, note, print_rows, progress

if TYPE_CHECKING:
    from football_dag.pipeline.adding import Added


def add(
    path: Annotated[Path, typer.Argument(help="A provider's folder, zip or file, as it comes.")],
    source: Annotated[
        str | None, typer.Option(help="For plain tables: one name for leagues that share ids.")
    ] = None,
    league: Annotated[str | None, typer.Option(help="The league, if the files do not say.")] = None,
    season: Annotated[str | None, typer.Option(help="The season, if the files do not say.")] = None,
    follow: Annotated[bool, typer.Option(help="Have refreshes come back to PATH.")] = True,
    lake: LakeOption = None,
) -> None:
    """Copy match files into the lake, and list the league-seasons found."""
    from football_dag.pipeline import adding

    with progress("Adding") as advance:
        added = adding.add(
            lake,
            path,
            source=source,
            league=league,
            season=season,
            follow=follow,
            on_progress=lambda each, total: advance(each.league_season.key, total),
        )
    print_added(added)
    note(f"\nNext: {command_on(lake, 'build')}")


def print_added(added: "list[Added]") -> None:
    rows = [(*each.league_season.key.split("/"), each.files, each.new_files) for each in added]
    print_rows(("source", "league", "season", "files", "new or revised"), rows, Format.TABLE)


def remove(
    league: Annotated[str, typer.Option(help="Any unambiguous part of a league's slug.")],
    season: SeasonOption = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    lake: LakeOption = None,
) -> None:
    """Delete a league-season from the lake, with the lake's copy of its raw files."""
    from football_dag.lake.lake import Lake
    from football_dag.pipeline import adding

    opened = Lake(lake)
    chosen = opened.league_seasons(league, season)
    if not yes:
        keys = ", ".join(each.key for each in chosen)
        typer.confirm(f"Delete the raw files and tables of {keys}?", abort=True, err=True)
    for league_season in chosen:
        adding.remove(opened, league_season)
        typer.echo(f"Removed {league_season.key}")
    if opened.league_seasons():
        note(f"\nNext, to refit the pooled models without it: {command_on(lake, 'build')}")
