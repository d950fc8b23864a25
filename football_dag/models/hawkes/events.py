"""A caller's events, checked and laid end to end for the compiled code."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from football_dag.errors import UserError
from football_dag.models.compiled import compiled

Stretches = ArrayLike | Sequence[ArrayLike]
"""One array, or one array per independent stretch."""

MAX_DIMENSIONS = 300
"""The covariances take memory cubic in the dimensions, so raw ids as labels are refused."""
RUNS = 8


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

    def counts_by_stretch(self) -> np.ndarray:
        """[stretch, dimension]"""
        stretches = np.split(self.dimensions, self.ends[:-1])
        return np.array([np.bincount(each, minlength=len(self.counts)) for each in stretches])

    def sampled(self, share: float) -> "Events":
        """About a share of the events, in evenly spaced runs that become the stretches."""
        firsts = np.arange(RUNS) * len(self.times) // RUNS
        own_ends = self.ends[np.searchsorted(self.ends, firsts, "right")]
        lasts = np.minimum(firsts + 1 + int(share * len(self.times) / RUNS), own_ends)
        runs = list(map(slice, firsts.tolist(), lasts.tolist()))
        times = np.concatenate([self.times[run] - self.times[run.start] for run in runs])
        dimensions = np.concatenate([self.dimensions[run] for run in runs])
        ends = np.cumsum(lasts - firsts)
        horizons, counts = times[ends - 1], np.bincount(dimensions, minlength=len(self.counts))
        return Events(times, dimensions, ends, horizons, counts, float(horizons.sum()))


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
    ends = np.cumsum(lengths)
    outside, is_ordered = _survey(all_times, ends, horizons)
    if outside >= 0:
        raise InvalidInput(
            f"times must lie between 0 and the horizon, and {all_times[outside]} does not"
        )
    if not is_ordered:
        order = np.lexsort((all_times, np.repeat(np.arange(len(times)), lengths)))
        all_times, labels = all_times[order], labels[order]
    counts = np.bincount(labels, minlength=n_dimensions or 1)
    return Events(
        all_times, labels.astype(np.uint16), ends, horizons, counts, float(horizons.sum())
    )


@compiled
def _survey(times: np.ndarray, ends: np.ndarray, horizons: np.ndarray) -> tuple[int, bool]:
    """The first event outside its stretch, or -1; and whether every stretch is in order."""
    first, is_ordered = 0, True
    for stretch, end in enumerate(ends):
        previous = 0.0
        for event in range(first, end):
            if not 0 <= times[event] <= horizons[stretch]:
                return event, False
            is_ordered &= previous <= times[event]
            previous = times[event]
        first = end
    return -1, is_ordered


def _labels(dimensions: np.ndarray, n_dimensions: int | None) -> np.ndarray:
    limit = n_dimensions or MAX_DIMENSIONS
    if not 0 < limit <= MAX_DIMENSIONS:
        raise InvalidInput(f"a process has between 1 and {MAX_DIMENSIONS} dimensions, not {limit}")
    kind = dimensions.dtype.kind
    if kind in "iuf" and dimensions.min(initial=0) >= 0 and dimensions.max(initial=0) < limit:
        labels = dimensions.astype(np.intp, copy=False)
        if kind != "f" or (labels == dimensions).all():
            return labels
    raise InvalidInput(f"dimensions must be whole numbers from 0 to {limit - 1}")
