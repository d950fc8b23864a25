"""Does the surface foretell goals in matches that it did not see?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from football_dag.models.logistic import fitted_chances
from football_dag.models.scoring import Score, paired_score
from football_dag.models.xt.chain import LEAST_CHANCE, SHAPE, fit_counts, solve
from football_dag.models.xt.counting import FOLDS, Counts, count
from football_dag.models.xt.play import OpenPlay, open_play
from football_dag.models.xt.smoothing import goal_view, smoothed_conversion
from football_dag.models.xt.surface import Surface, cell_centres

OUTER_FOLDS = FOLDS + 1
PROTOCOL = "five folds by match: is the ball scored before it is lost?"


def score(actions: pd.DataFrame, shape: tuple[int, int] = SHAPE, seed: int = 0) -> list[Score]:
    """Log loss against simpler surfaces. `actions` need their period and team."""
    play = open_play(actions)
    x, y, match = (each[play.attempts] for each in (play.start_x, play.start_y, play.match))
    is_scored = ends_in_goal(actions, play)
    counts = count(play, shape, OUTER_FOLDS)
    by_own_ends = count(replace(play, side=None), shape, OUTER_FOLDS)
    losses: dict[str, np.ndarray] = {}
    for fold in range(OUTER_FOLDS):
        is_held, known = match % OUTER_FOLDS == fold, counts.without(fold)
        surfaces = {
            "xt": fit_counts(known).surface,
            **_fitted_to_the_outcome(known),
            "the plain chain": fit_counts(by_own_ends.without(fold), smooth=False).surface,
            "the ball is never lost": _never_lost(by_own_ends.without(fold)),
        }
        held_x, held_y, held_scored = x[is_held], y[is_held], is_scored[is_held]
        for name, surface in surfaces.items():
            chance = surface.at(held_x, held_y).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
            loss = -np.log(np.where(held_scored, chance, 1 - chance))
            losses.setdefault(name, np.zeros(len(match)))[is_held] = loss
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
    rows = play.attempts
    team = actions["team_id"].astype("category").array.codes
    is_last = ~play.is_completed[rows]
    for column in (play.match, actions["period_id"].to_numpy(), team):
        is_last |= np.diff(column[rows], append=-1) != 0
    return play.is_goal[rows][is_last][np.cumsum(is_last) - is_last]


def _fitted_to_the_outcome(counts: Counts) -> dict[str, Surface]:
    """The strongest baselines, which learn the very thing that is scored and need no chain."""
    assert counts.scored is not None
    attempts, view = counts.attempts, goal_view(*cell_centres(counts.shape))
    chances = {
        "distance and angle": fitted_chances(view, attempts.sum(axis=0), counts.scored.sum(axis=0)),
        "each cell's own rate": smoothed_conversion(attempts, counts.scored, counts.shape)[0],
    }
    return {name: Surface(each.reshape(counts.shape)) for name, each in chances.items()}


def _never_lost(counts: Counts) -> Surface:
    """The paper's version, in which transitions are shares of the completed moves."""
    outcomes = counts.outcomes.sum(axis=0, dtype=float)
    reached, shots, attempts = outcomes[:, :-2], outcomes[:, -1], outcomes.sum(axis=1).clip(1)
    transitions = reached * ((1 - shots / attempts) / reached.sum(axis=1).clip(1))[:, None]
    return solve(transitions, counts.goals.sum(axis=0) / attempts, counts.shape)
