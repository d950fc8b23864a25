"""How the goal looks from a place on the pitch."""

import numpy as np

GOAL_WIDTH = 7.32


def goal_angle(depth: np.ndarray, offset: np.ndarray) -> np.ndarray:
    """Radians between the posts, from metres out from the goal line and across from its middle."""
    return np.arctan2(GOAL_WIDTH * depth, depth**2 + offset**2 - (GOAL_WIDTH / 2) ** 2)
