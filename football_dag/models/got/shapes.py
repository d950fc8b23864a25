"""Formations as eleven numbered slots, grouped in the paper's four clusters."""

from typing import NamedTuple

import numpy as np

SLOTS = 11
RIGHT, CENTRE, LEFT = -1, 0, 1


class Place(NamedTuple):
    """A role's typical match, against the mean of the team's outfield starters.

    The values are rounded medians from World Cup 2022 and the Women's Super League 2019/20.
    """

    role: str
    depth: float
    """Metres further up the pitch."""
    offset: float
    """Metres further left."""
    width: float
    """Metres further from the middle, on either side."""
    activity: float
    """The logarithm of actions per minute."""

    def on(self, side: int) -> "Place":
        return self._replace(offset=side * self.offset)


KEEPER = Place("goalkeeper", -42, 0, -14, -0.6)
FULL_BACK = Place("full-back", -3.5, 25, 7, 0.25)
WING_BACK = Place("wing-back", 5, 26, 8, 0.05)
PAIRED_BACK = Place("centre-back", -18, 12.5, -3.5, 0.25)
MIDDLE_BACK = Place("centre-back", -18, 0, -8, 0.2)
OUTER_BACK = Place("centre-back", -12, 18.5, 0.5, 0.25)
HOLDER = Place("defensive midfield", -4.5, 0, -4.5, 0.2)
PAIRED_HOLDER = Place("defensive midfield", -2, 4, -3.5, 0.15)
PAIRED_MIDFIELDER = Place("central midfield", -1.5, 4, -3.5, 0.15)
INTERIOR = Place("central midfield", 3.5, 8, -1.5, 0)
PLAYMAKER = Place("attacking midfield", 8.5, 0, -1.5, -0.15)
WIDE_MIDFIELDER = Place("winger", 9.5, 15, 1.5, -0.15)
WINGER = Place("winger", 12.5, 15, 2.5, -0.3)
PAIRED_FORWARD = Place("forward", 14, 3, -1.5, -0.45)
LONE_FORWARD = Place("forward", 14.5, 0, -3, -0.6)


class Shape(NamedTuple):
    name: str
    cluster: int
    places: tuple[Place, ...]
    """By slot, numbered as Opta numbers the cluster's first shape."""

    @property
    def positions(self) -> np.ndarray:
        return np.array([place[1:] for place in self.places], dtype=float)


Line = dict[int | tuple[int, int], Place]
"""Places by slot, or by a pair of slots: the right one, then the left."""


def _shape(name: str, cluster: int, by_slot: Line) -> Shape:
    places = {1: KEEPER}
    for slots, place in by_slot.items():
        if isinstance(slots, tuple):
            places[slots[0]], places[slots[1]] = place.on(RIGHT), place.on(LEFT)
        else:
            places[slots] = place
    return Shape(name, cluster, tuple(places[slot] for slot in range(1, SLOTS + 1)))


FOUR: Line = {(2, 3): FULL_BACK, (5, 6): PAIRED_BACK}
THREE: Line = {(2, 3): WING_BACK, (6, 4): OUTER_BACK, 5: MIDDLE_BACK}
FRONT_THREE: Line = {(10, 11): WINGER, 9: LONE_FORWARD}
FRONT_TWO: Line = {(10, 9): PAIRED_FORWARD}
FLAT_FOUR: Line = {(4, 8): PAIRED_MIDFIELDER, (7, 11): WIDE_MIDFIELDER}

SHAPES = (
    _shape("433", 1, {**FOUR, 4: HOLDER, (7, 8): INTERIOR, **FRONT_THREE}),
    _shape("4231", 1, {**FOUR, (4, 8): PAIRED_HOLDER, 7: PLAYMAKER, **FRONT_THREE}),
    _shape("442", 2, {**FOUR, **FLAT_FOUR, **FRONT_TWO}),
    _shape("41212", 2, {**FOUR, 4: HOLDER, (7, 11): INTERIOR, 8: PLAYMAKER, **FRONT_TWO}),
    _shape("352", 3, {**THREE, 8: HOLDER, (7, 11): INTERIOR, **FRONT_TWO}),
    _shape("343", 4, {**THREE, (7, 8): PAIRED_MIDFIELDER, **FRONT_THREE}),
)
NAMED_SHAPES = (
    *SHAPES,
    _shape("4411", 2, {**FOUR, **FLAT_FOUR, 10: PLAYMAKER, 9: LONE_FORWARD}),
    _shape("3412", 3, {**THREE, (7, 11): PAIRED_MIDFIELDER, 8: PLAYMAKER, **FRONT_TWO}),
)
"""With the shapes that a source can name but mean positions cannot tell from their neighbours."""

_SIDED_ROLES = {
    "Back": FULL_BACK,
    "Wing Back": WING_BACK,
    "Center Back": PAIRED_BACK,
    "Defensive Midfield": PAIRED_HOLDER,
    "Center Midfield": INTERIOR,
    "Midfield": WIDE_MIDFIELDER,
    "Attacking Midfield": WINGER,
    "Wing": WINGER,
    "Center Forward": PAIRED_FORWARD,
}
ROLE_PLACES = {
    "Goalkeeper": KEEPER,
    "Center Back": MIDDLE_BACK,
    "Center Defensive Midfield": HOLDER,
    "Center Midfield": PAIRED_MIDFIELDER.on(CENTRE),
    "Center Attacking Midfield": PLAYMAKER,
    "Secondary Striker": PLAYMAKER,
    "Center Forward": LONE_FORWARD,
    "Striker": LONE_FORWARD,
    **{f"Right {role}": place.on(RIGHT) for role, place in _SIDED_ROLES.items()},
    **{f"Left {role}": place.on(LEFT) for role, place in _SIDED_ROLES.items()},
}
"""By the names that the `formations` table uses."""


def cluster_of(formation: str) -> int:
    """The paper's cluster; its lists come down to the back line and the number of forwards."""
    has_two_forwards = formation.endswith("2") or formation in ("451", "4411", "3511")
    if formation.startswith("4"):
        return 2 if has_two_forwards else 1
    return 3 if has_two_forwards else 4
