"""Values that are each allowed, and together show the wrong scale or the wrong clock.

Each match is judged alone, as one may come from another export than its neighbours.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from football_dag.pitch import LENGTH, WIDTH
from football_dag.sources.tables.sheet import Sheet

ON_THE_PITCH = (
    f"Give metres on a {LENGTH:g} by {WIDTH:g} pitch, with the acting team always attacking "
    f"towards x = {LENGTH:g}"
)
ON_ONE_CLOCK = "Give minutes since kick-off, so that the second half begins at 45"
FEWEST_SHOTS_TO_JUDGE = 12
# Real seasons have under 1% of their shots in the shooter's own half.
MOST_SHOTS_FROM_OWN_HALF = 0.25
# Shots scatter about 9 m to either side of the goal, which a 0 to 100 scale puts at y = 50.
SHOT_SPREAD = 9
MOST_STANDARD_ERRORS = 4.5
PENALTY_SPOT_IN_PERCENT = (88.5, 50)
PERIOD_STARTS = {2: 45, 3: 90, 4: 105}


def check_plausible(sheets: Mapping[str, Sheet]) -> None:
    if shots := sheets.get("shots"):
        rows = shots.rows[shots.rows.outcome != "own_goal"]
        _check_scale(shots, rows.assign(is_penalty=rows.situation == "penalty"))
        if appearances := sheets.get("appearances"):
            _check_running_clock(shots, appearances)
    if actions := sheets.get("actions"):
        rows = actions.rows.rename(columns={"start_x": "x", "start_y": "y"})
        rows = rows[rows.type_name.str.startswith("shot") & (rows.result_name != "owngoal")]
        _check_scale(actions, rows.assign(is_penalty=rows.type_name == "shot_penalty"))
        _check_period_clock(actions)


def _check_scale(sheet: Sheet, shots: pd.DataFrame) -> None:
    shots = shots.assign(in_own_half=shots.x < LENGTH / 2).dropna(subset=["x", "y"])
    by_match = shots.groupby("match_id")
    count = by_match.x.transform("size")
    # A match with few shots is judged with the rest of its file.
    share = by_match.in_own_half.transform("mean").where(
        count >= FEWEST_SHOTS_TO_JUDGE,
        shots.in_own_half.mean() if len(shots) >= FEWEST_SHOTS_TO_JUDGE else 0,
    )
    located = Sheet(sheet.name, shots.assign(share=share, mean_y=by_match.y.transform("mean")))
    located.refuse(
        shots.in_own_half & (share > MOST_SHOTS_FROM_OWN_HALF),
        lambda row: f"{row.share:.0%} of the shots are from the team's own half. {ON_THE_PITCH}",
    )
    spot_x, spot_y = PENALTY_SPOT_IN_PERCENT
    located.refuse(
        shots.is_penalty & (np.hypot(shots.x - spot_x, shots.y - spot_y) < 3),
        lambda row: (
            f"a penalty at x {row.x:g}, y {row.y:g} is on a scale of 0 to 100. {ON_THE_PITCH}"
        ),
    )
    allowed = np.maximum(MOST_STANDARD_ERRORS * SHOT_SPREAD / np.sqrt(count), 8)
    located.refuse(
        located.rows.mean_y - WIDTH / 2 > allowed,
        lambda row: (
            f"the shots of match {row.match_id} centre on y = {row.mean_y:.0f}, as on a scale of "
            f"0 to 100, and the goal is at y = {WIDTH / 2:g}. {ON_THE_PITCH}"
        ),
    )


def _check_running_clock(sheet: Sheet, appearances: Sheet) -> None:
    shots = sheet.rows
    ends = appearances.rows.groupby("match_id").minute_off.max()
    full_time = shots.match_id.map(ends).astype(float)
    # Young players have shorter halves, and a whole minute may be rounded either way.
    start = shots.period.map(PERIOD_STARTS).astype(float) * np.minimum(full_time / 95, 1) - 2
    sheet.refuse(
        shots.minute < start,
        lambda row: f"minute {row.minute:g} is before period {row.period} begins. {ON_ONE_CLOCK}",
    )
    minutes = shots.minute.groupby(shots.match_id)
    sheet.refuse(
        shots.period.isna()
        & (full_time >= 90)
        & (minutes.transform("size") >= 16)
        & (minutes.transform("max") <= 50),
        lambda row: f"match {row.match_id} has no shot after minute 50. {ON_ONE_CLOCK}",
    )


def _check_period_clock(sheet: Sheet) -> None:
    actions = sheet.rows
    first = actions.groupby(["match_id", "period_id"]).time_seconds.transform("min")
    sheet.refuse(
        actions.period_id.between(2, 4) & (first >= 45 * 60),
        lambda row: (
            f"period {row.period_id} of match {row.match_id} starts at {row.time_seconds:g} "
            "seconds. time_seconds must restart from 0 in each period"
        ),
    )
