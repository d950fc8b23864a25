"""kloppy's positions under the names that `formations` gives them, which are StatsBomb's."""

from kloppy.domain import PositionType

NARROW_MIDFIELDS = ("4-3-3", "4-3-2-1", "4-3-1-2", "4-1-2-1-2")
STATSBOMB_ROLES = {
    "Striker": "Center Forward",
    "Left Forward": "Left Center Forward",
    "Right Forward": "Right Center Forward",
    "Left Central Midfield": "Left Center Midfield",
    "Right Central Midfield": "Right Center Midfield",
}


def role_of(position: PositionType | None, shape: str) -> str | None:
    if position is None or position == PositionType.Unknown:
        return None
    name = position.value[0]
    if shape in NARROW_MIDFIELDS and name in ("Left Midfield", "Right Midfield"):
        return name.replace(" ", " Center ")
    return STATSBOMB_ROLES.get(name, name)
