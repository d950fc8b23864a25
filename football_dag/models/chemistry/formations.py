"""Formations as slots on the pitch, and how well a player's past roles suit each slot."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from football_dag.errors import UserError

# Where each role plays, in metres. The distances say how far out of position a stand-in is.
ROLES = {
    "goalkeeper": (6, 34),
    "left_back": (36, 60),
    "centre_back": (26, 34),
    "right_back": (36, 8),
    "defensive_midfield": (44, 34),
    "central_midfield": (56, 34),
    "attacking_midfield": (72, 34),
    "left_wing": (72, 58),
    "right_wing": (72, 10),
    "striker": (88, 34),
}
KEEPER = 0
# A role is one of a player's own once it makes up this share of his minutes, or this many.
OWN_ROLE_SHARE, OWN_ROLE_MINUTES = 0.3, 900


class Slot(NamedTuple):
    """A place in a formation. The first of its `roles` is the usual one."""

    name: str
    x: float
    y: float
    roles: tuple[str, ...]


SLOTS = {
    slot.name: slot
    for slot in [
        Slot("GK", 6, 34, ("goalkeeper",)),
        Slot("RB", 32, 8, ("right_back",)),
        Slot("RCB", 24, 22, ("centre_back",)),
        Slot("CB", 22, 34, ("centre_back",)),
        Slot("LCB", 24, 46, ("centre_back",)),
        Slot("LB", 32, 60, ("left_back",)),
        Slot("RWB", 50, 7, ("right_back", "right_wing")),
        Slot("LWB", 50, 61, ("left_back", "left_wing")),
        Slot("DM", 42, 34, ("defensive_midfield",)),
        Slot("RDM", 46, 25, ("defensive_midfield", "central_midfield")),
        Slot("LDM", 46, 43, ("central_midfield", "defensive_midfield")),
        Slot("RCM", 57, 21, ("central_midfield", "attacking_midfield")),
        Slot("LCM", 57, 47, ("central_midfield", "attacking_midfield")),
        Slot("RM", 64, 9, ("right_wing",)),
        Slot("LM", 64, 59, ("left_wing",)),
        Slot("AM", 70, 34, ("attacking_midfield",)),
        Slot("RAM", 73, 21, ("attacking_midfield", "right_wing")),
        Slot("LAM", 73, 47, ("attacking_midfield", "left_wing")),
        Slot("RW", 78, 10, ("right_wing",)),
        Slot("LW", 78, 58, ("left_wing",)),
        Slot("RST", 87, 25, ("striker",)),
        Slot("ST", 89, 34, ("striker",)),
        Slot("LST", 87, 43, ("striker",)),
    ]
}
FORMATIONS = {
    "4-3-3": "RB RCB LCB LB DM RCM LCM RW ST LW",
    "4-2-3-1": "RB RCB LCB LB RDM LDM RW AM LW ST",
    "4-4-2": "RB RCB LCB LB RM RDM LDM LM RST LST",
    "4-3-1-2": "RB RCB LCB LB DM RCM LCM AM RST LST",
    "4-3-2-1": "RB RCB LCB LB DM RCM LCM RAM LAM ST",
    "3-5-2": "RCB CB LCB RWB DM RCM LCM LWB RST LST",
    "3-4-3": "RCB CB LCB RWB RDM LDM LWB RW ST LW",
    "3-4-2-1": "RCB CB LCB RWB RDM LDM LWB RAM LAM ST",
    "3-4-1-2": "RCB CB LCB RWB RDM LDM LWB AM RST LST",
    # These field the same roles as one above, which is then taken as a team's usual formation.
    "4-1-4-1": "RB RCB LCB LB DM RM RCM LCM LM ST",
    "4-5-1": "RB RCB LCB LB RM RCM DM LCM LM ST",
    "4-4-1-1": "RB RCB LCB LB RM RDM LDM LM AM ST",
    "4-2-2-2": "RB RCB LCB LB RDM LDM RAM LAM RST LST",
    "5-3-2": "RB RCB CB LCB LB DM RCM LCM RST LST",
    "5-4-1": "RB RCB CB LCB LB RM RDM LDM LM ST",
}
# Other names for these shapes. Mean positions make a narrow flat four look like a diamond.
READINGS = {"41212": ["4-3-1-2", "4-4-2"], "3511": ["3-5-2"], "3142": ["3-5-2"]}


def readings_of(recorded: str) -> list[str]:
    """The known formations, if any, that one of `got_formations` may stand for."""
    return [name for name in READINGS.get(recorded, ["-".join(recorded)]) if name in FORMATIONS]


def formation_name(typed: str) -> str:
    """With or without its hyphens."""
    name = "-".join(character for character in typed if character not in "- ")
    if name not in FORMATIONS:
        raise UserError(f'"{typed}" is not a known formation: {", ".join(sorted(FORMATIONS))}.')
    return name


def slots_of(formation: str) -> list[Slot]:
    return [SLOTS[name] for name in ["GK", *FORMATIONS[formation_name(formation)].split()]]


def formation_distances(minutes: np.ndarray) -> dict[str, float]:
    """How far each formation's roles are from those that a squad has fielded, the nearest first."""
    fielded = 11 * minutes.sum(axis=0) / minutes.sum()
    distances = {name: float(((fielded - _role_counts(name)) ** 2).sum()) for name in FORMATIONS}
    return dict(sorted(distances.items(), key=lambda item: item[1]))


@cache
def _role_counts(formation: str) -> list[int]:
    usual = [slot.roles[0] for slot in slots_of(formation)]
    return [usual.count(role) for role in ROLES]


def misfits(minutes: np.ndarray, slots: list[Slot]) -> np.ndarray:
    """[player, slot]: 0 in a role of his own, else how far it is from one; keepers stay in goal.

    `minutes` has a row per player and a column per role.
    """
    places = np.array(list(ROLES.values()))
    apart = np.linalg.norm(places[:, None] - places, axis=2) / 10
    is_keeper_role = np.arange(len(ROLES)) == KEEPER
    apart[is_keeper_role[:, None] != is_keeper_role] = np.inf
    enough = np.minimum(OWN_ROLE_SHARE * minutes.sum(axis=1), OWN_ROLE_MINUTES)
    is_own = minutes >= np.minimum(enough, minutes.max(axis=1))[:, None]
    to_role = np.where(is_own[:, :, None], apart, np.inf).min(axis=1)
    # Having stood in there before beats never having played there.
    to_role = np.where(minutes >= 45, to_role / 2, to_role)
    index = {role: i for i, role in enumerate(ROLES)}
    return np.column_stack(
        [to_role[:, [index[r] for r in slot.roles]].min(axis=1) for slot in slots]
    )


def slots_for(roles: pd.Series, formation: str, starters: pd.DataFrame) -> np.ndarray:
    """The slot that a newcomer of each role would take from the `starters`, who are in slot order.

    Among those that suit him best, it is that of the weakest of his own role, else the weakest's.
    """
    names = np.array(list(ROLES))
    misfit = misfits(np.eye(len(ROLES)), slots_of(formation))
    is_unlike = names[:, None] != starters["role"].to_numpy(str)
    cost = 1000 * misfit + 10 * is_unlike + starters["xpar_p90"].fillna(0).to_numpy(float)
    return cost.argmin(axis=1)[pd.Index(names).get_indexer(roles)]


def with_departures(profiles: pd.DataFrame) -> pd.DataFrame:
    """Add `has_left` to a pool's `player_profiles`: he has since played for another team."""
    last_here = profiles.groupby(["player_id", "team_id"])["last_kickoff"].transform("max")
    return profiles.assign(
        has_left=last_here < last_here.groupby(profiles["player_id"]).transform("max")
    )
