"""`clips`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from football_dag.cli.options import (
    LakeOption,
    LeagueOption,
    SeasonOption,
    SourceOption,
    split_names,
)
from football_dag.cli.output import note

Names = list[str] | None


def clips(
    match: Annotated[list[str], typer.Argument(help='An id, or "liverpool v man city".')],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The XML file to write.")],
    offset: Annotated[
        Names,
        typer.Option(
            metavar="TIMES",
            help="Where each period kicks off in the video, as 2:10,65:30 or 2=65:30. "
            "Default: at 0:00, with the periods back to back.",
        ),
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="Only this team's.")] = None,
    player: Annotated[Names, typer.Option(metavar="NAMES", help="Only these players'.")] = None,
    kind: Annotated[
        Names,
        typer.Option(
            metavar="KINDS",
            help="Such as goal, shot, corner, set_piece, tackle or all. "
            "Default: the highlights, or all that a player did.",
        ),
    ] = None,
    period: Annotated[
        int | None, typer.Option(help="Only this period, for a video that has no other.")
    ] = None,
    before: Annotated[
        float | None, typer.Option(help="Seconds before each moment. Default: by its kind.")
    ] = None,
    after: Annotated[float | None, typer.Option(help="Seconds after it.")] = None,
    day: Annotated[
        datetime | None,
        typer.Option("--date", formats=["%Y-%m-%d"], help="Which of the teams' meetings."),
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    lake: LakeOption = None,
) -> None:
    """Write a match's moments as Sportscode XML, to lay over its video."""
    from football_dag.reports.clips import find_clips, write_clips
    from football_dag.reports.clips.offsets import clock

    found = find_clips(
        lake,
        " ".join(match),
        team=team,
        players=split_names(*player or ()),
        kinds=split_names(*kind or ()),
        period=period,
        offsets=split_names(*offset or ()),
        before=before,
        after=after,
        on=day.date() if day else None,
        league=league,
        season=season,
        source=source,
    )
    write_clips(found, out)
    count = f"{len(found)} clip{'s' * (len(found) > 1)}"
    typer.echo(f"Wrote {count} of {found.attrs['match']} to {out}.")
    if not offset:
        times = ", ".join(map(clock, found.attrs["kickoffs"].values()))
        note(f"Kick-offs are taken to be at {times} in the video. If not, give --offset.")
