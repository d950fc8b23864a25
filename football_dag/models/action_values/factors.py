"""A rate as a product of smooth look-up tables, fitted one table after another.

Each table is multiplied by (observed + prior) / (expected + prior), where both are summed over a
cell's neighbourhood: a wide one first, then narrower ones. A table thus has detail only where the
data is rich. This is boosting for a Poisson model, at the cost of one pass over the data a table.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter

WIDTHS = (8, 3, 1)
"""Of the neighbourhoods, in cells."""


class Axis(NamedTuple):
    """Each entry's place along one side of a table. Neighbours on an ordered axis are alike."""

    codes: np.ndarray
    size: int
    is_ordered: bool = False


def binned(values: np.ndarray, low: float, high: float, size: int) -> Axis:
    places = (values - low) * (size / (high - low))
    return Axis(places.clip(0, size - 1).astype(np.uint8), size, is_ordered=True)


@dataclass(frozen=True)
class Term:
    """The cell of each entry in a table, and the table's prior, in the units of the target."""

    cells: np.ndarray
    shape: tuple[int, ...]
    is_ordered: tuple[bool, ...]
    prior: float

    @classmethod
    def of(cls, *axes: Axis, prior: float) -> "Term":
        shape = tuple(axis.size for axis in axes)
        cells = np.zeros(len(axes[0].codes), np.min_scalar_type(np.prod(shape)))
        for axis in axes:
            cells *= axis.size
            cells += axis.codes.astype(cells.dtype)
        return cls(cells, shape, tuple(axis.is_ordered for axis in axes), prior)


@dataclass(frozen=True)
class Product:
    """A fitted rate for one target: its mean, times a factor from each term's table."""

    mean: float
    tables: list[np.ndarray]

    @classmethod
    def fit(cls, terms: Sequence[Term], target: np.ndarray) -> "Product":
        mean = float(target.sum() / max(len(target), 1))
        fitted, tables = np.full(len(target), mean), []
        hits = np.flatnonzero(target != 0)
        amounts = target[hits]
        for term in terms:
            cells, size = term.cells.astype(np.intp), np.prod(term.shape)
            totals = np.bincount(cells[hits], amounts, size), np.bincount(cells, fitted, size)
            tables.append(_table(term, *(each.reshape(term.shape) for each in totals)))
            fitted *= tables[-1].take(cells)
        return cls(mean, tables)

    def predict(self, terms: Sequence[Term]) -> np.ndarray:
        """Given only the first few terms, this is the model of those alone."""
        predicted = np.full(len(terms[0].cells), self.mean)
        for term, table in zip(terms, self.tables, strict=False):
            predicted *= table.take(term.cells)
        return predicted


def select(terms: Sequence[Term], entries: np.ndarray) -> list[Term]:
    return [replace(term, cells=term.cells[entries]) for term in terms]


def joined(parts: Iterable[Sequence[Term]]) -> list[Term]:
    """The same terms, with the entries of one part after another."""
    return [
        replace(same[0], cells=np.concatenate([term.cells for term in same]))
        for same in zip(*parts, strict=True)
    ]


def _table(term: Term, observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    table = np.ones(term.shape)
    for width in WIDTHS if any(term.is_ordered) else (0,):
        sigma = width * np.array(term.is_ordered)
        area = np.prod(np.sqrt(2 * np.pi) * sigma[sigma > 0])
        near = area * gaussian_filter([observed, expected * table], (0, *sigma), truncate=2.5)
        table *= (near[0] + term.prior) / (near[1] + term.prior)
    return table.ravel()
