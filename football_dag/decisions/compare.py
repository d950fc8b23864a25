"""A few players side by side."""

from collections.abc import Sequence

import pandas as pd

from football_dag.decisions.names import Directory, Player, narrow
from football_dag.decisions.squads import not_built, pool_of
from football_dag.errors import UserError
from football_dag.lake.lake import Lake

MOST_PLAYERS = 6
# Columns of `player_stats`, and what people call them.
OUTFIELD = {
    "non_penalty_goals": "Non-penalty goals",
    "npxg": "Non-penalty xG",
    "shots": "Shots",
    "box_touches": "Touches in the box",
    "assists": "Assists",
    "xa": "xA",
    "take_ons_won": "Take-ons won",
    "progressive_carries": "Progressive carries",
    "progressive_passes": "Progressive passes",
    "completed_passes": "Completed passes",
    "tackles": "Tackles",
    "interceptions": "Interceptions",
    "recoveries": "Recoveries",
    "aerial_duels_won": "Aerial duels won",
    "action_value": "Action value",
}
IN_GOAL = {"saves": "Saves"} | {
    name: OUTFIELD[name] for name in ("completed_passes", "progressive_passes", "recoveries")
}
FIGURES = OUTFIELD | IN_GOAL
LONGEST_SPELL = """
    select
        player_stats.*, foot, xpar.xpar, xpar_low, xpar_high, xpar_stopping,
        date_sub('year', birth_date, (select max(kickoff) from matches)::date) as age
    from player_stats
    inner join players using (league, season, player_id)
    left join xpar using (league, season, team_id, player_id)
    where player_id = ?
    order by player_stats.minutes desc, league, team_id
    limit 1
"""
FACTS = ["player_name", "team_name", "league", "season", "role", "age", "foot", "minutes"]


def compare(
    lake: Lake,
    players: Sequence[str],
    *,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> pd.DataFrame:
    """A row per player, from one source: his longest spell of his latest season, or of `season`.

    Rates are per 90 minutes, and percentiles are within his role in his own league-season.
    """
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise UserError(f'Name up to {MOST_PLAYERS} players, with quotes around "de bruyne".')
    within = narrow(lake, league, season, source)
    found = Directory(lake).players(players, within, ["player_stats", "player_profiles"])
    if twice := [who for who in found if found.count(who) > 1]:
        raise UserError(f"{twice[0].player_name} is named twice.")
    rows = pd.concat([_spell(lake, who, league is not None) for who in found], ignore_index=True)
    is_keeper = rows["role"] == "goalkeeper"
    figures = (OUTFIELD if not is_keeper.all() else {}) | (IN_GOAL if is_keeper.any() else {})
    rates = [
        f"{name}_{form}"
        for name in figures
        if rows[f"{name}_p90"].notna().any()
        for form in ("p90", "percentile")
    ]
    values = ["xpar", "xpar_low", "xpar_high", *["xpar_stopping"] * int(is_keeper.any())]
    return rows[[*FACTS, *values, *rates, "source", "player_id", "team_id"]]


def _spell(lake: Lake, who: Player, is_league_chosen: bool) -> pd.DataFrame:
    pool = [
        each for each in pool_of(lake, who) if each.league == who.league or not is_league_chosen
    ]
    rows = lake.sql(LONGEST_SPELL, [who.player_id], within=pool)
    if rows.empty:
        raise not_built(lake, "player_stats", who)
    return rows
