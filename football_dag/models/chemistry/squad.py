"""Picking from a squad: the best eleven, the most-used one, and what each change would cost."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from football_dag.models.chemistry.eleven import (
    FIT_FIRST,
    best_selection,
    fill_slots,
    total_chemistry,
)
from football_dag.models.chemistry.formations import (
    KEEPER,
    ROLES,
    formation_distances,
    formation_name,
    misfits,
    readings_of,
    slots_of,
)

# The misfit of a reserve who has hardly played, on the scale of `misfits`. One who has played
# nearly enough has nearly none, and so comes before a regular out of position.
NEWCOMER_MISFIT = 2.5
# Up to this, a player is in a neighbouring role, and not called out of position.
NEAR_MISFIT = 1.3


@dataclass(frozen=True)
class Eleven:
    """`picked` holds the squad's row for each slot, and `misfit` is [player, slot]."""

    formation: str
    picked: np.ndarray
    chemistry: float
    misfit: np.ndarray


class Squad:
    """From one team's rows of `player_profiles` (with `has_left`) and of `pair_chemistry`."""

    def __init__(
        self, players: pd.DataFrame, pairs: pd.DataFrame | None = None, regular_share: float = 0.2
    ) -> None:
        self.players = players.reset_index(drop=True)
        self.ids = pd.Index(players["player_id"])
        self.minutes = players["minutes"].to_numpy()
        self.has_left = players["has_left"].to_numpy()
        enough = max(regular_share * self.minutes.sum() / 11, self.minutes.min())
        self.inexperience = (1 - self.minutes / enough).clip(0)
        self.role_minutes = minutes_by_role(players)
        self.places = np.column_stack([players["x"], players["y"]])
        self.chemistry = np.zeros((len(players), len(players)))
        if pairs is not None:
            a, b = (self.ids.get_indexer(pairs[f"player_{side}_id"]) for side in "ab")
            self.chemistry[a, b] = self.chemistry[b, a] = pairs["chemistry"]

    @cached_property
    def usual_formation(self) -> str:
        """The one it most often started in; else, of those near its roles, the best filled."""
        distances, nobody = formation_distances(self.role_minutes), np.zeros(len(self.ids), bool)

        def strain(formation: str) -> float:
            misfit = self._misfit(formation, nobody, nobody)
            return distances[formation] + misfit[fill_slots(misfit)].trace()

        nearest = min(distances.values())
        near = [name for name in distances if distances[name] <= nearest + 1]
        recorded = self.players.get("team_formation", pd.Series()).dropna()
        started_in = [name for each in recorded.unique() for name in readings_of(each)]
        return min(started_in or near, key=strain)

    def best(
        self,
        formation: str | None = None,
        ruled_in: Collection[str] = (),
        ruled_out: Collection[str] = (),
    ) -> Eleven:
        """The eleven with the most chemistry, of those who suit the formation best."""
        formation = formation_name(formation or self.usual_formation)
        is_in = self.ids.isin(ruled_in)
        misfit = self._misfit(formation, is_in, self.ids.isin(ruled_out))
        chosen = best_selection(self.chemistry, misfit, np.flatnonzero(is_in).tolist())
        return self._arrange(formation, chosen, misfit)

    def most_used(self) -> Eleven:
        """The eleven with the most minutes that fills the team's usual formation."""
        formation, nobody = self.usual_formation, np.zeros(len(self.ids), bool)
        misfit = self._misfit(formation, nobody, nobody)
        chosen = fill_slots(FIT_FIRST * misfit - (self.minutes / self.minutes.sum())[:, None])
        return self._arrange(formation, chosen, misfit)

    def describe(self, eleven: Eleven) -> dict[str, np.ndarray]:
        """Columns with a row per slot. The players' `chemistry` adds up to the eleven's."""
        slots, picked = slots_of(eleven.formation), eleven.picked
        return {
            "slot": np.arange(1, len(slots) + 1),
            "role": np.array([slot.name for slot in slots]),
            "x": np.array([slot.x for slot in slots]),
            "y": np.array([slot.y for slot in slots]),
            "player_id": self.ids.to_numpy()[picked],
            "minutes": self.minutes[picked],
            "chemistry": self.chemistry[np.ix_(picked, picked)].sum(axis=1) / 2,
            "is_out_of_position": misfits(self.role_minutes[picked], slots).diagonal()
            > NEAR_MISFIT,
        }

    def substitutions(self, eleven: Eleven) -> pd.DataFrame:
        """Each outfield player's best like-for-like replacement, the least costly first."""
        with_eleven = self.chemistry[:, eleven.picked].sum(axis=1)
        own_role = misfits(self.role_minutes, slots_of(eleven.formation)) == 0
        can_come_on = own_role & np.isfinite(eleven.misfit)
        can_come_on[eleven.picked] = False
        # A few minutes against tired legs flatter a reserve, so regulars come on if any can.
        if can_come_on[self.inexperience == 0, 1:].any():
            can_come_on[self.inexperience > 0] = False
        rows = []
        for number, slot in list(enumerate(slots_of(eleven.formation)))[1:]:
            off, bench = eleven.picked[number], np.flatnonzero(can_come_on[:, number])
            if len(bench) == 0:
                continue
            costs = with_eleven[off] - (with_eleven[bench] - self.chemistry[bench, off])
            rows.append((slot.name, self.ids[off], self.ids[bench[costs.argmin()]], costs.min()))
        changes = pd.DataFrame(rows, columns=["role", "player_id", "substitute_id", "cost"])
        return changes.sort_values("cost", kind="stable", ignore_index=True)

    def slots_for(self, eleven: Eleven, minutes: np.ndarray, places: np.ndarray) -> np.ndarray:
        """The slot that each newcomer would take, from his minutes by role and his usual place."""
        main_role = np.where(minutes == minutes.max(axis=1, keepdims=True), minutes, 0)
        misfit = misfits(main_role, slots_of(eleven.formation))
        return (FIT_FIRST * misfit + _apart(places, self.places[eleven.picked])).argmin(axis=1)

    def _misfit(self, formation: str, is_in: np.ndarray, is_out: np.ndarray) -> np.ndarray:
        misfit = misfits(self.role_minutes, slots_of(formation))
        misfit[is_out | (self.has_left & ~is_in)] = np.inf
        # JxT says nothing of keeping goal, so the first choice there keeps his place.
        in_goal = np.where(np.isfinite(misfit[:, 0]), self.role_minutes[:, KEEPER], -1)
        misfit[(in_goal < in_goal.max()) & ~is_in, 0] = np.inf
        return misfit + NEWCOMER_MISFIT * (self.inexperience * ~is_in)[:, None]

    def _arrange(self, formation: str, chosen: np.ndarray, misfit: np.ndarray) -> Eleven:
        """Among slots that suit them alike, players take the one nearest their usual place."""
        apart = _apart(self.places[chosen], np.array([(s.x, s.y) for s in slots_of(formation)]))
        picked = chosen[fill_slots(FIT_FIRST * misfit[chosen] + apart)]
        return Eleven(formation, picked, total_chemistry(self.chemistry, picked), misfit)


def minutes_by_role(profiles: pd.DataFrame) -> np.ndarray:
    """[player, role], from rows of `player_profiles`."""
    histories = map(dict, map(zip, profiles["roles"], profiles["role_minutes"]))
    return np.array([[each.get(role, 0) for role in ROLES] for each in histories])


def _apart(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    return (((these[:, None] - those) / 100) ** 2).sum(axis=2)


def with_departures(profiles: pd.DataFrame) -> pd.DataFrame:
    """Add `has_left` to a pool's `player_profiles`: he has since played for another team."""
    last_here = profiles.groupby(["player_id", "team_id"])["last_kickoff"].transform("max")
    return profiles.assign(
        has_left=last_here < last_here.groupby(profiles["player_id"]).transform("max")
    )
