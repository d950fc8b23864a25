"""`scout`."""

from typing import Annotated

import typer

from football_dag.cli.options import (
    Format,
    FormatOption,
    LakeOption,
    LeagueOption,
    SeasonOption,
    split_names,
)
from football_dag.cli.output import note, print_frame
from football_dag.errors import UserError

SHORT_HEADINGS = {
    "player_name": "player",
    "team_name": "team",
    "chemistry_low": "low",
    "chemistry_high": "high",
    "got_indirect_p90": "got_p90",
}


def scout(
    team: Annotated[str | None, typer.Argument(help="The team to find players for.")] = None,
    partners: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAMES", help="Rank by chemistry with these players only."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="The reverse: rank teams for this player.")
    ] = None,
    position: Annotated[
        str | None, typer.Option(help="GK, DF, MF, FW, or a role such as left-back or wing.")
    ] = None,
    min_minutes: Annotated[
        int | None, typer.Option(min=0, help="Default: 900, or fewer early in a season.")
    ] = None,
    min_age: Annotated[int | None, typer.Option(min=0, help="Age at the latest match.")] = None,
    max_age: Annotated[int | None, typer.Option(min=0, help="Age at the latest match.")] = None,
    from_league: Annotated[
        str | None, typer.Option(help="Rank only the players, or teams, of this league.")
    ] = None,
    candidates: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Rank only this shortlist.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 20,
    league: LeagueOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Rank players for a team, or teams for a player, by predicted chemistry."""
    from football_dag.decisions import scout as scouting
    from football_dag.lake.lake import Lake

    mates, shortlist = split_names(*partners or ()), tuple(split_names(*candidates or ()))
    filters = scouting.Filters(position, min_minutes, min_age, max_age, from_league, shortlist)
    if not player:
        ranking = scouting.scout(Lake(lake), team, mates, filters, league=league, season=season)
    elif team or mates or filters != scouting.Filters(from_league=from_league):
        raise UserError(
            "--player ranks teams, so it takes no team and no filter but --from-league."
        )
    else:
        ranking = scouting.clubs_for(
            Lake(lake), player, from_league=from_league, league=league, season=season
        )
    rows = ranking.head(top)
    if form == Format.TABLE:
        note(ranking.attrs["about"])
        hidden = ["player_id", "team_id", *(() if player else ("league", "position"))]
        rows = rows.drop(columns=hidden, errors="ignore").dropna(axis=1, how="all")
        rows = rows.round({"minutes": 0}).rename(columns=SHORT_HEADINGS)
    print_frame(rows, form)
