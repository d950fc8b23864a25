"""A caller's events, checked and laid end to end for the compiled code."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from football_dag.errors import UserError

Stretches = ArrayLike | Sequence[ArrayLike]
"""One array, or one array per independent stretch."""

MAX_DIMENSIONS = 300
"""The covariances take memory cubic in the dimensions, so raw ids as labels are refused."""


class InvalidInput(UserError, ValueError):
    """Events or parameters that describe no point process."""


class Events(NamedTuple):
    times: np.ndarray
    """In order within each stretch, from that stretch's start."""
    dimensions: np.ndarray
    ends: np.ndarray
    """The index after each stretch's last event."""
    horizons: np.ndarray
    counts: np.ndarray
    """Events per dimension."""
    duration: float


def checked_events(
    times: Any, dimensions: Any, horizon: ArrayLike, n_dimensions: int | None
) -> Events:
    try:
        if len(times) == 0 or np.ndim(next(iter(times))) == 0:
            times, dimensions = [times], [dimensions]
        times = [np.asarray(stretch, dtype=float) for stretch in times]
        dimensions = [np.asarray(stretch) for stretch in dimensions]
        horizons = np.full(len(times), horizon, dtype=float)
    except (TypeError, ValueError) as error:
        raise InvalidInput(
            "times and dimensions must be arrays of numbers, or lists of such arrays, "
            "with one horizon or one per stretch"
        ) from error
    shapes = [stretch.shape for stretch in times]
    if shapes != [stretch.shape for stretch in dimensions] or {*map(len, shapes)} != {1}:
        raise InvalidInput("times and dimensions must be flat and equally long, in every stretch")
    if not (np.isfinite(horizons) & (horizons > 0)).all():
        raise InvalidInput("every horizon must be positive and finite")

    lengths = [len(stretch) for stretch in times]
    all_times, labels = np.concatenate(times), _labels(np.concatenate(dimensions), n_dimensions)
    is_inside = (all_times >= 0) & (all_times <= np.repeat(horizons, lengths))
    if not is_inside.all():
        raise InvalidInput(
            f"times must lie between 0 and the horizon, and {all_times[~is_inside][0]} does not"
        )
    ends = np.cumsum(lengths)
    if not set(np.flatnonzero(all_times[1:] < all_times[:-1]) + 1) <= set(ends):
        order = np.lexsort((all_times, np.repeat(np.arange(len(times)), lengths)))
        all_times, labels = all_times[order], labels[order]
    counts = np.bincount(labels, minlength=n_dimensions or 1)
    return Events(
        all_times, labels.astype(np.uint16), ends, horizons, counts, float(horizons.sum())
    )


def _labels(dimensions: np.ndarray, n_dimensions: int | None) -> np.ndarray:
    limit = n_dimensions or MAX_DIMENSIONS
    if not 0 < limit <= MAX_DIMENSIONS:
        raise InvalidInput(f"a process has between 1 and {MAX_DIMENSIONS} dimensions, not {limit}")
    if dimensions.dtype.kind in "iuf" and ((dimensions >= 0) & (dimensions < limit)).all():
        labels = dimensions.astype(np.intp)
        if (labels == dimensions).all():
            return labels
    raise InvalidInput(f"dimensions must be whole numbers from 0 to {limit - 1}")
