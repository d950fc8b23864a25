"""`build`."""

from typing import Annotated

import typer

from football_dag.cli.options import LakeOption, LeagueOption, SeasonOption
from football_dag.cli.output import progress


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
    from football_dag.pipeline import building

    assets = [name for names in select or () for name in names.split(",")]
    with progress("Building") as advance:
        result = building.build(
            lake,
            league=league,
            season=season,
            select=assets,
            force=force,
            on_progress=lambda outcome, total: advance(str(outcome.task), total),
        )
    if not result.built:
        typer.echo("Everything is up to date.")
        return
    typer.echo(f"Ran {len(result.built)} steps in {result.seconds:.1f} s.")
