"""Maximum likelihood. It separates by receiver, so each row of the parameters is fitted alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from football_dag.errors import NotEnoughData
from football_dag.models.hawkes.decay import Profile, climb, highest_peak, rough_start
from football_dag.models.hawkes.events import Events, InvalidInput, Stretches, checked_events
from football_dag.models.hawkes.excitation import Receiver
from football_dag.models.hawkes.process import HawkesProcess
from football_dag.models.hawkes.weights import maximise_parts

MIN_EVENTS = 10
MIN_DECAY_INFORMATION = 0.1
"""Without excitation a decay is arbitrary, and its variance must not swamp the others."""


@dataclass(frozen=True, eq=False)
class HawkesFit(HawkesProcess):
    log_likelihood: float
    counts: np.ndarray
    """Events observed, per dimension."""
    duration: float
    """The sum of the horizons."""
    offspring: np.ndarray
    """How many of the row's events the fit puts down to the column's. With `baseline * duration`,
    a row adds up to its count."""
    information: np.ndarray
    """Per receiver, on its baseline and its row of `branching`, were the decay known."""
    decay_covariance: np.ndarray
    """What the doubt about the decay adds to their covariance."""

    @cached_property
    def covariance(self) -> np.ndarray:
        """Per receiver, the large-sample covariance of its baseline and its row of `branching`.

        It allows for the uncertainty of the decay. Receivers are independent of each other, and
        whatever concerns a dimension without events is fixed at zero.
        """
        is_estimated = np.outer(self.counts > 0, np.append(True, self.counts > 0))
        inverse = np.linalg.inv(self.information) + self.decay_covariance
        return inverse * is_estimated[:, :, None] * is_estimated[:, None, :]

    @property
    def branching_error(self) -> np.ndarray:
        """The standard errors of `branching`."""
        return np.sqrt(np.diagonal(self.covariance, axis1=1, axis2=2)[:, 1:])


def fit(
    times: Stretches,
    dimensions: Stretches,
    horizon: ArrayLike,
    *,
    n_dimensions: int | None = None,
    decay_range: tuple[float, float] | None = None,
    start: HawkesProcess | None = None,
    tolerance: float = 1e-8,
) -> HawkesFit:
    """Fit a Hawkes process with one decay per receiver to events observed on [0, horizon].

    `dimensions` labels each time, from 0. For independent stretches, give a list of arrays for
    both, and one horizon or a list. Times may be in any order; equal times do not excite each
    other. A dimension without events gets zeros. An unstable fit is returned as it is, with
    `is_stable` false, and refuses to give long-run averages.

    Decays are sought in `decay_range`: by default, from one over the longest horizon to one over
    the shortest gap between events. With `start`, a fit to similar data, the search only climbs to
    the nearest peak, which is quicker. `tolerance` is in log-likelihood, per receiver.
    """
    if start is not None:
        n_dimensions = len(start.decay)
    events = checked_events(times, dimensions, horizon, n_dimensions)
    size, total, duration = len(events.counts), len(events.times), events.duration
    if total < MIN_EVENTS:
        raise NotEnoughData(f"a Hawkes fit needs at least {MIN_EVENTS} events, and has {total}")
    slowest, fastest = decay_range or _widest_decay_range(events)
    if not 0 < slowest <= fastest < np.inf:
        raise InvalidInput("decay_range must be two positive, finite numbers, the lower first")

    # Without a start: half of the events are background, and the rest follow soon after any other.
    guess = start or HawkesProcess(
        events.counts / duration / 2,
        np.outer(events.counts / total / 2, np.ones(size)),
        np.full(size, 2 * total / duration),
    )
    weights, exposures = _weights(guess), np.zeros((size, size + 1))
    log_decays = np.log(np.clip(guess.decay, slowest, fastest))
    bounds = float(np.log(slowest)), float(np.log(fastest))
    value, information = 0.0, np.tile(np.eye(size + 2), (size, 1, 1))
    weights[events.counts == 0] = 0.0

    def fit_row(row: int) -> Profile:
        receiver = Receiver(events, row, tolerance)
        first = float(log_decays[row]), weights[row]
        if start:
            return climb(receiver, *first, bounds, tolerance)
        peak = climb(receiver, *rough_start(receiver, *first, bounds), bounds, tolerance)
        return highest_peak(receiver, peak, bounds, tolerance)

    for row in np.flatnonzero(events.counts).tolist():
        best = fit_row(row)
        value += best.log_likelihood
        weights[row], log_decays[row] = best.weights, best.log_decay
        exposures[row], information[row] = best.exposures, best.information
    return HawkesFit(
        baseline=weights[:, 0],
        branching=weights[:, 1:],
        decay=np.exp(log_decays),
        log_likelihood=value,
        counts=events.counts,
        duration=duration,
        offspring=(weights * exposures)[:, 1:],
        information=information[:, :-1, :-1],
        decay_covariance=_decay_covariance(information),
    )


def refit(
    whole: HawkesFit,
    times: Stretches,
    dimensions: Stretches,
    horizon: ArrayLike,
    is_in_part: np.ndarray,
    tolerance: float = 1e-8,
) -> list[HawkesFit]:
    """Fit each choice of stretches, `is_in_part[part, stretch]`, at the decays of `whole`.

    Decays need more events than weights do, so a fit to a part is steadier for borrowing them.
    """
    size, parts = len(whole.decay), len(is_in_part)
    events = checked_events(times, dimensions, horizon, size)
    by_stretch = events.counts_by_stretch()
    counts, durations = is_in_part @ by_stretch, is_in_part @ events.horizons
    # In any other layout the kernels would be compiled a second time.
    weights = np.ascontiguousarray(_weights(whole)[:, None] * (counts.T > 0)[..., None])
    values, exposures = np.zeros(parts), np.empty_like(weights)
    information = np.tile(np.eye(size + 1), (size, parts, 1, 1))
    for row, decay in enumerate(whole.decay):
        receiver = Receiver(events, row)
        features = receiver.excite(float(np.log(decay)))[0][0]
        exposures[row, :, 0] = durations
        exposures[row, :, 1:] = counts - is_in_part @ receiver.cut_off
        own = features, by_stretch[:, row].copy(), is_in_part, exposures[row], weights[row]
        values += maximise_parts(*own, tolerance, information[row])
    offspring = (weights * exposures)[..., 1:]
    return [
        HawkesFit(
            baseline=weights[:, part, 0],
            branching=weights[:, part, 1:],
            decay=whole.decay,
            log_likelihood=values[part],
            counts=counts[part],
            duration=durations[part],
            offspring=offspring[:, part],
            information=information[:, part],
            decay_covariance=whole.decay_covariance,
        )
        for part in range(parts)
    ]


def log_likelihood(
    process: HawkesProcess, times: Stretches, dimensions: Stretches, horizon: ArrayLike
) -> float:
    """The log-likelihood of any events under a process: minus infinity if it rules one out."""
    events = checked_events(times, dimensions, horizon, len(process.decay))
    value = 0.0
    for row, weights in enumerate(_weights(process)):
        features, exposures = Receiver(events, row).excite(float(np.log(process.decay[row])))
        with np.errstate(divide="ignore"):
            value += np.log(weights @ features[0]).sum() - weights @ exposures[0]
    return float(value)


def _decay_covariance(information: np.ndarray) -> np.ndarray:
    """From each receiver's information on its weights and, last, its log decay."""
    shared = information[:, :-1, -1:]
    drift = np.linalg.solve(information[:, :-1, :-1], shared)
    on_decay = information[:, -1:, -1:] - shared.mT @ drift
    return drift @ drift.mT / np.maximum(on_decay, MIN_DECAY_INFORMATION)


def _weights(process: HawkesProcess) -> np.ndarray:
    return np.column_stack([process.baseline, process.branching]).astype(float, order="C")


def _widest_decay_range(events: Events) -> tuple[float, float]:
    longest = events.horizons.max()
    gaps = np.diff(events.times)
    # Gaps at the level of rounding error are ties that arithmetic has pulled apart.
    return 1 / longest, 1 / gaps[gaps > 1e-12 * longest].min(initial=longest)
