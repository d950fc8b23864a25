"""What `scout`, `lineup` and `chemistry` all read."""

import pandas as pd

from football_dag.decisions.names import Player, Team
from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason

# The tables by which `scout` and `lineup` choose a source.
NEEDS = ("player_profiles", "xpar")
_IN_WORDS = {
    "chemistry_predictor": "predictions of chemistry",
    "jxt_matches": "chemistry",
    "pair_chemistry": "chemistry",
    "player_profiles": "on-ball profile",
    "player_stats": "statistics of players",
    "player_styles": "styles of play",
    "profile_zones": "on-ball profile",
    "team_match_stats": "statistics of teams",
    "usual_elevens": "usual eleven",
    "xpar": "ratings of players",
}


def is_by_chemistry(by: str) -> bool:
    if by not in ("value", "chemistry"):
        raise UserError(f'Choose by value or by chemistry, not by "{by}".')
    return by == "chemistry"


def points_per_goal(lake: Lake, who: Team | Player, players: pd.DataFrame) -> float:
    """What a goal a match is worth, once it is sure that the `players` of that team are rated."""
    query = "select value from win_model where term = 'points_per_goal'"
    found = lake.rows(query, within=[league_season_of(lake, who)])[1]
    if not found or players["xpar_p90"][is_of(players, who)].isna().all():
        raise UserError(f"{not_built(lake, 'xpar', who)} --by chemistry needs no ratings.")
    if "xpar_p90_sd" not in players:
        raise UserError("The ratings are from an earlier version. Run `football-dag build`.")
    return found[0][0]


def league_season_of(lake: Lake, who: Team | Player) -> LeagueSeason:
    key = f"{who.source}/{who.league}/{who.season}"
    return next(each for each in lake.league_seasons() if each.key == key)


def pool_of(lake: Lake, who: Team | Player) -> list[LeagueSeason]:
    """The league-seasons whose players can be compared with those of `who`."""
    pool = league_season_of(lake, who).pool
    return [each for each in lake.league_seasons() if each.pool == pool]


def team_rows(lake: Lake, table: str, team: Team) -> pd.DataFrame:
    """One team's rows of a table that must have been built."""
    query = f"select * from {table} where team_id = ?"
    rows = lake.sql(query, [team.team_id], within=[league_season_of(lake, team)])
    if rows.empty:
        raise not_built(lake, table, team)
    return rows


def is_of(rows: pd.DataFrame, who: Team | Player) -> pd.Series:
    """Which of a pool's rows belong to that team."""
    in_league = (rows["league"] == who.league) & (rows["season"] == who.season)
    return in_league & (rows["team_id"] == who.team_id)


def not_built(lake: Lake, table: str, who: Team | Player) -> UserError:
    from football_dag.pipeline.status import why_absent

    name = f"{who.player_name} of {who.team_name}" if isinstance(who, Player) else who.team_name
    return UserError(
        f"The lake has no {_IN_WORDS.get(table, table)} for {name} in {who.league} "
        f"{who.season}, from {who.source}. "
        + why_absent(lake, table, league_season_of(lake, who))
        + _other_season(lake, table, who)
    )


def _other_season(lake: Lake, table: str, who: Team | Player) -> str:
    """In a season's first weeks, the answer is still to be had from the last one."""
    query = f"""
        select league, season from teams semi join {table} using (source, league, season)
        where source = ? and team_id = ? and season != ?
        order by season desc, league
    """
    others = lake.sql(query, [who.source, who.team_id, who.season])
    if others.empty:
        return ""
    return f" Try --league {others['league'][0]} --season {others['season'][0]}."
