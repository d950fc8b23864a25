"""Generation of Threat for matches or players of one's own choosing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import get_args

import pandas as pd
from scipy.optimize import linear_sum_assignment

from football_dag import Lake
from football_dag.decisions.names import Team, find_in_squad, find_team
from football_dag.errors import NotEnoughData, UserError
from football_dag.models.got.estimate import estimate
from football_dag.models.got.lineups import lineups
from football_dag.models.got.shapes import SLOTS
from football_dag.models.got.touches import Outcome, stretches
from football_dag.models.hawkes import HawkesFit

Window = tuple[str, float, float]
"""A match, and the first and last minute to use."""


@dataclass(frozen=True)
class ThreatFit:
    """The frames have the columns of `got_slots`, `hawkes_branching` and `got_circuits`, and the
    summary those of `got_teams`. With ball losses as the outcome, read "loss" for "threat"."""

    slots: pd.DataFrame
    branching: pd.DataFrame
    circuits: pd.DataFrame
    summary: pd.Series
    process: HawkesFit


def fit_threat(
    lake: Lake,
    team: str,
    *,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    matches: Iterable[str | int] | None = None,
    players: Iterable[str] = (),
    outcome: Outcome = "threat",
    min_minutes: float | None = None,
) -> ThreatFit:
    """Fit one team's play: by default, all its matches in its main formation cluster.

    `matches` are match ids, and `players` keeps only the minutes in which all those named, up to a
    whole eleven, were on the pitch together. The chosen play is all used, in the slots of the
    cluster that most of it belongs to. Too little of it raises `NotEnoughData`.
    """
    if outcome not in get_args(Outcome):
        raise UserError(f"The outcome is {' or '.join(get_args(Outcome))}, not {outcome!r}.")
    found = find_team(lake, team, league, season, source, needs=["actions"])
    player_ids = set(find_in_squad(lake, found, _listed(players)))
    if len(player_ids) > SLOTS:
        raise UserError(f"{len(player_ids)} players cannot be on the pitch together.")
    actions, stints, formations, names = _read(lake, found)
    if actions.empty:
        raise NotEnoughData(f"The lake has no on-ball actions for {found.team_name}.")

    spells = lineups(stints, actions, formations)
    chosen = spells if matches is None else _in_matches(spells, _listed(matches), found)
    windows = list(_together(chosen, player_ids))
    if not windows:
        raise NotEnoughData("No minute of play has the chosen matches and players.")
    clusters = spells.groupby("match_id")["cluster"].first()
    cluster = _main_cluster(windows, clusters)
    if matches is None and not player_ids:
        windows = [window for window in windows if clusters[window[0]] == cluster]
    else:
        forced = lineups(stints, actions, formations, cluster)
        strays = forced[forced["match_id"].map(clusters) != cluster]
        spells = pd.concat([spells[spells["cluster"] == cluster], strays])
    spells = spells[spells["match_id"].isin([window[0] for window in windows])]
    if len(player_ids) == SLOTS:
        spells = _one_slot_each(spells[spells["player_id"].isin(player_ids)])

    played = stretches(actions, spells, outcome).get(found.team_id, {})
    parts = [played[match].between(start, end) for match, start, end in windows if match in played]
    try:
        fit = estimate(parts, lake.settings.got.min_minutes if min_minutes is None else min_minutes)
    except NotEnoughData as error:
        raise NotEnoughData(
            f"No fit for this choice of {found.team_name}'s play: {error}."
        ) from error
    slots = fit.slots(spells)
    slots.insert(1, "player_name", slots["player_id"].map(names))
    summary = pd.Series({"team_name": found.team_name, "cluster": cluster, **fit.summary()})
    return ThreatFit(slots, fit.branching(), fit.circuits(slots["player_name"]), summary, fit.fit)


def _listed(values: Iterable[str | int]) -> list[str]:
    return [values] if isinstance(values, str) else list(map(str, values))


def _read(lake: Lake, team: Team) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, pd.Series]:
    within = [of for of in lake.league_seasons() if (of.source, of.league, of.season) == team[:3]]
    read = partial(lake.sql, params=[team.team_id], within=within)
    actions = read(
        """
        select * from actions
        where match_id in (select match_id from stints where team_id = ?)
        order by match_id, action_id
        """
    )
    stints = read("select * from stints where team_id = ?")
    return (
        actions,
        stints[stints["match_id"].isin(actions["match_id"].unique())],
        read("select * from formations where team_id = ?"),
        lake.sql("select * from players", within=within).set_index("player_id")["player_name"],
    )


def _main_cluster(windows: list[Window], clusters: pd.Series) -> int:
    minutes = pd.Series({match_id: end - start for match_id, start, end in windows})
    return int(minutes.groupby(clusters).sum().idxmax())


def _in_matches(spells: pd.DataFrame, match_ids: list[str], team: Team) -> pd.DataFrame:
    if unknown := sorted(set(match_ids) - set(spells["match_id"])):
        raise UserError(
            f"{team.team_name} has no usable match {', '.join(unknown)} "
            f"in {team.league} {team.season}. The matches table lists the ids."
        )
    return spells[spells["match_id"].isin(match_ids)]


def _together(spells: pd.DataFrame, player_ids: set[str]) -> Iterator[Window]:
    """From the last of the players' arrivals to the first of their exits."""
    for match_id, match in spells.groupby("match_id"):
        own = match[match["player_id"].isin(player_ids)].groupby("player_id")
        start = max(own["start_minute"].min(), default=0.0)
        end = min(own["end_minute"].max(), default=match["end_minute"].max())
        if own.ngroups == len(player_ids) and start < end:
            yield match_id, start, end


def _one_slot_each(spells: pd.DataFrame) -> pd.DataFrame:
    """Pin each of an eleven to their usual slot, so that a swap of wings cannot mix two players."""
    minutes = spells["end_minute"] - spells["start_minute"]
    held = pd.crosstab(spells["player_id"], spells["slot"], minutes, aggfunc="sum")
    held = held.reindex(columns=range(1, SLOTS + 1)).fillna(0)
    players, slots = linear_sum_assignment(held, maximize=True)
    usual = dict(zip(held.index[players], slots + 1, strict=True))
    return spells.assign(slot=spells["player_id"].map(usual))
