"""Every team and player of a league-season, with an estimate or the reason for none."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.got.estimate import Estimate, estimate, estimate_parts
from football_dag.models.got.season import TeamSeason, team_seasons

PLAYER = ["team_id", "player_id"]


class League(NamedTuple):
    teams: pd.DataFrame
    slots: pd.DataFrame
    branching: pd.DataFrame
    circuits: pd.DataFrame
    players: pd.DataFrame
    unrated_teams: pd.DataFrame
    unrated_players: pd.DataFrame
    seasons: list[TeamSeason]
    """The play that was fitted."""


def rate_league(
    actions: pd.DataFrame, lineups: pd.DataFrame, names: Mapping[str, str], min_minutes: float
) -> League:
    """`names` are the players' names by id, for writing out the circuits."""
    teams, slots, branching, circuits, players = [], {}, {}, {}, []
    team_reasons: dict[str, str] = {}
    player_reasons: dict[tuple[str, str], str] = {}
    seasons = list(team_seasons(actions, lineups))
    for team in seasons:
        try:
            whole = estimate(team.stretches, min_minutes)
        except NotEnoughData as error:
            team_reasons[team.team_id] = f"no fit to the team in its usual shape: {error}"
            continue
        teams.append({"team_id": team.team_id, "cluster": team.cluster, **whole.summary()})
        slots[team.team_id] = whole.slots(team.lineups)
        branching[team.team_id] = whole.branching()
        circuits[team.team_id] = whole.circuits(map(names.get, slots[team.team_id]["player_id"]))
        rated, reasons = _rate_players(team, whole, min_minutes)
        players += rated
        player_reasons |= reasons

    rated_ids = {(player["team_id"], player["player_id"]) for player in players}
    fallback = "no start in the team's usual shape"
    unrated = [
        (*ids, team_reasons.get(ids[0]) or player_reasons.get(ids, fallback))
        for ids in lineups[PLAYER].dropna().drop_duplicates().itertuples(index=False, name=None)
        if ids not in rated_ids
    ]
    return League(
        _ranked_teams(pd.DataFrame(teams)),
        _stacked(slots),
        _stacked(branching),
        _stacked(circuits),
        _ranked_players(pd.DataFrame(players)),
        pd.DataFrame(team_reasons.items(), columns=["team_id", "reason"]),
        pd.DataFrame(unrated, columns=[*PLAYER, "reason"]),
        seasons,
    )


def _rate_players(
    team: TeamSeason, whole: Estimate, min_minutes: float
) -> tuple[list[dict[str, object]], dict[tuple[str, str], str]]:
    rated, reasons = [], {}
    # Longest last, so that a player's reason is that of the slot in which he came closest.
    tenures = sorted(team.tenures, key=lambda tenure: tenure.minutes)
    fits = estimate_parts(whole, [tenure.stretches for tenure in tenures], min_minutes)
    for tenure, own in zip(tenures, fits, strict=True):
        if isinstance(own, str):
            reasons[team.team_id, tenure.player_id] = (
                f"no fit to his starts as {tenure.role}, each cut at the first change of "
                f"line-up: {own}"
            )
            continue
        labels = {"team_id": team.team_id, "player_id": tenure.player_id, "role": tenure.role}
        played = {"matches": len(own.stretches), "minutes": own.minutes}
        rated.append(labels | played | own.of_slot(tenure.slot))
    return rated, reasons


def _stacked(by_team: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(by_team, names=["team_id"]).reset_index(0) if by_team else pd.DataFrame()


def _ranked_teams(teams: pd.DataFrame) -> pd.DataFrame:
    if teams.empty:
        return teams
    return teams.assign(got_rank=teams["got_direct"].rank(method="min", ascending=False))


def _ranked_players(players: pd.DataFrame) -> pd.DataFrame:
    if players.empty:
        return players
    involvement = players["got_indirect_p90"]
    by_player = involvement.groupby([players[column] for column in PLAYER])
    return players.assign(
        is_best_slot=by_player.rank(method="first", ascending=False) == 1,
        role_rank=involvement.groupby(players["role"]).rank(method="min", ascending=False),
    )
