"""Actions as arrays, and what followed each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.coding import changes
from football_dag.pitch import LENGTH

HORIZON = 10
"""Actions, the one that is valued included."""

ACTION_COLUMNS = [
    *("match_id", "period_id", "time_seconds", "team_id"),
    *("type_name", "result_name", "bodypart_name", "pass_style"),
    *("start_x", "start_y", "end_x", "end_y"),
]
SHOTS = ("shot", "shot_freekick", "shot_penalty")
RESTART_PASSES = (
    *("throw_in", "goalkick", "corner_crossed", "corner_short"),
    *("freekick_crossed", "freekick_short"),
)
RESTARTS = (*RESTART_PASSES, "shot_freekick", "shot_penalty")
TYPES = (
    *("pass", "cross", "dribble", "take_on", "shot", *RESTARTS),
    *("tackle", "interception", "clearance", "bad_touch", "foul"),
    *("keeper_save", "keeper_claim", "keeper_punch", "keeper_pick_up"),
)
BODY_PARTS = ("head", "head/other", "other")
STYLES = ("through", "high")


@dataclass(frozen=True)
class Play:
    """One entry per action, in the order of play. Codes count from 1, and 0 is any other word."""

    match: np.ndarray
    spell: np.ndarray
    """Shared by the actions of a period up to and including a goal."""
    period: np.ndarray
    team: np.ndarray
    seconds: np.ndarray
    type: np.ndarray
    body_part: np.ndarray
    style: np.ndarray
    is_success: np.ndarray
    """Never true of a shot, whose result is hidden."""
    is_goal: np.ndarray
    is_own_goal: np.ndarray
    start_x: np.ndarray
    start_y: np.ndarray
    end_x: np.ndarray
    end_y: np.ndarray
    """The start, for a shot and where the provider does not know the end."""
    xg: np.ndarray

    @classmethod
    def of(cls, actions: pd.DataFrame) -> "Play":
        """From SPADL actions in the order of play, with `xg` for the shots."""
        result = _codes(actions["result_name"], ("success", "owngoal"))
        is_shot = _codes(actions["type_name"], SHOTS) > 0
        is_goal, is_own_goal = is_shot & (result == 1), result == 2
        is_new_match = changes(actions["match_id"].astype("category").array.codes)
        is_new_period = is_new_match | changes(actions["period_id"].to_numpy())
        start_x, start_y, end_x, end_y, seconds, xg = (
            actions[column].to_numpy(np.float32, na_value=np.nan)
            for column in (*ACTION_COLUMNS[-4:], "time_seconds", "xg")
        )
        start_x, start_y = np.nan_to_num(start_x, nan=LENGTH / 2), np.nan_to_num(start_y)
        stays = is_shot | np.isnan(end_x + end_y)
        return cls(
            match=is_new_match.cumsum(dtype=np.int32) - 1,
            spell=(is_new_period | np.roll(is_goal | is_own_goal, 1)).cumsum(dtype=np.int32),
            period=actions["period_id"].to_numpy(),
            team=actions["team_id"].astype("category").array.codes,
            seconds=seconds,
            type=_codes(actions["type_name"], TYPES),
            body_part=_codes(actions["bodypart_name"], BODY_PARTS),
            style=_codes(actions["pass_style"], STYLES),
            is_success=(result == 1) & ~is_shot,
            is_goal=is_goal,
            is_own_goal=is_own_goal,
            start_x=start_x,
            start_y=start_y,
            end_x=np.where(stays, start_x, end_x),
            end_y=np.where(stays, start_y, end_y),
            xg=np.nan_to_num(xg),
        )

    def is_any(self, *types: str) -> np.ndarray:
        return np.isin(("", *TYPES), types).take(self.type)

    def following(self, amounts: np.ndarray) -> np.ndarray:
        """Two rows: the amounts of the acting team and of the other, over the later actions.

        They reach to the horizon, and never past a goal or the end of a period.
        """
        totals = np.zeros((2, len(amounts)))
        sources = np.flatnonzero(amounts != 0)
        for back in range(1, HORIZON):
            later = sources[sources >= back]
            later = later[self.spell[later - back] == self.spell[later]]
            is_against = self.team[later - back] != self.team[later]
            totals[is_against.astype(int), later - back] += amounts[later]
        return totals


def latest(is_marked: np.ndarray) -> np.ndarray:
    """For each action, the last marked one up to and including it."""
    return np.maximum.accumulate(np.arange(len(is_marked), dtype=np.int32) * is_marked)


def _codes(column: pd.Series, words: tuple[str, ...]) -> np.ndarray:
    values = column.astype("category").array
    places = pd.Index(words).get_indexer(values.categories) + 1
    return np.append(places, 0).astype(np.uint8).take(values.codes)
