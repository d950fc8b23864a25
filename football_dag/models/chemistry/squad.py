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
    total_of,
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
from football_dag.models.chemistry.places import PIVOTS, misfits_by_place, misfits_by_role
from football_dag.models.chemistry.synergy import MATCHES, pair_synergy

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
    value: float
    chemistry: float
    misfit: np.ndarray


class Squad:
    """From one team's rows of `player_profiles` (with `has_left`) and of `pair_chemistry`.

    Given `points_per_goal`, it picks by value: the players' `xpar_p90` and their pairs' synergy.
    Without, it picks by chemistry alone.
    """

    def __init__(
        self,
        players: pd.DataFrame,
        pairs: pd.DataFrame | None = None,
        regular_share: float = 0.2,
        points_per_goal: float | None = None,
        appearances: pd.DataFrame | None = None,
    ) -> None:
        self._appearances = appearances
        self.players = players.reset_index(drop=True)
        self.ids = pd.Index(players["player_id"])
        self.minutes = players["minutes"].to_numpy()
        self.has_left = players["has_left"].to_numpy()
        enough = max(regular_share * self.minutes.sum() / 11, self.minutes.min())
        self.inexperience = (1 - self.minutes / enough).clip(0)
        self.role_minutes = minutes_by_role(players)
        self.places = np.column_stack([players["x"], players["y"]])
        self.own_value = np.nan_to_num(players.get("xpar_p90", np.zeros(len(players))))
        self.chemistry, shared = np.zeros((2, len(players), len(players)))
        if pairs is not None:
            a, b = (self.ids.get_indexer(pairs[f"player_{side}_id"]) for side in "ab")
            self.chemistry[a, b] = self.chemistry[b, a] = pairs["chemistry"]
            shared[a, b] = shared[b, a] = pairs["shared_minutes"]
        self.is_by_value = points_per_goal is not None
        # A starter is in ten pairs, so each carries a tenth of his own value.
        self.value = (self.own_value[:, None] + self.own_value) / 10
        if points_per_goal is not None:
            self.value += points_per_goal * pair_synergy(self.chemistry, shared)
        np.fill_diagonal(self.value, 0)
        self.merit = self.value if self.is_by_value else self.chemistry

    @cached_property
    def usual_formation(self) -> str:
        """The one it most often started in; else, of those near its roles, the best filled."""
        distances, nobody = formation_distances(self.role_minutes), np.zeros(len(self.ids), bool)

        def strain(formation: str) -> float:
            misfit = self._misfit(misfits(self.role_minutes, slots_of(formation)), nobody, nobody)
            return distances[formation] + misfit[fill_slots(misfit)].trace()

        nearest = min(distances.values())
        near = [name for name in distances if distances[name] <= nearest + 1]
        recorded = {each for each in self.players.get("team_formation", ()) if pd.notna(each)}
        started_in = [name for each in sorted(recorded) for name in readings_of(each)]
        return min(started_in or near, key=strain)

    def best(
        self,
        formation: str | None = None,
        ruled_in: Collection[str] = (),
        ruled_out: Collection[str] = (),
    ) -> Eleven:
        """The eleven with the most merit, of those who suit the formation best."""
        formation = formation_name(formation or self.usual_formation)
        is_in = self.ids.isin(ruled_in)
        misfit = self._misfit(self._suits(formation), is_in, self.ids.isin(ruled_out))
        chosen = best_selection(self.merit, misfit, np.flatnonzero(is_in).tolist())
        return self._arrange(formation, chosen, misfit)

    def most_used(self) -> Eleven:
        """The eleven with the most minutes that fills the team's usual formation."""
        formation, nobody = self.usual_formation, np.zeros(len(self.ids), bool)
        misfit = self._misfit(self._suits(formation), nobody, nobody)
        chosen = fill_slots(FIT_FIRST * misfit - (self.minutes / self.minutes.sum())[:, None])
        return self._arrange(formation, chosen, misfit)

    def describe(self, eleven: Eleven) -> dict[str, np.ndarray]:
        """Columns with a row per slot. `value` and `chemistry` add up to the eleven's."""
        slots, picked = slots_of(eleven.formation), eleven.picked
        own = self.own_value[picked]
        synergy = (self.value[np.ix_(picked, picked)].sum(axis=1) - 0.9 * own - own.sum() / 10) / 2
        return {
            "slot": np.arange(1, len(slots) + 1),
            "role": np.array([slot.name for slot in slots]),
            "x": np.array([slot.x for slot in slots]),
            "y": np.array([slot.y for slot in slots]),
            "player_id": self.ids.to_numpy()[picked],
            "minutes": self.minutes[picked],
            "value": MATCHES * (own + synergy),
            "synergy": MATCHES * synergy,
            "chemistry": self.chemistry[np.ix_(picked, picked)].sum(axis=1) / 2,
            "is_out_of_position": self._suits(eleven.formation)[picked].diagonal() > NEAR_MISFIT,
        }

    def substitutions(self, eleven: Eleven) -> pd.DataFrame:
        """Each outfield player's best like-for-like replacement, the least costly first."""
        merit = self.merit * (MATCHES if self.is_by_value else 1)
        with_eleven = merit[:, eleven.picked].sum(axis=1)
        can_come_on = eleven.misfit <= NEWCOMER_MISFIT * self.inexperience[:, None]
        can_come_on[eleven.picked] = False
        # A few minutes against tired legs flatter a reserve, so regulars come on if any can.
        if can_come_on[self.inexperience == 0, 1:].any():
            can_come_on[self.inexperience > 0] = False
        rows = []
        for number, slot in list(enumerate(slots_of(eleven.formation)))[1:]:
            off, bench = eleven.picked[number], np.flatnonzero(can_come_on[:, number])
            if len(bench) == 0:
                continue
            costs = with_eleven[off] - (with_eleven[bench] - merit[bench, off])
            rows.append((slot.name, self.ids[off], self.ids[bench[costs.argmin()]], costs.min()))
        changes = pd.DataFrame(rows, columns=["role", "player_id", "substitute_id", "cost"])
        return changes.sort_values("cost", kind="stable", ignore_index=True)

    def _suits(self, formation: str) -> np.ndarray:
        """[player, slot]: the misfit by role or, in the usual formation, by the places taken."""
        if formation == self.usual_formation and self._appearances is not None:
            return self._suits_by_place
        return misfits_by_role(self.role_minutes, formation)

    @cached_property
    def _suits_by_place(self) -> np.ndarray:
        return misfits_by_place(
            self.role_minutes, self._appearances, self.ids, self.usual_formation
        )

    def _misfit(self, suits: np.ndarray, is_in: np.ndarray, is_out: np.ndarray) -> np.ndarray:
        misfit = suits.copy()
        misfit[is_out | (self.has_left & ~is_in)] = np.inf
        # JxT says nothing of keeping goal, so by chemistry the first choice keeps his place.
        if not self.is_by_value:
            in_goal = np.where(np.isfinite(misfit[:, 0]), self.role_minutes[:, KEEPER], -1)
            misfit[(in_goal < in_goal.max()) & ~is_in, 0] = np.inf
        return misfit + NEWCOMER_MISFIT * (self.inexperience * ~is_in)[:, None]

    def _arrange(self, formation: str, chosen: np.ndarray, misfit: np.ndarray) -> Eleven:
        """Among slots that suit them alike, players take the one nearest their usual place."""
        apart = _apart(self.places[chosen], np.array([(s.x, s.y) for s in slots_of(formation)]))
        picked = chosen[fill_slots(FIT_FIRST * misfit[chosen] + apart)]
        pivots = [n for n, slot in enumerate(slots_of(formation)) if slot.name in PIVOTS]
        sides = np.arange(len(picked))
        sides[pivots] = sides[pivots][np.argsort(self.places[picked[pivots], 1])]
        picked, misfit = picked[sides], misfit[:, sides]
        value, chemistry = (total_of(pairs, picked) for pairs in (self.value, self.chemistry))
        return Eleven(formation, picked, MATCHES * value, chemistry, misfit)


def minutes_by_role(profiles: pd.DataFrame) -> np.ndarray:
    """[player, role], from rows of `player_profiles`."""
    histories = map(dict, map(zip, profiles["roles"], profiles["role_minutes"]))
    return np.array([[each.get(role, 0) for role in ROLES] for each in histories])


def _apart(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    return (((these[:, None] - those) / 100) ** 2).sum(axis=2)
