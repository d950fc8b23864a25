"""Fit the threat surface as a Markov chain over cells.

From a cell the ball is shot (with chance s, scoring with chance g), played next from some cell (T)
or lost. So xT = s g + T xT, which is one linear system. T is a share of all attempts, lost or not.

A chain forgets, and football does not: a side that has kept the ball is likelier to go on keeping
it, so the solution runs low far from goal. It is therefore calibrated on how the runs really ended.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.logistic import fitted_chances
from football_dag.models.xt.counting import Counts, count
from football_dag.models.xt.play import OpenPlay, open_play
from football_dag.models.xt.smoothing import goal_view, shares, smoothed_conversion, smoothed_shares
from football_dag.models.xt.surface import Surface, cell_centres

SHAPE = (16, 12)
MIN_GOALS = 20
CHOICE_RADII = (2.0, 2.75, 3.5, 5.0)
DESTINATION_RADII = (3.5,)
LEAST_CHANCE = 1e-4


@dataclass(frozen=True)
class Fit:
    """A surface, and how many imagined attempts, completed moves and shots smoothed each cell."""

    surface: Surface
    prior_attempts: float
    prior_moves: float
    prior_shots: float


def fit(
    actions: pd.DataFrame | OpenPlay, shape: tuple[int, int] = SHAPE, smooth: bool = True
) -> Fit:
    """Fit a surface to SPADL actions, choosing the smoothing on held-out matches."""
    return fit_counts(count(open_play(actions), shape), smooth)


def fit_counts(counts: Counts, smooth: bool = True) -> Fit:
    if (goals := int(counts.goals.sum())) < MIN_GOALS:
        raise NotEnoughData(
            f"a threat surface needs {MIN_GOALS} open-play goals, and there are {goals}; "
            "the setting xt.grid supplies a ready-made one"
        )
    outcomes, shape = counts.outcomes, counts.shape
    if smooth:
        mirror = np.arange(outcomes.shape[1]).reshape(shape)[:, ::-1].ravel()
        # Destinations are spread thin and want far more smoothing than the choice to shoot does.
        choices, prior_attempts = smoothed_shares(
            _choices(outcomes), lambda chosen: chosen[mirror], shape, CHOICE_RADII
        )
        destinations, prior_moves = smoothed_shares(
            outcomes[..., :-2], lambda reached: reached[mirror][:, mirror], shape, DESTINATION_RADII
        )
        conversion, prior_shots = smoothed_conversion(outcomes[..., -1], counts.goals, shape)
    else:
        total = outcomes.sum(axis=0, dtype=float)
        choices, destinations = shares(_choices(total)), shares(total[:, :-2])
        conversion = counts.goals.sum(axis=0) / total[:, -1].clip(1)
        prior_attempts = prior_moves = prior_shots = 0.0
    kept, _, shot = choices.T
    surface = solve(kept[:, None] * destinations, shot * conversion, shape)
    if counts.scored is not None:
        surface = _calibrated(surface, counts.attempts.sum(axis=0), counts.scored.sum(axis=0))
    return Fit(surface, prior_attempts, prior_moves, prior_shots)


def _calibrated(chain: Surface, attempts: np.ndarray, scored: np.ndarray) -> Surface:
    """A logistic regression on the chain's log odds, and on the goal's distance and angle."""
    chance = chain.values.ravel().clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    # Centred, so that the ridge on the intercept does not pull at the slope.
    log_odds = np.log(chance / (1 - chance)) + 4
    design = np.column_stack([goal_view(*cell_centres(chain.values.shape)), log_odds])
    return Surface(fitted_chances(design, attempts, scored).reshape(chain.values.shape))


def solve(transitions: np.ndarray, scoring: np.ndarray, shape: tuple[int, int]) -> Surface:
    # The trace of leakage keeps the system solvable if the ball never left some group of cells.
    threat = np.linalg.solve(np.eye(len(scoring)) * (1 + 1e-12) - transitions, scoring)
    return Surface(threat.reshape(shape))


def _choices(outcomes: np.ndarray) -> np.ndarray:
    """Outcomes as kept, lost and shot."""
    kept = outcomes[..., :-2].sum(axis=-1, keepdims=True)
    return np.concatenate([kept, outcomes[..., -2:]], axis=-1)
