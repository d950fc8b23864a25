"""Means that are kept up as the season goes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class RunningMean:
    """An array of weighted means. A cell with nothing in it yet reads as the mean of all cells."""

    def __init__(self, *shape: int) -> None:
        self.totals, self.weights = np.zeros(shape), np.zeros(shape)
        self._total = self._weight = 0.0

    def add(self, cells: Any, values: ArrayLike, weights: ArrayLike = 1.0) -> None:
        # NumPy adds at flat places several times faster.
        places = np.asarray(np.ravel_multi_index(np.index_exp[cells], self.totals.shape))
        weights = np.broadcast_to(np.asarray(weights, float), places.shape)
        amounts = np.asarray(values) * weights
        np.add.at(self.totals.reshape(-1), places.ravel(), amounts.ravel())
        np.add.at(self.weights.reshape(-1), places.ravel(), weights.ravel())
        self._total, self._weight = self._total + amounts.sum(), self._weight + weights.sum()

    def __getitem__(self, cells: Any) -> np.ndarray:
        totals, weights = self.totals[cells], self.weights[cells]
        overall = self._total / (self._weight or 1)
        return np.divide(totals, weights, out=np.full(totals.shape, overall), where=weights > 0)
