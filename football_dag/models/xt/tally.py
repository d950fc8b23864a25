"""The compiled loop that follows each attempt to the next."""

import numpy as np

from football_dag import pitch
from football_dag.models.compiled import compiled


@compiled
def _cell(x: float, y: float, shape: tuple[int, int]) -> int:
    length, width = shape
    x_bin = int(min(max(x * (length / pitch.LENGTH), 0), length - 1))
    return x_bin * width + int(min(max(y * (width / pitch.WIDTH), 0), width - 1))


@compiled
def tally(
    attempts: np.ndarray,
    match: np.ndarray,
    side: np.ndarray | None,
    fold_of_match: np.ndarray,
    start_x: np.ndarray,
    start_y: np.ndarray,
    end_x: np.ndarray,
    end_y: np.ndarray,
    is_completed: np.ndarray,
    is_shot: np.ndarray,
    is_goal: np.ndarray,
    shape: tuple[int, int],
    outcomes: np.ndarray,
    goals: np.ndarray,
    scored: np.ndarray,
) -> None:
    lost = shape[0] * shape[1]
    # Backwards, so that how a run ended is known at each of its attempts.
    later, reached, is_scored = -1, lost, False
    for row in attempts[::-1]:
        fold, cell = fold_of_match[match[row]], _cell(start_x[row], start_y[row], shape)
        is_kept = is_completed[row]
        if side is not None:
            is_kept &= later >= 0 and match[later] == match[row] and side[later] == side[row]
        elif is_kept:
            reached = _cell(end_x[row], end_y[row], shape)
        is_scored = is_scored if is_kept else is_goal[row]
        outcomes[fold, cell, reached if is_kept else lost + is_shot[row]] += 1
        goals[fold, cell] += is_goal[row]
        scored[fold, cell] += is_scored
        later, reached = row, cell
