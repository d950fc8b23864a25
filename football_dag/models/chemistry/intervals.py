"""Prediction intervals, from the errors made on held-out pairs.

An error's size is regressed on the prediction, the expected links and the minutes behind target and
profiles. The interval is the middle of the held-out errors, once each is divided by that size.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

PARTNERS = 10
MIN_TO_CALIBRATE = 60
LEAST_JXT, LEAST_LINKS, LEAST_ERROR = 0.005, 0.1, 1e-4


@dataclass(frozen=True)
class Spread:
    """Plain numbers, so that it can be stored as JSON. Ends are (low, high), in error sizes."""

    level: float
    weights: list[float]
    lowest_terms: list[float]
    highest_terms: list[float]
    pair_ends: list[float]
    squad_ends: list[float]  # for a player's mean with ten partners
    move: float = 0.0  # the further doubt about a player who changes club

    def sizes(self, pairs: pd.DataFrame) -> np.ndarray:
        return np.exp(_terms(pairs).clip(self.lowest_terms, self.highest_terms) @ self.weights)

    def margins(
        self, pairs: pd.DataFrame, partners: int = 1, is_signing: bool | np.ndarray = False
    ) -> np.ndarray:
        """What to add to each prediction for the (low, high) ends of its interval.

        Averaged over a player's `partners`, they are the margins of his mean with all of them.
        """
        # The part of the variance that averages out falls as one over the partners.
        squared = [
            np.interp(1 / partners, [1 / PARTNERS, 1], np.square(ends))
            for ends in zip(self.squad_ends, self.pair_ends, strict=True)
        ]
        ends = np.sqrt(np.array(squared)[:, None] + is_signing * self.move**2)
        return np.array([[-1], [1]]) * ends * self.sizes(pairs)


def fit_spread(pairs: pd.DataFrame, signings: pd.DataFrame, level: float) -> Spread:
    """Both have `jxt_p90`, the profile rows `a` and `b`, and what `_terms` reads."""

    def ends(scaled: np.ndarray) -> list[float]:
        low, high = np.quantile(scaled, [(1 - level) / 2, (1 + level) / 2])
        return [min(float(low), 0), max(float(high), 0)]

    terms, errors = _terms(pairs), _errors(pairs)
    weights = np.linalg.lstsq(terms, np.log(np.abs(errors) + LEAST_ERROR))[0]
    sizes = np.exp(terms @ weights)
    # Short spells give lopsided errors, and intervals are asked for long ones.
    is_long = pairs["shared_minutes"] >= pairs["shared_minutes"].quantile(0.6)
    pair_ends = ends((errors / sizes)[is_long])
    squads = squad_means(pairs, np.stack([errors, sizes]))
    spread = Spread(
        level=level,
        weights=weights.tolist(),
        lowest_terms=terms.min(axis=0).tolist(),
        highest_terms=terms.max(axis=0).tolist(),
        pair_ends=pair_ends,
        squad_ends=ends(np.divide(*squads[1])) if len(squads[0]) >= MIN_TO_CALIBRATE else pair_ends,
    )
    if len(signings) < MIN_TO_CALIBRATE:
        return spread
    usual, moved = np.ptp([pair_ends, ends(_errors(signings) / spread.sizes(signings))], axis=1) / 2
    return replace(spread, move=float(np.sqrt(max(moved**2 - usual**2, 0))))


def squad_means(pairs: pd.DataFrame, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per player with ten partners: one of his pairs, and mean `values[:, pair]` over those."""
    player = np.r_[pairs["a"], pairs["b"]]
    order = np.lexsort(
        [*np.tile([pairs["predicted"], -pairs["shared_minutes"].round(6)], 2), player]
    )
    _, first, partners = np.unique(player[order], return_index=True, return_counts=True)
    top = order[first[partners >= PARTNERS, None] + np.arange(PARTNERS)] % max(len(pairs), 1)
    return top[:, 0], values[:, top].mean(axis=2)


def _errors(pairs: pd.DataFrame) -> np.ndarray:
    return (pairs["jxt_p90"] - pairs["predicted"]).to_numpy()


def _terms(pairs: pd.DataFrame) -> np.ndarray:
    sizes = [
        pairs["predicted"].to_numpy().clip(0) + LEAST_JXT,
        pairs["expected_links"].to_numpy() + LEAST_LINKS,
        pairs["shared_minutes"].to_numpy(),
        pairs["profile_minutes"].to_numpy(),
    ]
    return np.column_stack([np.ones(len(pairs)), *np.log(sizes)])
