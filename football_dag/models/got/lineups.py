"""Who held which slot, and when."""

from collections import defaultdict, namedtuple
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from football_dag.models.got.inference import infer_slots, with_mean_positions
from football_dag.models.got.shapes import (
    NAMED_SHAPES,
    ROLE_PLACES,
    SHAPES,
    SLOTS,
    Shape,
    cluster_of,
)

SIDE = ["match_id", "team_id"]


class Spell(NamedTuple):
    match_id: str
    team_id: str
    cluster: int
    formation: str
    is_inferred: bool
    slot: int
    role: str
    player_id: str | None
    start_minute: float
    end_minute: float


def lineups(
    stints: pd.DataFrame,
    actions: pd.DataFrame,
    formations: pd.DataFrame | None = None,
    cluster: int | None = None,
) -> pd.DataFrame:
    """Spells in a slot: from the formations where a match has them, and inferred elsewhere.

    With `cluster`, every match gets that cluster's slots, whatever its own shape.
    """
    announced = [] if formations is None else list(_announced(formations, cluster))
    spells = [pd.DataFrame(announced, columns=list(Spell._fields))]
    rest = stints[~pd.MultiIndex.from_frame(stints[SIDE]).isin({spell[:2] for spell in announced})]
    if len(rest):
        shapes = tuple(shape for shape in SHAPES if cluster in (None, shape.cluster))
        spells.append(inferred_spells(rest, actions, shapes))
    frame = pd.concat([each for each in spells if len(each)] or spells)
    frame = frame[frame["end_minute"] > frame["start_minute"]]
    return frame.sort_values([*SIDE, "slot", "start_minute"], ignore_index=True)


def inferred_spells(
    stints: pd.DataFrame, actions: pd.DataFrame, shapes: tuple[Shape, ...]
) -> pd.DataFrame:
    """Sides that did not start with eleven get no slots."""
    stints = stints[stints.groupby(SIDE)["is_starter"].transform("sum") == SLOTS]
    if stints.empty:
        return pd.DataFrame(columns=list(Spell._fields))
    stints = stints.sort_values([*SIDE, "start_minute", "player_id"])
    side, starters = stints.groupby(SIDE).ngroup().to_numpy(), stints[stints["is_starter"]]
    chosen, starting_slots = infer_slots(with_mean_positions(starters, actions), shapes)
    slot, shape = _with_substitutes(stints, side, starting_slots), chosen[side]
    roles = np.array([[place.role for place in each.places] for each in shapes], object)
    spells = stints.assign(
        cluster=np.array([each.cluster for each in shapes])[shape],
        formation=pd.array([each.name for each in shapes], "str")[shape],
        is_inferred=True,
        slot=slot,
        role=roles[shape, slot - 1],
    )
    return spells.loc[slot > 0, list(Spell._fields)]


def _with_substitutes(stints: pd.DataFrame, side: np.ndarray, starting: np.ndarray) -> np.ndarray:
    """Each stint's slot, or 0, from the slots of each side's starters.

    A substitute takes the slot of the player replaced or, if unnamed, the last one vacated.
    """
    is_starter = stints["is_starter"].to_numpy(bool)
    slots = np.zeros(len(stints), int)
    slots[is_starter] = starting.ravel()
    starters = np.flatnonzero(is_starter).reshape(starting.shape)
    holders = np.take_along_axis(starters, starting.argsort(), axis=1).tolist()
    columns = "player_id", "replaced_player_id", "start_minute", "end_minute"
    player, replaced, start, end = (stints[name].to_numpy().tolist() for name in columns)
    for row in np.flatnonzero(~is_starter).tolist():
        own = holders[side[row]]
        vacant = [
            (player[holder] == replaced[row], end[holder], place)
            for place, holder in enumerate(own)
            if end[holder] <= start[row] + 1e-6
        ]
        if vacant:
            place = max(vacant)[-1]
            own[place], slots[row] = row, place + 1
    return slots


def _announced(formations: pd.DataFrame, cluster: int | None) -> Iterator[Spell]:
    """A match belongs to the cluster that it started in, and later shapes take that one's slots."""
    ordered = formations.sort_values([*SIDE, "role", "slot", "start_minute"])
    for side, rows in _by_side(ordered).items():
        minutes = sorted({minute for row in rows for minute in (row.start_minute, row.end_minute)})
        elevens = [
            [row for row in rows if row.start_minute <= at < row.end_minute] for at in minutes
        ]
        is_placed = all(row.role in ROLE_PLACES for row in rows) or all(
            pd.notna(row.slot) for row in rows
        )
        is_whole = minutes[0] == 0 and len(elevens[0]) == max(map(len, elevens)) == SLOTS
        if not (is_placed and is_whole and pd.notna(elevens[0][0].formation)):
            continue
        formation = elevens[0][0].formation
        labels = *side, cluster or cluster_of(formation), formation, False
        by_slot: dict[int, list[Spell]] = defaultdict(list)
        for (start, end), eleven in zip(pairwise(minutes), elevens, strict=False):
            shape, slots = _slots_of(eleven, labels[2])
            for slot, row in zip(slots, eleven, strict=True):
                spell, held = Spell(*labels, *_held(shape, slot, row), start, end), by_slot[slot]
                if held and (held[-1].player_id, held[-1].end_minute) == (spell.player_id, start):
                    spell = held.pop()._replace(end_minute=end)
                held.append(spell)
        yield from chain.from_iterable(by_slot.values())


def _slots_of(eleven: list[Any], cluster: int) -> tuple[Shape, list[int]]:
    """Roles come first, as Opta's own numbers mean different places within one cluster."""
    if eleven and all(row.role in ROLE_PLACES for row in eleven):
        return _slots_of_roles(tuple(row.role for row in eleven), cluster)
    shape = next(shape for shape in SHAPES if shape.cluster == cluster)
    return shape, [int(row.slot) for row in eleven]


@cache
def _slots_of_roles(roles: tuple[str, ...], cluster: int) -> tuple[Shape, list[int]]:
    """The cluster's shape that the roles fit best, and the nearest slot of each."""
    places = np.array([ROLE_PLACES[role][1:] for role in roles])
    fits = []
    for shape in NAMED_SHAPES:
        if shape.cluster == cluster:
            costs = ((places[:, None] - shape.positions) ** 2).sum(axis=-1)
            players, slots = linear_sum_assignment(costs)
            fits.append((costs[players, slots].sum(), shape, (slots + 1).tolist()))
    return min(fits, key=lambda fit: fit[0])[1:]


def _held(shape: Shape, slot: int, row: Any) -> tuple[int, str, str | None]:
    player_id = row.player_id if isinstance(row.player_id, str) else None
    return int(slot), shape.places[slot - 1].role, player_id


def rows_of(frame: pd.DataFrame, columns: Iterable[str]) -> Iterator[tuple[Any, ...]]:
    """Several times quicker than `itertuples` on text."""
    return zip(*(np.asarray(frame[name]).tolist() for name in columns), strict=True)


def _by_side(frame: pd.DataFrame) -> dict[tuple[str, str], list[Any]]:
    sides = defaultdict(list)
    make = cast(Any, namedtuple("Row", frame.columns))._make
    for row in map(make, rows_of(frame, frame.columns)):
        sides[row.match_id, row.team_id].append(row)
    return sides
