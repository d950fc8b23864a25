"""Which place each player took in his team's usual formation, match by match.

A role read from one player's touches ignores the rest of his side. Two forwards who always start
together are both called strikers, and would compete for the one such place in a 4-2-3-1.
"""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from football_dag.models.chemistry.formations import (
    KEEPER,
    OWN_ROLE_MINUTES,
    OWN_ROLE_SHARE,
    ROLES,
    SLOTS,
    misfits,
    readings_of,
    slots_of,
)

APPEARANCES = """
    select league, season, team_id, match_id, player_id, role, match_roles.minutes, x, y, formation
    from match_roles left join got_formations using (league, season, match_id, team_id)
    order by all
"""
OUTFIELD = 10
FORWARDS, MIDFIELD = (
    ("left_wing", "right_wing", "striker"),
    ("defensive_midfield", "central_midfield"),
)
# Standing this many metres from a slot weighs as much as a neighbouring role.
METRES_PER_MISFIT = 20
# Below this many minutes in the formation, a player is judged by his roles.
LEAST_MINUTES = 270
# The misfit, in a role of his own, of one whom the team has nearly always fielded elsewhere.
UNTRIED_MISFIT = 0.3
# Of two in front of the defence, one holds. Until they are given their sides, he is the first.
PIVOTS = ("RDM", "LDM")
_ROLE_NUMBERS = pd.Index(list(ROLES), object)


def misfits_by_role(role_minutes: np.ndarray, formation: str) -> np.ndarray:
    """As `misfits`, with a defensive midfielder preferred for the one who holds."""
    slots = slots_of(formation)
    is_unfit_to_hold = misfits(role_minutes, [SLOTS["DM"]]) > 0
    holds = np.array([slot.name == PIVOTS[0] for slot in slots])
    return misfits(role_minutes, slots).clip(UNTRIED_MISFIT * is_unfit_to_hold * holds)


def misfits_by_place(
    role_minutes: np.ndarray, appearances: pd.DataFrame, ids: pd.Index, formation: str
) -> np.ndarray:
    """The same, with a player's own slots those that he has filled in one team's matches."""
    slots = slots_of(formation)
    by_role = misfits_by_role(role_minutes, formation)
    taken = minutes_by_slot(appearances, ids, formation)
    there = taken @ np.array([[one.roles == other.roles for one in slots] for other in slots])
    placed = taken.sum(axis=1, keepdims=True)
    is_own = there >= np.minimum(OWN_ROLE_SHARE * placed, OWN_ROLE_MINUTES)
    by_place = np.where(is_own, 0, by_role.clip(UNTRIED_MISFIT))
    by_place[:, KEEPER] = by_role[:, KEEPER]
    return np.where(placed >= LEAST_MINUTES, by_place, by_role)


def minutes_by_slot(appearances: pd.DataFrame, ids: pd.Index, formation: str) -> np.ndarray:
    """[player, slot], over the matches in that formation. A match's ten played longest in it."""
    slots = slots_of(formation)
    player = ids.get_indexer(appearances["player_id"])
    role = _ROLE_NUMBERS.get_indexer(appearances["role"])
    minutes, x, y = (appearances[column].to_numpy() for column in ("minutes", "x", "y"))
    slot_x, slot_y = np.array([(slot.x, slot.y) for slot in slots]).T
    apart = np.hypot(x[:, None] - slot_x, y[:, None] - slot_y) / METRES_PER_MISFIT
    usual = [slot._replace(roles=slot.roles[:1]) for slot in slots]
    cost = misfits(np.eye(len(ROLES)), usual)[role] + apart**2
    pivots = [number for number, slot in enumerate(slots[1:]) if slot.name in PIVOTS]
    is_forward = appearances["role"].isin(FORWARDS).to_numpy()
    is_midfield = [slot.roles[0] in MIDFIELD for slot in slots[1:]]

    shapes = appearances["formation"]
    in_shape = shapes.isin([s for s in shapes.dropna().unique() if formation in readings_of(s)])
    match = pd.factorize(appearances["match_id"])[0]
    order = np.lexsort([x, -minutes, match])
    order = order[((role != KEEPER) & (player >= 0) & in_shape.to_numpy())[order]]
    taken = np.zeros((len(ids), len(slots)))
    for side in np.split(order, np.flatnonzero(np.diff(match[order])) + 1):
        if len(side) < OUTFIELD:
            continue
        ten = side[linear_sum_assignment(cost[side[:OUTFIELD], 1:].T)[1]]
        ten[pivots] = ten[pivots][np.argsort(x[ten[pivots]])]
        # A forward left over for central midfield means that the formation was misread.
        if not is_forward[ten[is_midfield]].any():
            taken[player[ten], np.arange(1, len(slots))] += minutes[ten]
    return taken
