"""Slots from where the starters played, for sources that give no formation."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from football_dag.models.got.shapes import SHAPES, SLOTS, Shape

# Whoever takes a corner or a free kick stands away from his place. A throw-in is taken from it.
AWAY_FROM_PLACE = ["corner_crossed", "corner_short", "freekick_crossed", "freekick_short"]
AWAY_FROM_PLACE += ["shot_freekick", "shot_penalty", "dribble"]

ROLE_SPREAD = np.array([4.5, 5.0, 2.5])
"""How far a role's mean depth, offset and width vary between matches, in metres."""
ACTION_SPREAD = np.array([20.0, 18.0, 9.0])
"""How far one action lies from its player's mean."""
EVIDENCE_WEIGHT = 0.5
"""Team-mates' positions are not independent, so a match says less than its likelihood claims."""
HABIT_ROUNDS = 10


def mean_positions(actions: pd.DataFrame) -> pd.DataFrame:
    """Depth, offset, width and number of actions, indexed by match and player."""
    offset = actions["start_y"] - 34
    is_kept = ~actions["type_name"].isin(AWAY_FROM_PLACE)
    places = pd.DataFrame({"depth": actions["start_x"], "offset": offset, "width": offset.abs()})
    grouped = places.where(is_kept, axis=0).groupby([actions["match_id"], actions["player_id"]])
    return grouped.mean().assign(actions=grouped["depth"].count())


def infer_slots(
    positions: np.ndarray, is_keeper: np.ndarray, shapes: tuple[Shape, ...] = SHAPES
) -> tuple[list[Shape], np.ndarray]:
    """The shape of each of one team's matches, and the slot of each starter.

    `positions` is by match, starter and column of `mean_positions`. Each shape gets its most
    likely assignment of starters to slots. Shapes are then compared with a prior of how often the
    team uses each, learned from these matches, so an unclear match goes to the usual shape.
    """
    costs = _costs(positions, is_keeper, shapes)
    slots = np.array([[linear_sum_assignment(cost)[1] for cost in match] for match in costs])
    totals = np.take_along_axis(costs, slots[..., None], axis=-1).sum(axis=(-2, -1))
    habit = np.ones(len(shapes))
    for _ in range(HABIT_ROUNDS):
        belief = softmax(np.log(habit) - EVIDENCE_WEIGHT * totals, axis=1)
        habit = belief.sum(axis=0) + 0.1
    chosen = belief.argmax(axis=1)
    return [shapes[index] for index in chosen], slots[np.arange(len(chosen)), chosen] + 1


def _costs(positions: np.ndarray, is_keeper: np.ndarray, shapes: tuple[Shape, ...]) -> np.ndarray:
    """Negative Gaussian log-likelihoods, by match, shape, starter and slot."""
    means, actions = np.nan_to_num(positions[..., :3]), np.nan_to_num(positions[..., 3:])
    precision = actions / (actions * ROLE_SPREAD**2 + ACTION_SPREAD**2)
    weight = precision[..., 0] * ~is_keeper + 1e-12
    means[..., 0] -= np.average(means[..., 0], axis=1, weights=weight, keepdims=True)
    places = np.array([shape.positions for shape in shapes])
    places[..., 0] -= places[:, 1:, 0].mean(axis=1, keepdims=True)
    misses = means[:, None, :, None] - places[None, :, None]
    costs = (misses**2 * precision[:, None, :, None]).sum(axis=-1) / 2
    is_goal = np.arange(SLOTS) == 0
    return np.where(is_keeper[:, None, :, None] & is_goal, -1e3, costs)
