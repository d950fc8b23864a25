"""`build`."""

from typing import Annotated, Any

import typer

from football_dag.cli.options import Format, LakeOption, LeagueOption, SeasonOption
from football_dag.cli.output import command_on, print_rows, progress

_NEXT = {
    "status": "what was set aside or skipped, and why",
    "query 'show tables'": "SQL over every table",
    "ui": "lineage, checks and schedules in Dagster",
}


def build(
    league: LeagueOption = None,
    season: SeasonOption = None,
    select: Annotated[
        list[str] | None,
        typer.Option(metavar="ASSET", help="Only this asset and its upstream. May be repeated."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Rebuild what is up to date too.")] = False,
    lake: LakeOption = None,
) -> None:
    """Build what is out of date."""
    assets = [name for names in select or () for name in names.split(",")]
    if run_build(lake, league=league, season=season, select=assets, force=force) and not assets:
        summarise(lake, league, season)


def run_build(lake: str | None, **choices: Any) -> bool:
    """Build with progress, and say whether there was anything to do."""
    from football_dag.pipeline import building

    with progress("Building") as advance:
        result = building.build(
            lake, **choices, on_progress=lambda outcome, total: advance(str(outcome.task), total)
        )
    done = f"Ran {len(result.built)} steps in {result.seconds:.1f} s."
    typer.echo(done if result.built else "Everything is up to date.")
    return bool(result.built)


def summarise(location: str | None, league: str | None = None, season: str | None = None) -> None:
    from football_dag.decisions.highlights import highlights
    from football_dag.lake.lake import Lake

    lake = Lake(location)
    if not lake.league_seasons():
        return  # the last one was removed during the build
    for title, columns, rows in highlights(lake, lake.league_seasons(league, season)):
        typer.echo()
        print_rows(columns, rows, Format.TABLE, title)
    typer.echo(f"\nThe report: {lake.root / 'report' / 'index.html'}")
    typer.echo("Next:")
    for command, purpose in _NEXT.items():
        typer.echo(f"  {command_on(location, command)}  # {purpose}")
