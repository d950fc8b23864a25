"""Fit the threat surface as a Markov chain over cells.

From a cell the ball is shot (with chance s, scoring with chance g), moved to another cell (T) or
lost. So xT = s g + T xT, which is one linear system. T is a share of all attempts, lost ones too.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.xt.play import OpenPlay, open_play
from football_dag.models.xt.smoothing import shares, smoothed_conversion, smoothed_shares
from football_dag.models.xt.surface import BLOCK, Surface, cell_of

SHAPE = (16, 12)
FOLDS = 4
MIN_GOALS = 20
CHOICE_RADII = (2.0, 2.75, 3.5, 5.0)
DESTINATION_RADII = (3.5,)


@dataclass(frozen=True)
class Counts:
    """What followed from each cell, with the matches dealt into folds along the first axis."""

    shape: tuple[int, int]
    outcomes: np.ndarray  # [fold, cell, outcome]: reached each cell, then lost, then shot
    goals: np.ndarray  # [fold, cell]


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


def count(play: OpenPlay, shape: tuple[int, int], folds: int = FOLDS) -> Counts:
    cells = shape[0] * shape[1]
    lost, shot, scored, other = range(cells, cells + 4)
    fold_of_match = np.arange(play.matches, dtype=np.int32) % folds
    table = np.zeros((folds, cells, other + 1), np.float32)
    for first in range(0, len(play.match), BLOCK):
        rows = slice(first, first + BLOCK)
        with np.errstate(invalid="ignore"):  # Missing positions get a cell that is then ignored.
            start = cell_of(play.start_x[rows], play.start_y[rows], shape)
            end = cell_of(play.end_x[rows], play.end_y[rows], shape)
        # Sums of flags, because branching on them is several times slower.
        is_attempt, is_completed = play.is_attempt[rows], play.is_completed[rows]
        outcome = (end - lost) * is_completed + lost + play.is_shot[rows] + play.is_goal[rows]
        outcome += np.int32(other - lost) * ~is_attempt
        row = fold_of_match.take(play.match[rows]) * cells + start * is_attempt
        np.add.at(table.reshape(-1), row * (other + 1) + outcome, np.float32(1))
    table[..., shot] += table[..., scored]
    return Counts(shape, table[..., :scored], table[..., scored].astype(float))


def fit_counts(counts: Counts, smooth: bool = True) -> Fit:
    if (goals := int(counts.goals.sum())) < MIN_GOALS:
        raise NotEnoughData(
            f"a threat surface needs {MIN_GOALS} open-play goals, and there are {goals}; "
            "the setting xt.grid supplies a ready-made one"
        )
    outcomes, shape = counts.outcomes, counts.shape
    if smooth:
        mirror = np.arange(outcomes.shape[1]).reshape(shape)[:, ::-1].ravel()
        chosen, reached = _choices(outcomes), outcomes[..., :-2]
        # Destinations are spread thin and want far more smoothing than the choice to shoot does.
        choices, prior_attempts = smoothed_shares(chosen, chosen[:, mirror], shape, CHOICE_RADII)
        destinations, prior_moves = smoothed_shares(
            reached, reached.take(mirror, axis=1).take(mirror, axis=2), shape, DESTINATION_RADII
        )
        conversion, prior_shots = smoothed_conversion(outcomes[..., -1], counts.goals, shape)
    else:
        total = outcomes.sum(axis=0, dtype=float)
        choices, destinations = shares(_choices(total)), shares(total[:, :-2])
        conversion = counts.goals.sum(axis=0) / total[:, -1].clip(1)
        prior_attempts = prior_moves = prior_shots = 0.0
    completed, _, shot = choices.T
    surface = solve(completed[:, None] * destinations, shot * conversion, shape)
    return Fit(surface, prior_attempts, prior_moves, prior_shots)


def solve(transitions: np.ndarray, scoring: np.ndarray, shape: tuple[int, int]) -> Surface:
    # The trace of leakage keeps the system solvable if the ball never left some group of cells.
    threat = np.linalg.solve(np.eye(len(scoring)) * (1 + 1e-12) - transitions, scoring)
    return Surface(threat.reshape(shape))


def _choices(outcomes: np.ndarray) -> np.ndarray:
    """Outcomes as completed, lost and shot."""
    completed = outcomes[..., :-2].sum(axis=-1, keepdims=True)
    return np.concatenate([completed, outcomes[..., -2:]], axis=-1)
