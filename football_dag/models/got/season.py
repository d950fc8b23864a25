"""Which play goes into each team's and each player's fit (the paper's sections 6.1 and 6.3)."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mode
from typing import NamedTuple

import pandas as pd

from football_dag.models.got.lineups import SIDE, rows_of
from football_dag.models.got.touches import Stretch, minutes_of, stretches


class Tenure(NamedTuple):
    """The matches that a player started in one slot, each cut at its first change of line-up."""

    player_id: str
    slot: int
    role: str
    stretches: list[Stretch]

    @property
    def minutes(self) -> float:
        return minutes_of(self.stretches)


class TeamSeason(NamedTuple):
    """A team's matches in its main cluster."""

    team_id: str
    cluster: int
    lineups: pd.DataFrame
    stretches: list[Stretch]
    tenures: list[Tenure]


def match_shapes(lineups: pd.DataFrame) -> pd.DataFrame:
    """One row per team and match. A team's main cluster is the one with the most minutes."""
    changes = lineups["end_minute"].where(lineups["start_minute"] == 0)
    sides = (
        lineups.assign(first_change_minute=changes)
        .groupby([*SIDE, "cluster", "formation", "is_inferred"], as_index=False)
        .agg(minutes=("end_minute", "max"), first_change_minute=("first_change_minute", "min"))
    )
    totals = sides.groupby(["team_id", "cluster"], as_index=False)["minutes"].sum()
    main = totals.loc[totals.groupby("team_id")["minutes"].idxmax()].set_index("team_id")["cluster"]
    return sides.assign(is_main_cluster=sides["cluster"] == sides["team_id"].map(main))


def team_seasons(actions: pd.DataFrame, lineups: pd.DataFrame) -> Iterator[TeamSeason]:
    sides = match_shapes(lineups)
    lineups = lineups.merge(sides.loc[sides["is_main_cluster"], [*SIDE, "first_change_minute"]])
    played = stretches(actions, lineups)
    columns = ["match_id", "player_id", "slot", "role", "start_minute", "first_change_minute"]
    for team_id, spells in lineups.groupby("team_id"):
        whole = played.get(team_id, {})
        openings, starts = {}, defaultdict(list)
        for match_id, player_id, slot, role, start, cut in rows_of(spells, columns):
            if start == 0 and match_id in whole and isinstance(player_id, str):
                if match_id not in openings:
                    openings[match_id] = whole[match_id].between(0, cut)
                starts[player_id, slot].append((role, openings[match_id]))
        tenures = [
            Tenure(*place, mode(role for role, _ in own), [opening for _, opening in own])
            for place, own in sorted(starts.items())
        ]
        yield TeamSeason(team_id, spells["cluster"].iloc[0], spells, list(whole.values()), tenures)
