"""Steady the rates of thinly visited cells.

Each cell gets some imagined attempts that behave as its neighbours and its mirror image on the
other wing do. Their number is the one that best predicts each fold of matches from the others.
"""

import numpy as np

from football_dag.models.xt.surface import PITCH_LENGTH, PITCH_WIDTH, cell_centres

PRIOR_SIZES = 4.0 ** np.arange(1, 7)
HALF_GOAL_WIDTH = 3.66
TINY = 1e-9


def smoothed_shares(
    counts: np.ndarray, mirrored: np.ndarray, shape: tuple[int, int], radii: tuple[float, ...]
) -> tuple[np.ndarray, float]:
    """Each cell's shares of `counts[fold, cell, outcome]`, and the size of their prior.

    `mirrored` are the counts with the wings swapped, and `radii` the neighbourhoods to try.
    """
    total, sizes = counts.sum(axis=0), PRIOR_SIZES[:, None]
    likelihood, priors = np.zeros((len(radii), len(PRIOR_SIZES))), []
    for radius, row in zip(radii, likelihood, strict=True):
        nearby = _blur(counts + mirrored, shape, radius)
        all_nearby = nearby.sum(axis=0)
        priors.append(shares(all_nearby))
        for held_out, held_out_nearby in zip(counts, nearby, strict=True):
            seen = np.flatnonzero(held_out > 0)
            known = total - held_out
            prior = shares(all_nearby - held_out_nearby).take(seen).clip(TINY)
            row += np.log(known.take(seen) + sizes * prior) @ held_out.take(seen)
            row -= np.log(known.sum(axis=1) + sizes) @ held_out.sum(axis=1)
    best_radius, best_size = np.unravel_index(likelihood.argmax(), likelihood.shape)
    size = float(PRIOR_SIZES[best_size])
    return shares(total.astype(float) + size * priors[best_radius]), size


def smoothed_conversion(
    shots: np.ndarray, goals: np.ndarray, shape: tuple[int, int]
) -> tuple[np.ndarray, float]:
    """Each cell's goals per shot, drawn towards a curve in the goal's distance and angle."""
    all_shots, all_goals = shots.sum(axis=0), goals.sum(axis=0)
    view = goal_view(*cell_centres(shape))
    sizes = PRIOR_SIZES[:, None]
    likelihood = np.zeros(len(PRIOR_SIZES))
    for held_shots, held_goals in zip(shots, goals, strict=True):
        known_shots, known_goals = all_shots - held_shots, all_goals - held_goals
        curve = logistic(view @ fit_logistic(view, known_shots, known_goals))
        rates = (known_goals + sizes * curve) / (known_shots + sizes)
        likelihood += np.log(rates) @ held_goals + np.log1p(-rates) @ (held_shots - held_goals)
    size = float(PRIOR_SIZES[likelihood.argmax()])
    curve = logistic(view @ fit_logistic(view, all_shots, all_goals))
    return (all_goals + size * curve) / (all_shots + size), size


def goal_view(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Columns: one, the log of the distance to goal, and the angle between the posts."""
    depth, offset = PITCH_LENGTH - x, y - PITCH_WIDTH / 2
    angle = np.arctan2(offset + HALF_GOAL_WIDTH, depth) - np.arctan2(
        offset - HALF_GOAL_WIDTH, depth
    )
    return np.column_stack([np.ones_like(x), np.log1p(np.hypot(depth, offset)) - 3, angle])


def fit_logistic(features: np.ndarray, trials: np.ndarray, successes: np.ndarray) -> np.ndarray:
    """Ridge logistic weights by Newton's method: a library's call alone outlasts a whole fit."""
    ridge = 0.1
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chance = logistic(features @ weights)
        curvature = (features.T * (trials * chance * (1 - chance))) @ features
        slope = features.T @ (successes - trials * chance) - ridge * weights
        step = np.linalg.solve(curvature + ridge * np.eye(len(weights)), slope)
        weights += step
        if np.abs(step).max() < 1e-3:
            break
    return weights


def logistic(score: np.ndarray) -> np.ndarray:
    return (1 / (1 + np.exp(-score))).clip(TINY, 1 - TINY)


def _blur(counts: np.ndarray, shape: tuple[int, int], radius: float) -> np.ndarray:
    def kernel(bins: int, metres: float) -> np.ndarray:
        position = np.arange(bins, dtype=counts.dtype) * metres / bins
        return np.exp(-0.5 * ((position[:, None] - position) / radius) ** 2).clip(TINY)

    length, width = shape
    across = kernel(width, PITCH_WIDTH) @ counts.reshape(len(counts), length, width, -1)
    along = kernel(length, PITCH_LENGTH) @ across.reshape(len(counts), length, -1)
    return along.reshape(counts.shape)


def shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=1, keepdims=True).clip(TINY**3)
