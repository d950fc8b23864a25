"""What became of each attempt, counted by the cell that it was made from."""

from dataclasses import dataclass

import numpy as np

from football_dag.models.xt.play import OpenPlay

FOLDS = 4


@dataclass(frozen=True)
class Counts:
    """What followed from each cell, with the matches dealt into folds along the first axis."""

    shape: tuple[int, int]
    outcomes: np.ndarray  # [fold, cell, outcome]: reached each cell, then lost, then shot
    goals: np.ndarray  # [fold, cell]
    scored: np.ndarray | None  # [fold, cell]: attempts whose run ended in a goal, if runs are known

    @property
    def attempts(self) -> np.ndarray:
        return self.outcomes.sum(axis=2, dtype=float)

    def without(self, fold: int) -> "Counts":
        others = np.arange(len(self.goals)) != fold
        scored = None if self.scored is None else self.scored[others]
        return Counts(self.shape, self.outcomes[others], self.goals[others], scored)


def count(play: OpenPlay, shape: tuple[int, int], folds: int = FOLDS) -> Counts:
    """A completed move leads to the team's next attempt, or is a loss if the opponents make it.

    Duels, tackles and loose touches fall between attempts, and both move the ball and lose it.
    Where the actions name no team, a move leads to its own end.
    """
    # Here, so that a command which only reads a surface need not load numba.
    from football_dag.models.xt.tally import tally

    cells = shape[0] * shape[1]
    outcomes = np.zeros((folds, cells, cells + 2), np.float32)
    goals, scored = np.zeros((2, folds, cells))
    fold_of_match = np.arange(play.matches) % folds
    places = play.start_x, play.start_y, play.end_x, play.end_y
    results = play.is_completed, play.is_shot, play.is_goal
    order = play.attempts, play.match, play.side, fold_of_match
    tally(*order, *places, *results, shape, outcomes, goals, scored)
    return Counts(shape, outcomes, goals, None if play.side is None else scored)
