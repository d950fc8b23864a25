"""Does the surface foretell goals in matches that it did not see?"""

from collections import defaultdict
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


def score(
    actions: pd.DataFrame | OpenPlay, shape: tuple[int, int] = SHAPE, seed: int = 0
) -> list[Score]:
    """Log loss against simpler surfaces. `actions` need their period and team."""
    play = open_play(actions)
    is_scored, match = ends_in_goal(play), play.match.take(play.attempts)
    counts = count(play, shape, OUTER_FOLDS)
    by_own_ends = count(replace(play, side=None), shape, OUTER_FOLDS)
    folds, totals = (
        match % OUTER_FOLDS,
        defaultdict[str, np.ndarray](lambda: np.zeros(play.matches)),
    )
    for fold in range(OUTER_FOLDS):
        known, by_known_ends = counts.without(fold), by_own_ends.without(fold)
        surfaces = {
            "xt": fit_counts(known).surface,
            **_fitted_to_the_outcome(known),
            "the plain chain": fit_counts(by_known_ends, smooth=False).surface,
            "the ball is never lost": _never_lost(by_known_ends),
        }
        held = np.flatnonzero(folds == fold)
        x, y = (each.take(play.attempts[held]) for each in (play.start_x, play.start_y))
        is_missed, matches = ~is_scored[held], match[held].astype(np.intp)
        for name, surface in surfaces.items():
            chance = surface.at(x, y).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
            totals[name] -= np.bincount(matches, np.log(np.abs(is_missed - chance)), play.matches)
    attempts = np.bincount(match)
    played = np.flatnonzero(attempts)
    losses = {name: total[played] / attempts[played] for name, total in totals.items()}
    own = losses.pop("xt")
    scores = (
        paired_score(
            "xt",
            PROTOCOL,
            "log_loss",
            name,
            losses=own,
            baseline_losses=loss,
            groups=played,
            weights=attempts[played],
            seed=seed,
        )
        for name, loss in losses.items()
    )
    return [replace(each, n=len(match)) for each in scores]


def ends_in_goal(play: OpenPlay) -> np.ndarray:
    """Per attempt: whether the unbroken run of completed moves that it is part of was scored."""
    assert play.side is not None
    rows = play.attempts.astype(np.intp)
    is_last = ~play.is_completed[rows]
    for column in (play.match, *play.side):
        is_last |= np.diff(column[rows], append=column.dtype.type(-1)) != 0
    ends = np.flatnonzero(is_last)
    return np.repeat(play.is_goal[rows[ends]], np.diff(ends, prepend=-1))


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
