"""Steady the rates of thinly visited cells.

Each cell gets some imagined attempts that behave as its neighbours and its mirror image on the
other wing do. Their number is the one that best predicts each fold of matches from the others.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from football_dag import pitch
from football_dag.models.geometry import goal_angle
from football_dag.models.logistic import fitted_chances
from football_dag.models.xt.surface import cell_centres

PRIOR_SIZES = 4.0 ** np.arange(1, 7)
TINY = 1e-9


def smoothed_shares(
    counts: np.ndarray,
    mirror: Callable[[np.ndarray], np.ndarray],
    shape: tuple[int, int],
    radii: tuple[float, ...],
) -> tuple[np.ndarray, float]:
    """Each cell's shares of `counts[fold, cell, outcome]`, and the size of their prior.

    `mirror` swaps the wings in one fold's counts, and `radii` are the neighbourhoods to try.
    """
    total, sizes = counts.sum(axis=0), PRIOR_SIZES[:, None].astype(counts.dtype)
    likelihood = np.zeros((len(radii), len(PRIOR_SIZES)))
    # A fold at a time, as the arrays then stay in the processor's cache.
    nearby = [_blur(own + mirror(own), shape, radii) for own in counts]
    all_nearby = sum(nearby[1:], nearby[0])
    for held_out, held_out_nearby in zip(counts, nearby, strict=True):
        seen, known = np.flatnonzero(held_out > 0), total - held_out
        priors = shares(all_nearby - held_out_nearby).reshape(len(radii), 1, -1).take(seen, axis=2)
        chances = np.log(known.take(seen) + sizes * priors.clip(TINY))
        likelihood += chances @ held_out.take(seen).astype(float)
        likelihood -= np.log(known.sum(axis=1, dtype=float) + sizes) @ held_out.sum(axis=1)
    best_radius, best_size = np.unravel_index(likelihood.argmax(), likelihood.shape)
    size = float(PRIOR_SIZES[best_size])
    return shares(total.astype(float) + size * shares(all_nearby[best_radius])), size


def smoothed_conversion(
    shots: np.ndarray, goals: np.ndarray, shape: tuple[int, int]
) -> tuple[np.ndarray, float]:
    """Each cell's goals per shot, drawn towards a curve in the goal's distance and angle."""
    # Without each fold in turn, and last with them all.
    known_shots, known_goals = (
        each.sum(axis=0) - np.pad(each, [(0, 1), (0, 0)]) for each in (shots, goals)
    )
    curves = fitted_chances(goal_view(*cell_centres(shape)), known_shots, known_goals)
    sizes = PRIOR_SIZES[:, None, None]
    rates = (known_goals + sizes * curves) / (known_shots + sizes)
    likelihood = np.log(rates[:, :-1]) * goals + np.log1p(-rates[:, :-1]) * (shots - goals)
    best = likelihood.sum(axis=(1, 2)).argmax()
    return rates[best, -1], float(PRIOR_SIZES[best])


def goal_view(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Columns: one, the log of the distance to goal, and the angle between the posts."""
    depth, offset = pitch.LENGTH - x, y - pitch.WIDTH / 2
    angle = goal_angle(depth, offset)
    return np.column_stack([np.ones_like(x), np.log1p(np.hypot(depth, offset)) - 3, angle])


def _blur(counts: np.ndarray, shape: tuple[int, int], radii: tuple[float, ...]) -> np.ndarray:
    """[radius, cell, outcome]"""
    length, width = shape
    across = _kernels(width, pitch.WIDTH, radii)[:, None] @ counts.reshape(length, width, -1)
    along = _kernels(length, pitch.LENGTH, radii) @ across.reshape(len(radii), length, -1)
    return along.reshape(len(radii), *counts.shape)


@cache
def _kernels(bins: int, metres: float, radii: tuple[float, ...]) -> np.ndarray:
    position = np.arange(bins, dtype=np.float32) * metres / bins
    apart = position[:, None] - position
    return np.exp([-0.5 * (apart / radius) ** 2 for radius in radii]).clip(TINY)


def shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=-1, keepdims=True).clip(TINY**3)
