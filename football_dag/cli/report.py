"""`report`."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from football_dag.cli.build import run_build
from football_dag.cli.options import LakeOption, LeagueOption, SeasonOption, SourceOption
from football_dag.errors import UserError


class Venue(StrEnum):
    HOME = "home"
    AWAY = "away"
    NEUTRAL = "neutral"


class ManagerMayStandAlone(TyperCommand):
    """Reads a bare `--manager` as `--manager current`. Typer has no optional values."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        followed = zip(args, [*args[1:], "--"], strict=False)
        filled = [
            "--manager=current" if word == "--manager" and after.startswith("-") else word
            for word, after in followed
        ]
        return super().parse_args(ctx, filled)


def report(
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Where to write it. Default: a folder in the lake."),
    ] = None,
    team: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Write a brief on this opponent, as one file to send."),
    ] = None,
    last: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only their last N matches.")
    ] = None,
    venue: Annotated[
        Venue | None, typer.Option(case_sensitive=False, help="Only their matches there.")
    ] = None,
    since: Annotated[
        datetime | None,
        typer.Option(metavar="DATE", formats=["%Y-%m-%d"], help="Only from then, as 2018-01-31."),
    ] = None,
    manager: Annotated[
        str | None,
        typer.Option(metavar="[NAME]", help="Only under this manager, or else the current one."),
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    lake: LakeOption = None,
) -> None:
    """Build what is out of date, and write the HTML report or a brief on one team."""
    from football_dag.lake import storage
    from football_dag.lake.lake import Lake
    from football_dag.pipeline.building import BuildFailed
    from football_dag.reports.site import write_site
    from football_dag.reports.site.folder import is_writable

    choices: dict[str, Any] = {"last": last, "venue": venue, "since": since and since.date()}
    choices |= {"manager": manager, "league": league, "season": season, "source": source}
    if team is None and (stray := [name for name, value in choices.items() if value is not None]):
        raise UserError(f"--{stray[0]} is for a brief on one team. Name the team with --team.")
    opened, failure = Lake(lake), None
    if is_writable(opened.root):
        try:
            run_build(lake)
        except BuildFailed as error:
            failure = error  # the report still shows all that was built
    elif out:
        typer.echo("The lake is read-only, so this shows it as it was last built.", err=True)
    else:
        raise UserError(f"The lake at {opened.root} is read-only. Choose a folder with --out.")
    if team is None:
        index = write_site(opened, storage.locate(out) if out else opened.root / "report")
        typer.echo(f"The report: {index}")
    else:
        from football_dag.reports.brief import write_brief

        brief = write_brief(opened, team, out, **choices)
        typer.echo(f"{brief.subject}\nThe brief: {brief.file}")
    if failure:
        raise failure
