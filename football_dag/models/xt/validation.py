"""Does the surface foretell goals in matches that it did not see?"""

import numpy as np
import pandas as pd

from football_dag.models.logistic import fitted_chances
from football_dag.models.scoring import Score, paired_score
from football_dag.models.xt.chain import FOLDS, SHAPE, Counts, count, fit_counts, solve
from football_dag.models.xt.play import OpenPlay, open_play
from football_dag.models.xt.smoothing import goal_view
from football_dag.models.xt.surface import Surface, cell_centres, cell_of

OUTER_FOLDS = FOLDS + 1
PROTOCOL = "five folds by match: is the ball scored before it is lost?"
LEAST_CHANCE = 1e-4


def score(actions: pd.DataFrame, shape: tuple[int, int] = SHAPE, seed: int = 0) -> list[Score]:
    """Log loss against three simpler surfaces. `actions` must be in the order of play."""
    play = open_play(actions)
    rows = np.flatnonzero(play.is_attempt)
    x, y, match = play.start_x[rows], play.start_y[rows], play.match[rows]
    is_scored = ends_in_goal(actions, play)
    counts, cell = count(play, shape, OUTER_FOLDS), cell_of(x, y, shape)
    losses: dict[str, np.ndarray] = {}
    for fold in range(OUTER_FOLDS):
        is_held = match % OUTER_FOLDS == fold
        others = np.arange(OUTER_FOLDS) != fold
        known = Counts(shape, counts.outcomes[others], counts.goals[others])
        surfaces = {
            "xt": fit_counts(known).surface,
            "distance and angle": _curve(cell[~is_held], is_scored[~is_held], shape),
            "no smoothing": fit_counts(known, smooth=False).surface,
            "the ball is never lost": _never_lost(known),
        }
        held_x, held_y, held_scored = x[is_held], y[is_held], is_scored[is_held]
        for name, surface in surfaces.items():
            chance = surface.at(held_x, held_y).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
            loss = -np.log(np.where(held_scored, chance, 1 - chance))
            losses.setdefault(name, np.zeros(len(rows)))[is_held] = loss
    own = losses.pop("xt")
    return [
        paired_score(
            "xt",
            PROTOCOL,
            "log_loss",
            name,
            losses=own,
            baseline_losses=loss,
            groups=match,
            seed=seed,
        )
        for name, loss in losses.items()
    ]


def ends_in_goal(actions: pd.DataFrame, play: OpenPlay) -> np.ndarray:
    """Per attempt: whether the unbroken run of completed moves that it is part of was scored."""
    rows = np.flatnonzero(play.is_attempt)
    team = actions["team_id"].astype("category").array.codes
    is_last = ~play.is_completed[rows]
    for column in (play.match, actions["period_id"].to_numpy(), team):
        is_last |= np.diff(column[rows], append=-1) != 0
    return play.is_goal[rows][is_last][np.cumsum(is_last) - is_last]


def _curve(cell: np.ndarray, is_scored: np.ndarray, shape: tuple[int, int]) -> Surface:
    view = goal_view(*cell_centres(shape))
    trials = np.bincount(cell, minlength=len(view))
    chances = fitted_chances(view, trials, np.bincount(cell[is_scored], minlength=len(view)))
    return Surface(chances.reshape(shape))


def _never_lost(counts: Counts) -> Surface:
    """The paper's version, in which transitions are shares of the completed moves."""
    outcomes = counts.outcomes.sum(axis=0, dtype=float)
    reached, shots, attempts = outcomes[:, :-2], outcomes[:, -1], outcomes.sum(axis=1).clip(1)
    transitions = reached * ((1 - shots / attempts) / reached.sum(axis=1).clip(1))[:, None]
    return solve(transitions, counts.goals.sum(axis=0) / attempts, counts.shape)
