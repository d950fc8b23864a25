"""Steady the rates of thinly visited cells.

Each cell gets some imagined attempts that behave as its surroundings do. Their number is the one
that best predicts each fold of matches from the others. Busy cells hardly notice them.
"""

import numpy as np

from football_dag.models.xt.surface import PITCH_LENGTH, PITCH_WIDTH, cell_centres

PRIOR_SIZES = 4.0 ** np.arange(1, 7)
NEIGHBOURHOOD_METRES = 3.5
HALF_GOAL_WIDTH = 3.66
TINY = 1e-9


def outcome_shares(
    outcomes: np.ndarray, shape: tuple[int, int], smooth: bool
) -> tuple[np.ndarray, float]:
    """Each cell's shares of [reaching each cell, lost, shot], and the size of their prior."""
    total = outcomes.sum(axis=0)
    if not smooth:
        return _shares(total), 0.0
    nearby = _surroundings(outcomes, shape)
    all_nearby = nearby.sum(axis=0)
    likelihood = np.zeros(len(PRIOR_SIZES))
    for held_out, held_out_nearby in zip(outcomes, nearby, strict=True):
        seen = np.flatnonzero(held_out > 0)
        known = total - held_out
        prior = _shares(all_nearby - held_out_nearby).take(seen).clip(TINY)
        sizes = PRIOR_SIZES[:, None]
        likelihood += np.log(known.take(seen) + sizes * prior) @ held_out.take(seen)
        likelihood -= np.log(known.sum(axis=1) + sizes) @ held_out.sum(axis=1)
    size = float(PRIOR_SIZES[likelihood.argmax()])
    return _shares(total + size * _shares(all_nearby)), size


def conversion_rates(
    shots: np.ndarray, goals: np.ndarray, shape: tuple[int, int], smooth: bool
) -> tuple[np.ndarray, float]:
    """Each cell's goals per shot, drawn towards a curve in the goal's distance and angle."""
    all_shots, all_goals = shots.sum(axis=0), goals.sum(axis=0)
    if not smooth:
        return all_goals / all_shots.clip(1), 0.0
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


def _surroundings(outcomes: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """The counts of each cell's neighbours and of its mirror image on the other wing."""
    length, width = shape
    cells = length * width
    mirror = np.arange(cells).reshape(shape)[:, ::-1].ravel()
    both_wings = outcomes + outcomes[:, mirror][:, :, np.r_[mirror, cells, cells + 1]]
    along, across = _blur(length, PITCH_LENGTH), _blur(width, PITCH_WIDTH)
    blurred = across @ both_wings.reshape(len(outcomes), length, width, -1)
    return (along @ blurred.reshape(len(outcomes), length, -1)).reshape(outcomes.shape)


def _blur(bins: int, metres: float) -> np.ndarray:
    position = np.arange(bins) * metres / bins
    return np.exp(-0.5 * ((position[:, None] - position) / NEIGHBOURHOOD_METRES) ** 2).clip(TINY)


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=1, keepdims=True).clip(TINY**3)
