"""Steady the rates of thinly visited cells.

Each cell gets some imagined attempts that behave as its neighbours and its mirror image on the
other wing do. Their number is the one that best predicts each fold of matches from the others.
"""

import numpy as np

from football_dag import pitch
from football_dag.models.geometry import goal_angle
from football_dag.models.logistic import fitted_chances
from football_dag.models.xt.surface import cell_centres

PRIOR_SIZES = 4.0 ** np.arange(1, 7)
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
        curve = fitted_chances(view, known_shots, known_goals)
        rates = (known_goals + sizes * curve) / (known_shots + sizes)
        likelihood += np.log(rates) @ held_goals + np.log1p(-rates) @ (held_shots - held_goals)
    size = float(PRIOR_SIZES[likelihood.argmax()])
    curve = fitted_chances(view, all_shots, all_goals)
    return (all_goals + size * curve) / (all_shots + size), size


def goal_view(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Columns: one, the log of the distance to goal, and the angle between the posts."""
    depth, offset = pitch.LENGTH - x, y - pitch.WIDTH / 2
    angle = goal_angle(depth, offset)
    return np.column_stack([np.ones_like(x), np.log1p(np.hypot(depth, offset)) - 3, angle])


def _blur(counts: np.ndarray, shape: tuple[int, int], radius: float) -> np.ndarray:
    def kernel(bins: int, metres: float) -> np.ndarray:
        position = np.arange(bins, dtype=counts.dtype) * metres / bins
        return np.exp(-0.5 * ((position[:, None] - position) / radius) ** 2).clip(TINY)

    length, width = shape
    across = kernel(width, pitch.WIDTH) @ counts.reshape(len(counts), length, width, -1)
    along = kernel(length, pitch.LENGTH) @ across.reshape(len(counts), length, -1)
    return along.reshape(counts.shape)


def shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=1, keepdims=True).clip(TINY**3)
