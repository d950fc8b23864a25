"""One fit to some stretches of a team's play, and the tables that can be read from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations
from typing import Any

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models import hawkes
from football_dag.models.got.indices import index_columns, with_interval
from football_dag.models.got.lineups import rows_of
from football_dag.models.got.shapes import SLOTS
from football_dag.models.got.touches import OUTCOME, Stretch, events_of, minutes_of

DECAY_RANGE = (1 / 60, 2.0)
"""Per second. Slower excitation is the state of a match, not the work of a touch."""
TOLERANCE = 0.01
"""In log-likelihood: a tenth of a standard error at most."""
MIN_OUTCOMES = 20
CHAINS = {
    length: np.array([(*chain, OUTCOME) for chain in permutations(range(SLOTS), length)])
    for length in (2, 3)
}


def estimate(
    stretches: Sequence[Stretch],
    min_minutes: float = 600,
    start: hawkes.HawkesProcess | None = None,
) -> "Estimate":
    """Raises `NotEnoughData` with the reason. From a `start`, only the nearest peak is sought."""
    stretches = _enough(stretches, min_minutes)
    fit = hawkes.fit(
        *events_of(stretches),
        n_dimensions=SLOTS + 1,
        decay_range=DECAY_RANGE,
        start=start,
        tolerance=TOLERANCE,
    )
    return Estimate(fit, stretches)


def estimate_parts(
    whole: "Estimate", parts: Sequence[Sequence[Stretch]], min_minutes: float
) -> "list[Estimate | str]":
    """A fit to each part of a team's play at the team's decays, or the reason for none.

    Parts that have a match in common must have the same stretch of it.
    """
    results: dict[int, Estimate | str] = {}
    kept = {}
    for number, part in enumerate(parts):
        try:
            kept[number] = _enough(part, min_minutes)
        except NotEnoughData as reason:
            results[number] = str(reason)
    if kept:
        by_match = {stretch.match_id: stretch for part in kept.values() for stretch in part}
        matches = [{stretch.match_id for stretch in part} for part in kept.values()]
        is_in_part = np.array([[match in own for match in by_match] for own in matches])
        fits = hawkes.refit(whole.fit, *events_of(by_match.values()), is_in_part, TOLERANCE)
        for (number, part), fit in zip(kept.items(), fits, strict=True):
            try:
                results[number] = Estimate(fit, part)
            except NotEnoughData as reason:
                results[number] = str(reason)
    return [results[number] for number in range(len(parts))]


def _enough(stretches: Sequence[Stretch], min_minutes: float) -> list[Stretch]:
    stretches = [stretch for stretch in stretches if len(stretch.times)]
    minutes = minutes_of(stretches)
    if minutes < min_minutes or not stretches:
        raise NotEnoughData(f"only {int(minutes)} minutes, where a fit needs {min_minutes:g}")
    return stretches


@dataclass(frozen=True)
class Estimate:
    """Slots run from 1 to 11, and 12 is the outcome. Where the outcome is a loss of the ball,
    "threat" in a column's name stands for that."""

    fit: hawkes.HawkesFit
    stretches: Sequence[Stretch]

    def __post_init__(self) -> None:
        if (threats := self.fit.counts[OUTCOME]) < MIN_OUTCOMES:
            raise NotEnoughData(f"only {threats} threats, where a fit needs {MIN_OUTCOMES}")
        self.fit.require_stable()

    @cached_property
    def minutes(self) -> float:
        return minutes_of(self.stretches)

    def of_slot(self, slot: int) -> dict[str, Any]:
        columns = self._slot_columns(np.array([slot]))
        return {name: values[0] for name, values in columns.items()}

    def slots(self, lineups: pd.DataFrame) -> pd.DataFrame:
        """Each slot's indices, mean position and the player who held it longest."""
        dimensions, x, y = (
            np.concatenate([getattr(stretch, name) for stretch in self.stretches])
            for name in ("dimensions", "x", "y")
        )
        touches = np.where(self.fit.counts, self.fit.counts, np.nan)
        places = {
            name: (np.bincount(dimensions, values, SLOTS + 1) / touches)[:SLOTS]
            for name, values in (("x", x), ("y", y))
        }
        indices = self._slot_columns(np.arange(1, SLOTS + 1))
        return pd.DataFrame({**indices, **places, **self._holders(lineups)})

    def branching(self) -> pd.DataFrame:
        to_slot, from_slot = np.indices(self.fit.branching.shape).reshape(2, -1)
        weights = self.fit.branching.ravel(), self.fit.branching_error.ravel()
        return pd.DataFrame(
            {
                "from_slot": from_slot + 1,
                "to_slot": to_slot + 1,
                **with_interval("weight", *weights),
                "events_p90": self.fit.offspring.ravel() / self.minutes * 90,
                "decay_per_second": self.fit.decay[to_slot],
            }
        )

    def circuits(self, names: Iterable[str | None], count: int = 5) -> pd.DataFrame:
        """The strongest chains of each length; `names` has one for each slot, or a null."""
        labels = [
            name if isinstance(name, str) else f"slot {slot}" for slot, name in enumerate(names, 1)
        ]
        rows = []
        for length, chains in CHAINS.items():
            links = [self.fit.branching[to, source] for source, to in pairwise(chains.T)]
            threats = self._touches_p90[chains[:, 0]] * np.prod(links, axis=0)
            for rank, index in enumerate(np.argsort(-threats, kind="stable")[:count], 1):
                if threats[index] > 0:
                    chain = chains[index, :-1]
                    spelled = " > ".join(labels[slot] for slot in chain)
                    rows.append((length, rank, (chain + 1).tolist(), threats[index], spelled))
        return pd.DataFrame(rows, columns=["length", "rank", "slots", "threats_p90", "circuit"])

    def summary(self) -> dict[str, Any]:
        """The team's direct index, summed over its slots, and where its threats came from."""
        fit = self.fit
        variance = fit.covariance[OUTCOME, 1 : SLOTS + 1, 1 : SLOTS + 1].sum()
        return {
            "matches": len({stretch.match_id for stretch in self.stretches}),
            "minutes": self.minutes,
            **with_interval("got_direct", fit.branching[OUTCOME, :SLOTS].sum(), np.sqrt(variance)),
            "touches_p90": self._touches_p90[:SLOTS].sum(),
            "threats_p90": self._touches_p90[OUTCOME],
            "threats": fit.counts[OUTCOME],
            "direct_threats": fit.offspring[OUTCOME].sum(),
            "follow_up_threats": fit.offspring[OUTCOME, OUTCOME],
            "background_threats": fit.baseline[OUTCOME] * fit.duration,
            "clock_ratio": fit.duration / 60 / self.minutes,
            "spectral_radius": fit.spectral_radius,
        }

    @cached_property
    def _touches_p90(self) -> np.ndarray:
        return self.fit.counts / self.minutes * 90

    def _slot_columns(self, slots: np.ndarray) -> dict[str, np.ndarray]:
        return {
            "slot": slots,
            "touches": self.fit.counts[slots - 1],
            "touches_p90": self._touches_p90[slots - 1],
            **index_columns(self.fit, self.minutes, slots),
        }

    def _holders(self, lineups: pd.DataFrame) -> dict[str, list[Any]]:
        """Each slot's usual role and main player. Nobody is named twice; long tenures win."""
        windows = defaultdict(list)
        for stretch in self.stretches:
            windows[stretch.match_id].append(stretch)
        by_role: dict[tuple[int, str], float] = defaultdict(float)
        by_player: dict[tuple[int, str], float] = defaultdict(float)
        columns = ["match_id", "slot", "role", "player_id", "start_minute", "end_minute"]
        for match_id, slot, role, player_id, start, end in rows_of(lineups, columns):
            for window in windows[match_id]:
                held = max(min(end, window.end_minute) - max(start, window.start_minute), 0)
                by_role[slot, role] += held
                if held and isinstance(player_id, str):
                    by_player[slot, player_id] += held
        roles = dict(sorted(by_role, key=by_role.__getitem__))
        players: dict[int, str] = {}
        for slot, player_id in sorted(by_player, key=by_player.__getitem__, reverse=True):
            if player_id not in players.values():
                players.setdefault(slot, player_id)
        shares = {slot: by_player[slot, player] / self.minutes for slot, player in players.items()}
        by_name: dict[str, dict[int, Any]] = {
            "role": roles,
            "player_id": players,
            "player_share": shares,
        }
        return {name: [*map(held.get, range(1, SLOTS + 1))] for name, held in by_name.items()}
