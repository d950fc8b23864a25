"""Means that are kept up as the season goes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class RunningMean:
    """An array of weighted means. A cell with nothing in it yet reads as the mean of all cells."""

    def __init__(self, *shape: int) -> None:
        self.totals, self.weights = np.zeros(shape), np.zeros(shape)

    def add(self, cells: Any, values: ArrayLike, weights: ArrayLike = 1.0) -> None:
        flat = np.ravel_multi_index(
            cells if isinstance(cells, tuple) else (cells,), self.totals.shape
        )
        values, weights = (
            np.asarray(values),
            np.broadcast_to(np.asarray(weights, float), flat.shape),
        )
        np.add.at(self.totals.reshape(-1), flat.ravel(), (values * weights).ravel())
        np.add.at(self.weights.reshape(-1), flat.ravel(), weights.ravel())

    def __getitem__(self, cells: Any) -> np.ndarray:
        totals, weights = self.totals[cells], self.weights[cells]
        overall = self.totals.sum() / (self.weights.sum() or 1)
        return np.divide(totals, weights, out=np.full(totals.shape, overall), where=weights > 0)
