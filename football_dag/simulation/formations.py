"""The shapes that simulated clubs play in."""

from typing import NamedTuple


class Role(NamedTuple):
    """A place in a formation, and where its player tends to get the ball."""

    name: str
    position: str
    x: float
    y: float


KEEPER = Role("Goalkeeper", "GK", 10, 40)
CENTRE_BACKS = (Role("Right Center Back", "DF", 38, 54), Role("Left Center Back", "DF", 38, 26))
BACK_FOUR = (Role("Right Back", "DF", 54, 71), *CENTRE_BACKS, Role("Left Back", "DF", 54, 9))
HOLDING = Role("Center Defensive Midfield", "MF", 52, 40)
MIDDLE_TWO = (
    Role("Right Center Midfield", "MF", 62, 52),
    Role("Left Center Midfield", "MF", 62, 28),
)
FRONT_TWO = (Role("Right Center Forward", "FW", 81, 49), Role("Left Center Forward", "FW", 81, 31))
FRONT_THREE = (
    Role("Right Wing", "FW", 78, 67),
    Role("Left Wing", "FW", 78, 13),
    Role("Center Forward", "FW", 83, 40),
)

# The keeper comes first, and the most advanced player last.
FORMATIONS = {
    433: (KEEPER, *BACK_FOUR, HOLDING, *MIDDLE_TWO, *FRONT_THREE),
    4231: (
        KEEPER,
        *BACK_FOUR,
        Role("Right Defensive Midfield", "MF", 55, 50),
        Role("Left Defensive Midfield", "MF", 55, 30),
        Role("Center Attacking Midfield", "MF", 71, 40),
        *FRONT_THREE,
    ),
    442: (
        KEEPER,
        *BACK_FOUR,
        *MIDDLE_TWO,
        Role("Right Midfield", "MF", 73, 68),
        Role("Left Midfield", "MF", 73, 12),
        *FRONT_TWO,
    ),
    352: (
        KEEPER,
        *CENTRE_BACKS,
        Role("Center Back", "DF", 32, 40),
        Role("Right Wing Back", "DF", 65, 72),
        Role("Left Wing Back", "DF", 65, 8),
        HOLDING,
        *MIDDLE_TWO,
        *FRONT_TWO,
    ),
}
BENCH = ("GK", "DF", "DF", "MF", "MF", "FW", "FW")
