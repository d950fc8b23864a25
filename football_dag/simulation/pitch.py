"""StatsBomb's pitch: 120 by 80 yards, attacking towards x = 120, with the left wing at y = 0."""

Spot = tuple[float, float]

CENTRE_SPOT = (60.0, 40.0)
PENALTY_SPOT = (108.0, 40.0)
GOAL_LINE = (2.0, 40.0)


def mirrored(spot: Spot) -> Spot:
    """The same spot as the other side sees it."""
    return 120 - spot[0], 80 - spot[1]


def is_in_box(x: float, y: float) -> bool:
    return x > 102 and 18 < y < 62


def nearest_touchline(y: float) -> float:
    return 0.1 if y < 40 else 79.9


def on_pitch(x: float, y: float) -> Spot:
    """Fold a spot back over the lines, so that none pile up on them."""
    return 119 - abs(118 - abs(x - 1)), 79 - abs(78 - abs(y - 1))


def held_up(x: float, y: float) -> Spot:
    """Where a move to this spot ends: ground is hard to gain in front of goal, less so out wide."""
    if x < 88 or abs(y - 40) > 22:
        return x, y
    return 88 + (x - 88) * 0.6, y
