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
    from football_dag.models.xt.loops import cells_of, tally

    cells = shape[0] * shape[1]
    outcomes = np.zeros((folds, cells, cells + 2), np.float32)
    goals, scored = np.zeros((2, folds, cells))
    fold_of_match = np.arange(play.matches, dtype=np.uint32) % folds
    start = cells_of(play.start_x, play.start_y, shape)
    end = cells_of(play.end_x, play.end_y, shape) if play.side is None else start
    order = play.attempts, fold_of_match, play.match, play.side
    results = play.is_completed, play.is_shot, play.is_goal
    tally(*order, start, end, *results, outcomes, goals, scored)
    return Counts(shape, outcomes, goals, None if play.side is None else scored)
