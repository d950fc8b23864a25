"""Which play goes into each team's and each player's fit (the paper's sections 6.1 and 6.3)."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from football_dag.models.got.lineups import SIDE
from football_dag.models.got.touches import Stretch, stretches


class Tenure(NamedTuple):
    """The matches that a player started in one slot, each cut at its first change of line-up."""

    player_id: str
    slot: int
    role: str
    stretches: list[Stretch]

    @property
    def minutes(self) -> float:
        return sum(stretch.minutes for stretch in self.stretches)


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
    for team_id, spells in lineups.groupby("team_id"):
        whole = played.get(team_id, {})
        starts = spells[spells["start_minute"].eq(0) & spells["match_id"].isin(whole)]
        cuts = dict(zip(starts["match_id"], starts["first_change_minute"], strict=True))
        openings = {match_id: whole[match_id].between(0, cut) for match_id, cut in cuts.items()}
        match_ids, roles = starts["match_id"].to_numpy(), starts["role"].to_numpy()
        tenures = [
            Tenure(
                player_id,
                int(slot),
                max(roles[rows], key=list(roles[rows]).count),
                [openings[match_id] for match_id in match_ids[rows]],
            )
            for (player_id, slot), rows in starts.groupby(["player_id", "slot"]).indices.items()
            if pd.notna(player_id)
        ]
        yield TeamSeason(team_id, spells["cluster"].iloc[0], spells, list(whole.values()), tenures)
