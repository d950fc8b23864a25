"""What earlier events add to one receiver's intensity, for a given decay, in linear time.

The receiver's events and the ends of the stretches are *checkpoints*. Every event waits a fixed
lag for the next checkpoint, whatever the decay, so all the exponentials of a pass are one
vectorised loop, and the usual recursion (Ogata 1981) runs over the checkpoints only.
"""

import math

import numpy as np

from football_dag.models.compiled import compiled
from football_dag.models.hawkes.events import Events

NEGLIGIBLE_EXPONENT = 40.0
MAX_SHIFT = 0.15
"""In log decay: the furthest that features are ever extrapolated."""


class Receiver:
    """One dimension's intensity as a linear model: weight 0 is the baseline, 1 + j is source j."""

    def __init__(self, events: Events, dimension: int, tolerance: float = 0.0) -> None:
        self.count, self.duration = int(events.counts[dimension]), events.duration
        self._events, self._dimension, self._tolerance = events, dimension, tolerance
        self._checkpoints = _find_checkpoints(
            events.times, events.dimensions, events.ends, events.horizons, dimension, self.count
        )
        self._features = np.empty((3, len(events.counts) + 1, self.count))
        self._exposures = np.empty(self._features.shape[:2])
        self.cut_off = np.empty((len(events.ends), len(events.counts)))
        """[stretch, source]: the exposure that came too late, at the last decay worked out."""
        self._computed_at = self._now_at = math.inf

    @property
    def poisson_likelihood(self) -> float:
        """The log-likelihood without any excitation."""
        return self.count * (math.log(self.count / self.duration) - 1)

    def sampled(self, share: float) -> "Receiver | None":
        """The same receiver on a share of the events, if they leave it anything to fit."""
        events = self._events.sampled(share)
        is_usable = events.duration > 0 and events.counts[self._dimension] > 0
        return Receiver(events, self._dimension) if is_usable else None

    def excite(self, log_decay: float) -> tuple[np.ndarray, np.ndarray]:
        """The features at the receiver's events, and their integrals over time (exposures).

        The first axis of both is the derivative in log decay, from 0 to 2, so the intensities are
        `weights @ features[0]`. The next call overwrites both.

        Near the last decay they are extrapolated, if the log-likelihood moves by less than
        the tolerance for it. That error is of third order, and its terms have a mean near zero.
        """
        distance = abs(log_decay - self._computed_at)
        if distance > MAX_SHIFT or distance**3 * math.sqrt(self.count) / 6 > self._tolerance:
            events, self._computed_at = self._events, log_decay
            self._exposures[0, 0] = self.duration
            _excite(
                math.exp(log_decay),
                events.dimensions,
                events.counts,
                *self._checkpoints,
                self._features,
                self._exposures,
                self.cut_off,
            )
        elif log_decay != self._now_at:
            _shift(self._features, self._exposures, log_decay - self._now_at)
        self._now_at = log_decay
        return self._features, self._exposures


@compiled
def _shift(features: np.ndarray, exposures: np.ndarray, step: float) -> None:
    """Move along the log decay by Taylor's formula."""
    for row in range(1, features.shape[1]):
        value, slope, curvature = features[0, row], features[1, row], features[2, row]
        for event in range(len(value)):
            moved = value[event] + step * (slope[event] + step / 2 * curvature[event])
            value[event] = moved if moved > 0 else 0.0
            slope[event] += step * curvature[event]
        exposures[0, row] += step * (exposures[1, row] + step / 2 * exposures[2, row])
        exposures[1, row] += step * exposures[2, row]


@compiled
def _find_checkpoints(
    times: np.ndarray,
    dimensions: np.ndarray,
    ends: np.ndarray,
    horizons: np.ndarray,
    dimension: int,
    count: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each event's wait for a checkpoint, followed by the gaps between checkpoints; and by
    checkpoint, the number of events before it and whether it ends a stretch."""
    own, found = np.empty(count + 1, np.int64), np.uint64(0)
    for event in range(len(times)):
        own[found] = event
        found += np.uint64(dimensions[event] == dimension)
    checkpoints = count + len(ends)
    lags = np.empty(len(times) + checkpoints)
    events_before, is_end = np.empty(checkpoints, np.uint64), np.empty(checkpoints, np.bool_)
    moments, passed_at = np.empty(checkpoints), np.zeros(len(times) + 1, np.uint32)
    stretch, first, previous = 0, 0, 0.0
    for checkpoint in range(checkpoints):
        end, passed = ends[stretch], checkpoint - stretch
        at_end = passed == count or own[passed] >= end
        before = end if at_end else own[passed]
        time = horizons[stretch] if at_end else times[before]
        # Strictly earlier: simultaneous events do not excite each other.
        if not at_end and times[first] == time:
            before = first
        while not at_end and before > first and times[before - 1] == time:
            before -= 1
        events_before[checkpoint], is_end[checkpoint], moments[checkpoint] = before, at_end, time
        lags[len(times) + checkpoint] = time - previous
        passed_at[before] += 1
        stretch, first, previous = stretch + at_end, before, 0.0 if at_end else time
    # Counting, where a loop per checkpoint would end at a place that the processor cannot guess.
    following = np.uint64(0)
    for event in range(len(times)):
        following += passed_at[event]
        lags[event] = moments[following] - times[event]
    return lags, events_before, is_end


@compiled
def _excite(
    decay: float,
    sources: np.ndarray,
    counts: np.ndarray,
    lags: np.ndarray,
    events_before: np.ndarray,
    is_end: np.ndarray,
    features: np.ndarray,
    exposures: np.ndarray,
    cut_off: np.ndarray,
) -> None:
    # exp(-decay * lag) to 13 digits, as a power of a Padé approximant. The C library's exp does
    # not vectorise; this does.
    fades = np.empty(len(lags))
    for index in range(len(lags)):
        small = decay * lags[index] / 64
        square = small * small
        even = 1 + square * (5 / 44 + square * (1 / 792 + square / 665280))
        odd = small * (1 / 2 + square * (1 / 66 + square / 15840))
        fade = (even - odd) / (even + odd)
        for _ in range(6):
            fade *= fade
        fades[index] = fade if small < NEGLIGIBLE_EXPONENT / 64 else 0.0

    features[0, 0], features[1:, 0], exposures[1:] = 1.0, 0.0, 0.0
    for source in range(len(counts)):
        exposures[0, source + 1] = counts[source]

    # Per source, the sums of exp(-z), z exp(-z) and z^2 exp(-z), where z = decay * age.
    size = exposures.shape[1] - 1
    sums = np.zeros((size, 4))
    first, own = np.uint64(0), np.uint64(0)
    for checkpoint in range(len(is_end)):
        for event in range(first, events_before[checkpoint]):
            source, age, fade = sources[event], decay * lags[event], fades[event]
            sums[source, 0] += fade
            sums[source, 1] += fade * age
            sums[source, 2] += fade * age * age
        first = events_before[checkpoint]
        if is_end[checkpoint]:
            for source in range(size):
                cut_off[np.uint64(checkpoint) - own, source] = sums[source, 0]
                exposures[0, source + 1] -= sums[source, 0]
                exposures[1, source + 1] += sums[source, 1]
                exposures[2, source + 1] += sums[source, 1] - sums[source, 2]
                sums[source, 0] = sums[source, 1] = sums[source, 2] = 0.0
            continue
        following = len(sources) + checkpoint + 1
        gap, fade = decay * lags[following], fades[following]
        for source in range(size):
            plain, linear, square = sums[source, 0], sums[source, 1], sums[source, 2]
            features[0, source + 1, own] = decay * plain
            features[1, source + 1, own] = decay * (plain - linear)
            features[2, source + 1, own] = decay * (plain - 3 * linear + square)
            sums[source, 0] = fade * plain
            sums[source, 1] = fade * (linear + gap * plain)
            sums[source, 2] = fade * (square + gap * (2 * linear + gap * plain))
        own += np.uint64(1)
