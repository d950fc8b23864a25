"""The compiled loops over a season's actions.

Import this only where it is used, so that a command which fits nothing need not load numba.
"""

import numpy as np

from football_dag import pitch
from football_dag.models.compiled import compiled

OTHER, MOVE, SHOT = range(3)


@compiled
def find_attempts(
    kind_of_type: np.ndarray,
    types: np.ndarray,
    is_success: np.ndarray,
    start_x: np.ndarray,
    start_y: np.ndarray,
    end_x: np.ndarray,
    end_y: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of the attempts; and of every action, whether it is a completed move, or a shot."""
    attempts, found = np.empty(len(types) + 1, np.uint32), np.uint64(0)
    is_completed, is_shot = np.empty(len(types), np.bool_), np.empty(len(types), np.bool_)
    for row in range(len(types)):
        kind = kind_of_type[types[row]] * _is_known(start_x[row], start_y[row])
        is_move, is_shot[row] = kind == MOVE, kind == SHOT
        is_completed[row] = is_move & is_success[row] & _is_known(end_x[row], end_y[row])
        attempts[found] = row
        found += np.uint64(is_shot[row] | is_completed[row] | is_move & ~is_success[row])
    return attempts[:found], is_completed, is_shot


@compiled
def cells_of(x: np.ndarray, y: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """The cell of each point, numbered as `values.ravel()`. An unknown place counts as 0."""
    length, width = shape
    cells = np.empty(len(x), np.uint16)
    for row in range(len(x)):
        x_bin = _within(x[row] * (length / pitch.LENGTH), length - 1.0)
        y_bin = _within(y[row] * (width / pitch.WIDTH), width - 1.0)
        cells[row] = np.int32(x_bin) * np.int32(width) + np.int32(y_bin)
    return cells


@compiled
def tally(
    attempts: np.ndarray,
    fold_of_match: np.ndarray,
    match: np.ndarray,
    side: tuple[np.ndarray, np.ndarray] | None,
    start: np.ndarray,
    end: np.ndarray,
    is_completed: np.ndarray,
    is_shot: np.ndarray,
    is_goal: np.ndarray,
    outcomes: np.ndarray,
    goals: np.ndarray,
    scored: np.ndarray,
) -> None:
    """Follow each attempt to the next, or without a `side` to its own `end` cell."""
    lost, is_scored = np.uint32(outcomes.shape[1]), False
    # Backwards, so that how a run ended is known at each of its attempts.
    later = np.uint64(0)
    for index in range(len(attempts) - 1, -1, -1):
        row = np.uint64(attempts[np.uint64(index)])
        fold, cell, is_kept = fold_of_match[np.uint32(match[row])], start[row], is_completed[row]
        if side is None:
            reached = end[row]
        else:
            reached, (period, team) = start[later], side
            is_kept &= (index < len(attempts) - 1) & (match[later] == match[row])
            is_kept &= (period[later] == period[row]) & (team[later] == team[row])
        # Arithmetic, where a choice would be a branch that the processor cannot guess.
        outcome = np.uint32(is_kept * reached + (1 - is_kept) * (lost + is_shot[row]))
        outcomes[fold, cell, outcome] += 1
        is_scored = is_scored & is_kept | is_goal[row]
        if is_scored:
            goals[fold, cell] += is_goal[row]
            scored[fold, cell] += 1
        later = row


@compiled
def heights(values: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    found = np.empty(len(x))
    for row in range(len(x)):
        found[row] = _height(values, x[row], y[row]) if _is_known(x[row], y[row]) else np.nan
    return found


@compiled
def rises(
    values: np.ndarray,
    is_move: np.ndarray,
    start_x: np.ndarray,
    start_y: np.ndarray,
    end_x: np.ndarray,
    end_y: np.ndarray,
) -> np.ndarray:
    found = np.empty(len(is_move))
    for row in range(len(is_move)):
        rise = _height(values, end_x[row], end_y[row]) - _height(values, start_x[row], start_y[row])
        found[row] = rise if is_move[row] else np.nan
    return found


@compiled
def _height(values: np.ndarray, x: float, y: float) -> float:
    """Between cell centres. `values` has a spare last row and column."""
    length, width = values.shape[0] - 1, values.shape[1] - 1
    along = _within(x * (length / pitch.LENGTH) - 0.5, length - 1.0)
    across = _within(y * (width / pitch.WIDTH) - 0.5, width - 1.0)
    x_bin, y_bin = np.uint32(along), np.uint32(across)
    along, across = along - x_bin, across - y_bin
    next_x, next_y = x_bin + np.uint32(1), y_bin + np.uint32(1)
    near = values[x_bin, y_bin] + across * (values[x_bin, next_y] - values[x_bin, y_bin])
    far = values[next_x, y_bin] + across * (values[next_x, next_y] - values[next_x, y_bin])
    return near + along * (far - near)


@compiled
def _is_known(x: float, y: float) -> bool:
    return abs(x + y) < np.inf


@compiled
def _within(value: float, most: float) -> float:
    value = value if value > 0 else 0.0
    return value if value < most else most
