"""What expected goals may know: an allow-list of facts from before the ball was struck.

A frame of shots needs x, y and body_part. Any other column named here is used where it is present
and not null, and a column that is not named here is never read.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from football_dag import pitch
from football_dag.models.geometry import goal_angle
from football_dag.models.xg import hexagons

GOAL_X, GOAL_Y = pitch.LENGTH, pitch.WIDTH / 2
# A shot with no recorded place is put where chances are about average.
USUAL_X = 90.0

CATEGORIES = {
    "situation": ("open_play", "corner", "set_piece", "free_kick"),
    "last_action": (
        *("pass", "cross", "through_ball", "high_pass", "carry"),
        *("take_on", "rebound", "recovery", "none", "other"),
    ),
    "venue": ("home", "away"),
    "technique": ("volley", "half_volley", "lob", "overhead_kick", "diving_header", "backheel"),
    "supply": (
        *("pass", "through", "high", "cross", "head_pass", "set_piece", "take_on", "shot"),
        *("own_failure", "own_recovery", "opponent_save", "opponent_error", "opponent_other"),
    ),
}
FLAGS = (
    *("is_other_body_part", "is_weak_foot", "is_inside_foot", "is_counter_attack"),
    *("is_first_time", "is_under_pressure", "is_one_on_one", "is_open_goal", "is_aerial"),
)
# Each is a straight line between its knots, and flat beyond them.
CURVES = {
    "distance": (2, 5, 8, 11, 14, 18, 23, 30, 45),
    "lead": (-2, 0, 2),
    "minute": (0, 45, 95),
    "supply_seconds": (0, 1, 2, 3, 5, 10),
    "supply_depth": (0, 5, 12, 20, 35, 60),
    "supply_across": (-10, 0, 5, 12, 30),
    "supply_length": (0, 6, 12, 25, 45),
    "carry_metres": (0, 3, 8, 20),
    "metres_gained_5s": (-5, 5, 20, 45),
    "metres_gained_15s": (0, 20, 50, 90),
    "possession_seconds": (0, 3, 8, 20, 60),
    "seconds_since_restart": (0, 4, 10, 30),
    "seconds_since_shot": (0, 3, 8, 20),
    "keeper_distance": (1, 3, 6, 12, 25),
    "keeper_depth": (0, 2, 5, 12),
    "nearest_defender": (0.5, 1.5, 3, 6),
    "defenders_ahead": (0, 1, 3, 7),
}
# Shares of the goal mouth, which scale a chance: their logarithms enter almost unpenalised.
SHARES = ("share_past_defenders", "share_past_keeper")
SMALLEST_SHARE = 0.05

ALLOWED = ("x", "y", "body_part", *CATEGORIES, *FLAGS, *CURVES, *SHARES)


def build_features(shots: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The terms (name and penalty group), always the same, and each shot's values (row) of them."""
    groups, names, values = zip(*_columns(shots.reindex(columns=ALLOWED)), strict=True)
    return pd.DataFrame({"term": names, "group": groups}), np.array(values, np.float32).T


def _columns(shots: pd.DataFrame) -> Iterator[tuple[str, str, np.ndarray]]:
    def numbers(name: str) -> np.ndarray:
        return shots[name].to_numpy(float, na_value=np.nan)

    x, y = np.nan_to_num(numbers("x"), nan=USUAL_X), np.nan_to_num(numbers("y"), nan=GOAL_Y)
    depth, offset = np.maximum(GOAL_X - x, 0.5), y - GOAL_Y
    distance = np.hypot(depth, offset)
    shots = shots.assign(distance=distance, is_other_body_part=shots["body_part"] == "other")

    yield "intercept", "intercept", np.ones(len(shots))
    yield "geometry", "log_distance", np.log(distance / 15)
    yield "geometry", "log_angle", np.log(goal_angle(depth, offset) / 0.4)
    for name in SHARES:
        share = np.log(numbers(name) + SMALLEST_SHARE)
        yield "geometry", f"log_{name}", np.nan_to_num(share)
        yield "geometry", f"has_{name}", ~np.isnan(share)
    for name, levels in CATEGORIES.items():
        codes = pd.Index(levels).get_indexer(shots[name])
        for code, level in enumerate(levels):
            yield "context", f"{name}={level}", codes == code
    for name in FLAGS:
        yield "context", name, numbers(name) == 1
    for name, knots in CURVES.items():
        values = numbers(name)
        ramps = [np.nan_to_num(np.interp(values, ends, (-0.5, 0.5))) for ends in pairwise(knots)]
        yield "context", name, np.mean(ramps, axis=0)
        for knot, ramp in zip(knots, ramps, strict=False):
            yield "curves", f"{name}>{knot}", ramp
    cells = hexagons.nearest_cell(depth, offset)
    for cell, (out, across) in enumerate(hexagons.CENTRES):
        yield "cells", f"cell({out:.0f},{across:.0f})", cells == cell
