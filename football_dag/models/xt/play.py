"""The actions that expected threat is about, as arrays."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

MOVE_TYPES = ["pass", "cross", "dribble"]
ACTION_COLUMNS = ["match_id", "type_name", "result_name", "start_x", "start_y", "end_x", "end_y"]
# With these, one attempt can be followed to the next.
RUN_COLUMNS = ["period_id", "team_id"]


@dataclass(frozen=True)
class OpenPlay:
    """One entry per action. An attempt that is neither a shot nor completed lost the ball.

    `attempts` are their rows, in the order of play. `side` tells a match's teams and periods apart,
    and is None where the actions do not say.
    """

    attempts: np.ndarray
    side: np.ndarray | None
    match: np.ndarray
    start_x: np.ndarray
    start_y: np.ndarray
    end_x: np.ndarray
    end_y: np.ndarray
    is_completed: np.ndarray
    is_shot: np.ndarray
    is_goal: np.ndarray

    @property
    def matches(self) -> int:
        return int(self.match.max(initial=-1)) + 1


def open_play(actions: "pd.DataFrame | OpenPlay") -> OpenPlay:
    """Mark the open-play passes, crosses, carries and shots among SPADL actions.

    A completed move with no end says nothing of where the ball went, so it is no attempt at all.
    """
    if isinstance(actions, OpenPlay):
        return actions
    start_x, start_y, end_x, end_y = (
        actions[column].to_numpy(float, na_value=np.nan) for column in ACTION_COLUMNS[3:]
    )
    types = actions["type_name"].astype("category").array
    has_start = np.isfinite(start_x) & np.isfinite(start_y)
    is_move = _is_one_of(types, MOVE_TYPES) & has_start
    is_shot = _is_one_of(types, ["shot"]) & has_start
    is_success = (actions["result_name"] == "success").to_numpy(bool, na_value=False)
    is_completed = is_move & is_success & np.isfinite(end_x) & np.isfinite(end_y)
    match = actions["match_id"].astype("category").array.codes
    attempts = np.flatnonzero(is_shot | is_completed | (is_move & ~is_success))
    if "action_id" in actions and not _is_in_order(match, ids := actions["action_id"].to_numpy()):
        attempts = attempts[np.lexsort((ids[attempts], match[attempts]))]
    return OpenPlay(
        attempts=attempts,
        side=_sides(actions) if set(RUN_COLUMNS) <= set(actions) else None,
        match=match,
        start_x=start_x,
        start_y=start_y,
        end_x=end_x,
        end_y=end_y,
        is_completed=is_completed,
        is_shot=is_shot,
        is_goal=is_shot & is_success,
    )


def _sides(actions: pd.DataFrame) -> np.ndarray:
    team = actions["team_id"].astype("category").array
    return actions["period_id"].to_numpy(np.int32) * np.int32(len(team.categories) + 1) + team.codes


def _is_in_order(match: np.ndarray, action_id: np.ndarray) -> bool:
    is_new_match = match[1:] != match[:-1]
    is_together = np.count_nonzero(is_new_match) <= match.max(initial=0)
    return bool(is_together and (is_new_match | (action_id[1:] >= action_id[:-1])).all())


def _is_one_of(values: pd.Categorical, wanted: list[str]) -> np.ndarray:
    """Like `isin`, without hashing every row."""
    found = np.zeros(len(values), bool)
    for code in np.flatnonzero(values.categories.isin(wanted)).tolist():
        found |= values.codes == code
    return found
