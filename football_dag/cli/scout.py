"""`scout` and `similar`."""

from typing import TYPE_CHECKING, Annotated

import typer

from football_dag.cli.lineup import By, ByOption
from football_dag.cli.options import (
    Format,
    FormatOption,
    LakeOption,
    LeagueOption,
    SeasonOption,
    SourceOption,
    split_names,
)
from football_dag.cli.output import note, print_frame
from football_dag.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

SHORT_HEADINGS = {
    "player_name": "player",
    "team_name": "team",
    "chemistry_low": "low",
    "chemistry_high": "high",
    "points_added_low": "low",
    "points_added_high": "high",
    "got_indirect_p90": "got_p90",
}
DECIMALS = dict.fromkeys(["points_added", "points_added_low", "points_added_high", "synergy"], 1)

Position = Annotated[
    str | None, typer.Option(help="GK, DF, MF, FW, or a role such as left-back or wing.")
]
MinMinutes = Annotated[
    int | None, typer.Option(min=0, help="Default: 900, or fewer early in a season.")
]
Age = Annotated[int | None, typer.Option(min=0, help="Age at the latest match.")]
FromLeague = Annotated[str | None, typer.Option(help="Rank only those of this league.")]
Candidates = Annotated[
    list[str] | None, typer.Option(metavar="NAMES", help="Rank only this shortlist.")
]
Foot = Annotated[str | None, typer.Option(help="left or right, with the two-footed; or both.")]
Attainable = Annotated[
    bool, typer.Option("--attainable", help="Leave out the players of clearly better clubs.")
]
Sort = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="Order by another figure, such as age or tackles_p90."),
]
Top = Annotated[int, typer.Option(min=1, help="How many to show.")]


def scout(
    team: Annotated[str | None, typer.Argument(help="The team to find players for.")] = None,
    replace: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="Rank those who could take his place.")
    ] = None,
    partners: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAMES", help="Rank by chemistry with these players only."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="The reverse: rank teams for this player.")
    ] = None,
    position: Position = None,
    min_minutes: MinMinutes = None,
    min_age: Age = None,
    max_age: Age = None,
    from_league: FromLeague = None,
    candidates: Candidates = None,
    foot: Foot = None,
    attainable: Attainable = False,
    by: ByOption = By.VALUE,
    sort: Sort = None,
    top: Top = 20,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Rank players for a team, or teams for a player, by the points that he would add."""
    from football_dag.decisions import scout as scouting
    from football_dag.decisions.market import Filters
    from football_dag.lake.lake import Lake

    mates, named = split_names(*partners or ()), tuple(split_names(*candidates or ()))
    filters = Filters(position, min_minutes, min_age, max_age, from_league, named, foot, attainable)
    choices = {"sort": sort, "league": league, "season": season, "source": source}
    if not player:
        rows = scouting.scout(Lake(lake), team, mates, filters, replace=replace, by=by, **choices)
    elif team or mates or replace or filters != Filters(from_league=from_league):
        raise UserError(
            "--player ranks teams, so it takes no team and no filter but --from-league."
        )
    else:
        rows = scouting.clubs_for(Lake(lake), player, from_league=from_league, by=by, **choices)
    _print(rows, top, form)


def similar(
    player: Annotated[str, typer.Argument(help="The player.")],
    position: Position = None,
    min_minutes: MinMinutes = None,
    min_age: Age = None,
    max_age: Age = None,
    from_league: FromLeague = None,
    candidates: Candidates = None,
    foot: Foot = None,
    attainable: Attainable = False,
    sort: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Order those shown by another figure.")
    ] = None,
    top: Top = 20,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Find the players who play most like one, by role and style."""
    from football_dag.decisions.market import Filters
    from football_dag.decisions.similar import similar as alike
    from football_dag.lake.lake import Lake

    named = tuple(split_names(*candidates or ()))
    filters = Filters(position, min_minutes, min_age, max_age, from_league, named, foot, attainable)
    where = {"league": league, "season": season, "source": source}
    _print(alike(Lake(lake), player, filters, top=top, sort=sort, **where), top, form)


def _print(ranking: "pd.DataFrame", top: int, form: Format) -> None:
    note(ranking.attrs["about"])
    rows = ranking.head(top)
    if form == Format.TABLE:
        rows = _for_reading(rows, ranking.attrs["sort"]) if "role" in rows else rows
        rows = rows.drop(columns=["player_id", "team_id"], errors="ignore")
        rows = rows.dropna(axis=1, how="all").round(DECIMALS | {"minutes": 0, "similarity": 2})
        rows = rows.rename(columns=SHORT_HEADINGS)
    print_frame(rows, form)


def _for_reading(rows: "pd.DataFrame", sort: str) -> "pd.DataFrame":
    """Roles are judged by different figures, so a list of several gives each row its own."""
    from football_dag.decisions.figures import BY_ROLE

    known = [name for name in rows if any(name in own for own in BY_ROLE.values())]
    hidden = {"league", "position", *known}
    if "chemistry" in rows:
        return rows.drop(columns=list(hidden - {sort}))
    hidden |= {"xt_p90", "got_indirect_p90", *["xpar"] * ("points_added" in rows)}
    rows = rows.round(dict.fromkeys([*known, "xpar"], 2))
    own = [BY_ROLE[role] for role in rows["role"]]
    if "similarity" in rows or all(each == own[0] for each in own):
        hidden -= set(known if "similarity" in rows else own[0])
    else:
        cells = (
            (
                f"{name.removesuffix('_p90')} {row[name]:.2f}"
                for name in names
                if row[name] is not None
            )
            for row, names in zip(_records(rows), own, strict=True)
        )
        rows = rows.assign(**{"per 90, for the role": list(map(", ".join, cells))})
    return rows.drop(columns=list(hidden - {sort}), errors="ignore")


def _records(rows: "pd.DataFrame") -> list[dict]:
    return rows.astype(object).where(rows.notna(), None).to_dict("records")
