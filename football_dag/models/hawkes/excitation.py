"""What earlier events add to one receiver's intensity, for a given decay, in linear time.

The receiver's events and the ends of the stretches are *checkpoints*. Every event waits a fixed
lag for the next checkpoint, whatever the decay, so all the exponentials of a pass are one
vectorised loop, and the usual recursion (Ogata 1981) runs over the checkpoints only.
"""

import numpy as np

from football_dag.models.compiled import compiled
from football_dag.models.hawkes.events import Events

NEGLIGIBLE_EXPONENT = 40.0


class Receiver:
    """One dimension's intensity as a linear model: weight 0 is the baseline, 1 + j is source j."""

    def __init__(self, events: Events, dimension: int) -> None:
        own = np.flatnonzero(events.dimensions == dimension)
        checkpoints = len(own) + len(events.ends)
        self.count, self.duration = len(own), events.duration
        self._events = events
        self._last: tuple[float, np.ndarray] | None = None
        self._lags = np.empty(len(events.times) + checkpoints)
        self._events_before = np.empty(checkpoints, np.uint64)
        self._is_end = np.empty(checkpoints, np.bool_)
        self._features = np.empty((3, len(events.counts) + 1, len(own)))
        self._features[0, 0], self._features[1:, 0] = 1.0, 0.0
        _find_checkpoints(
            events.times,
            events.ends,
            events.horizons,
            own,
            self._lags,
            self._events_before,
            self._is_end,
        )

    def excite(self, decay: float) -> tuple[np.ndarray, np.ndarray]:
        """The features at the receiver's events, and their integrals over time (exposures).

        The first axis of both is the derivative in log decay, from 0 to 2, so the intensities are
        `weights @ features[0]`. A call with another decay overwrites the features.
        """
        if self._last and self._last[0] == decay:
            return self._features, self._last[1]
        exposures = np.zeros(self._features.shape[:2])
        self._last = decay, exposures
        exposures[0, 0], exposures[0, 1:] = self.duration, self._events.counts
        _excite(
            decay,
            self._events.dimensions,
            self._lags,
            self._events_before,
            self._is_end,
            self._features,
            exposures,
        )
        return self._features, exposures


@compiled
def _find_checkpoints(
    times: np.ndarray,
    ends: np.ndarray,
    horizons: np.ndarray,
    own: np.ndarray,
    lags: np.ndarray,
    events_before: np.ndarray,
    is_end: np.ndarray,
) -> None:
    """`lags` gets each event's wait for a checkpoint, then the gaps between checkpoints."""
    stretch = waiting = 0
    previous = 0.0
    for checkpoint in range(len(is_end)):
        end, passed = ends[stretch], checkpoint - stretch
        at_end = passed == len(own) or own[passed] >= end
        time = horizons[stretch] if at_end else times[own[passed]]
        # Strictly earlier: simultaneous events do not excite each other.
        while waiting < end and (at_end or times[waiting] < time):
            lags[waiting] = time - times[waiting]
            waiting += 1
        events_before[checkpoint], is_end[checkpoint] = waiting, at_end
        lags[len(times) + checkpoint] = time - previous
        previous = 0.0 if at_end else time
        stretch += at_end


@compiled
def _excite(
    decay: float,
    sources: np.ndarray,
    lags: np.ndarray,
    events_before: np.ndarray,
    is_end: np.ndarray,
    features: np.ndarray,
    exposures: np.ndarray,
) -> None:
    # exp(-decay * lag) to 13 digits. The C library's exp does not vectorise; this does.
    fades = np.empty(len(lags))
    for index in range(len(lags)):
        exponent = decay * lags[index]
        small, fade = -exponent / 256, 1.0
        for term in range(9, 0, -1):
            fade = 1 + fade * small * (1 / term)
        for _ in range(8):
            fade *= fade
        fades[index] = fade if exponent < NEGLIGIBLE_EXPONENT else 0.0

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
