"""The actions that expected threat is about, as arrays."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.coding import coded

MOVE_TYPES = ["pass", "cross", "dribble"]
ACTION_COLUMNS = ["match_id", "type_name", "result_name", "start_x", "start_y", "end_x", "end_y"]
# With these, one attempt can be followed to the next.
RUN_COLUMNS = ["period_id", "team_id"]


@dataclass(frozen=True)
class OpenPlay:
    """One entry per action. An attempt that is neither a shot nor completed lost the ball.

    `attempts` are their rows, in the order of play. `side` is each action's period and team,
    or None where the actions do not say.
    """

    attempts: np.ndarray
    side: tuple[np.ndarray, np.ndarray] | None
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
    from football_dag.models.xt.loops import MOVE, OTHER, SHOT, find_attempts

    places = [actions[column].to_numpy(float) for column in ACTION_COLUMNS[3:]]
    types, match = coded(actions["type_name"]), coded(actions["match_id"]).codes
    match = match.astype(np.promote_types(match.dtype, np.int16))  # one kind less to compile
    kinds = dict.fromkeys(MOVE_TYPES, MOVE) | {"shot": SHOT}
    kind_of_type = np.array([*(kinds.get(name, OTHER) for name in types.categories), OTHER])
    is_success = (actions["result_name"] == "success").to_numpy(bool, na_value=False)
    attempts, is_completed, is_shot = find_attempts(kind_of_type, types.codes, is_success, *places)
    if "action_id" in actions and not _is_in_order(match, ids := actions["action_id"].to_numpy()):
        attempts = attempts[np.lexsort((ids[attempts], match[attempts]))]
    side = None
    if set(RUN_COLUMNS) <= set(actions):
        side = actions["period_id"].to_numpy(np.int32), coded(actions["team_id"]).codes
    start_x, start_y, end_x, end_y = places
    return OpenPlay(
        attempts=attempts,
        side=side,
        match=match,
        start_x=start_x,
        start_y=start_y,
        end_x=end_x,
        end_y=end_y,
        is_completed=is_completed,
        is_shot=is_shot,
        is_goal=is_shot & is_success,
    )


def _is_in_order(match: np.ndarray, action_id: np.ndarray) -> bool:
    is_new_match = match[1:] != match[:-1]
    is_together = np.count_nonzero(is_new_match) <= match.max(initial=0)
    return bool(is_together and (is_new_match | (action_id[1:] >= action_id[:-1])).all())
