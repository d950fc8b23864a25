"""The search for one receiver's decay, on the likelihood with the weights maximised out."""

from typing import NamedTuple

import numpy as np

from football_dag.models.hawkes.excitation import Receiver
from football_dag.models.hawkes.weights import maximise_weights

MAX_STEPS = 60
DECISIVE_GAIN = 25.0
"""A difference in log-likelihood that noise does not produce."""
SAMPLE_GAIN = 6 * DECISIVE_GAIN
"""A gain over a Poisson process at which the likelihood's shape stands clear of noise."""
ROUGH_EVENTS = 500


class Profile(NamedTuple):
    """The best fit at one decay, and how it changes with the logarithm of the decay."""

    log_decay: float
    log_likelihood: float
    slope: float
    curvature: float
    weights: np.ndarray
    weights_slope: np.ndarray
    exposures: np.ndarray
    information: np.ndarray


def profile(receiver: Receiver, log_decay: float, start: np.ndarray, tolerance: float) -> Profile:
    features, exposures = receiver.excite(log_decay)
    size = len(start)
    weights, weights_slope, information = start.copy(), np.empty(size), np.empty((size + 1,) * 2)
    value, slope, curvature = maximise_weights(
        features, exposures, weights, tolerance, information, weights_slope
    )
    return Profile(
        log_decay, value, slope, curvature, weights, weights_slope, exposures[0].copy(), information
    )


def climb(
    receiver: Receiver,
    log_decay: float,
    weights: np.ndarray,
    bounds: tuple[float, float],
    tolerance: float,
) -> Profile:
    """Newton's method to the nearest peak, inside a bracket that closes on it.

    Far from the peak, the weights are solved only as well as the next step needs.
    """
    low, high = bounds
    precision = 0.5
    best = profile(receiver, log_decay, weights, precision)
    for _ in range(MAX_STEPS):
        step = best.slope / max(-best.curvature, abs(best.slope), 1e-12)
        target = min(max(best.log_decay + step, low), high)
        step = target - best.log_decay
        if step * best.slope < tolerance:
            break
        needed = min(step * best.slope, precision)
        trial = profile(receiver, target, best.weights + step * best.weights_slope, needed)
        if trial.log_likelihood > best.log_likelihood:
            best, precision = trial, needed
        elif step > 0:
            high = best.log_decay + step / 2
        else:
            low = best.log_decay + step / 2
    # Newton's last step leaves about the square of the error that it started from.
    if precision**2 > tolerance:
        best = profile(receiver, best.log_decay, best.weights, tolerance)
    return best


def rough_start(
    receiver: Receiver, log_decay: float, weights: np.ndarray, bounds: tuple[float, float]
) -> tuple[float, np.ndarray]:
    """Where events are many, the first and longest steps of a climb are taken on a sample."""
    share = ROUGH_EVENTS / receiver.count
    if share < 0.2 and (sample := receiver.sampled(share)):
        peak = climb(sample, log_decay, weights, bounds, 0.25)
        return peak.log_decay, peak.weights
    return log_decay, weights


def highest_peak(
    receiver: Receiver, peak: Profile, bounds: tuple[float, float], tolerance: float
) -> Profile:
    """Look for other peaks than the one at hand.

    Where excitation is strong, a sample of the events is enough to show that there is none.
    """
    share = SAMPLE_GAIN / max(peak.log_likelihood - receiver.poisson_likelihood, SAMPLE_GAIN)
    if share < 0.5 and (sample := receiver.sampled(share)):
        same = profile(sample, peak.log_decay, peak.weights, 1.0)
        is_clear = same.log_likelihood - sample.poisson_likelihood > SAMPLE_GAIN / 2
        if is_clear and len(_peaks(sample, same, bounds, 1.0)) == 1:
            return peak
    return max(_peaks(receiver, peak, bounds, tolerance), key=lambda top: top.log_likelihood)


def _peaks(
    receiver: Receiver, peak: Profile, bounds: tuple[float, float], tolerance: float
) -> list[Profile]:
    """Walk away from a peak on both sides, and climb wherever the likelihood rises again.

    The likelihood is not concave in the decay. Weak excitation gives many narrow peaks, and gets
    short strides over the whole range; strong excitation gives broad ones, and a walk that ends
    when most of the gain over a Poisson process is gone.
    """
    low, high = bounds
    poisson, peaks = receiver.poisson_likelihood, [peak]
    for direction, limit in ((-1, low), (1, high)):
        here = peak
        while here.log_decay != limit:
            gain = max(top.log_likelihood for top in peaks) - poisson
            if 3 * (here.log_likelihood - poisson) < gain - DECISIVE_GAIN:
                break
            stride = min(max(gain / DECISIVE_GAIN, 0.4), 2.0)
            target = min(max(here.log_decay + direction * stride, low), high)
            last, here = here, profile(receiver, target, here.weights, max(gain / 50, 1e-3))
            is_rising = direction * here.slope > 0 or here.log_likelihood > last.log_likelihood
            if is_rising and here.log_likelihood > poisson + gain / 2:
                nearby = max(target - stride, low), min(target + stride, high)
                peaks.append(climb(receiver, target, here.weights, nearby, tolerance))
    return peaks
