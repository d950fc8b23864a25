"""`chemistry`."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

import typer

from football_dag.cli.options import (
    Format,
    FormatOption,
    LakeOption,
    LeagueOption,
    SeasonOption,
    SourceOption,
)
from football_dag.cli.output import note, print_frame

DAY = ["%Y-%m-%d"]


class View(StrEnum):
    PAIRS = "pairs"
    PLAYERS = "players"
    MINUTES = "minutes"


def chemistry(
    team: Annotated[str, typer.Argument(help="The team.")],
    first: Annotated[
        datetime | None, typer.Option("--from", formats=DAY, help="The first day to count.")
    ] = None,
    last: Annotated[
        datetime | None, typer.Option("--to", formats=DAY, help="The last day to count.")
    ] = None,
    show: Annotated[
        View, typer.Option(help="Pairs by JxT, players by centrality, or shared minutes.")
    ] = View.PAIRS,
    top: Annotated[
        int | None, typer.Option(min=1, help="How many to show. Default: 15 in a table, else all.")
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Show who combines with whom in a team, over any range of dates."""
    from football_dag.decisions.chemistry import network
    from football_dag.lake.lake import Lake

    days = [day.date() if day else None for day in (first, last)]
    result = network(
        Lake(lake), team, days[0], days[1], league=league, season=season, source=source
    )
    club = result.team
    span = "".join(f" {w} {day}" for w, day in zip(("since", "up to"), days, strict=True) if day)
    note(f"{club.team_name}: its matches{span}, from {club.source}." if span else club.where)
    is_table = form == Format.TABLE
    top = top or (15 if is_table else None)
    rows = (result.pairs if show == View.PAIRS else result.players).iloc[:top]
    if show == View.MINUTES:
        matrix = result.matrix().iloc[:top, :top].round().reset_index(drop=True)
        headings = rows["player_name" if rows["player_name"].is_unique else "player_id"]
        rows = rows[["player_id", "player_name"]].join(matrix.set_axis(headings, axis=1))
    if is_table:
        rows = rows.drop(columns=list(rows.filter(like="_id")))
    print_frame(rows, form)
