"""Penalised logistic regression by Newton's method, for expected goals and expected threat.

A library's call alone outlasts a whole fit here, and expected goals need the quadratic itself.
"""

from collections.abc import Callable

import numpy as np

MAX_ITERATIONS, TOLERANCE = 50, 1e-3
MOST_LOG_ODDS = 20


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds.clip(-MOST_LOG_ODDS, MOST_LOG_ODDS)))


def quadratic(
    design: np.ndarray, successes: np.ndarray, near: np.ndarray, trials: np.ndarray | int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """The information and score of the log-likelihood `score . b - b' information b / 2` there.

    The work is done in the design's precision; the small results are in double.
    """
    chance = logistic(near.astype(design.dtype) @ design.T)
    scaled = design * np.sqrt(trials * chance * (1 - chance))[..., None]
    information = (scaled.mT @ scaled).astype(float)
    pull = (information @ near[..., None])[..., 0]
    return information, pull + (successes - trials * chance) @ design


def newton(peak_near: Callable[[np.ndarray], np.ndarray], start: np.ndarray) -> np.ndarray:
    """Climb from `start`, given the peak of the penalised quadratic near any coefficients."""
    coefficients = start
    for _ in range(MAX_ITERATIONS):
        step = peak_near(coefficients) - coefficients
        size = np.abs(step).max()
        # A long step can overshoot to chances of 0 or 1, from which there is no way back.
        coefficients = coefficients + step / max(size / 2, 1)
        if size < TOLERANCE:
            return coefficients
    raise ArithmeticError("The logistic regression did not converge.")


def fitted_chances(
    design: np.ndarray, trials: np.ndarray, successes: np.ndarray, ridge: float = 0.1
) -> np.ndarray:
    """Each row's chance by a ridge regression on a few columns.

    Counts with a further, first axis are several regressions on one design.
    """
    size = design.shape[1]

    def peak_near(near: np.ndarray) -> np.ndarray:
        information, score = quadratic(design, successes, near, trials)
        return np.linalg.solve(information + ridge * np.eye(size), score[..., None])[..., 0]

    return logistic(newton(peak_near, np.zeros((*trials.shape[:-1], size))) @ design.T)
