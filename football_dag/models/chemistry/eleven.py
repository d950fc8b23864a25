"""The selection with the most merit, as an integer programme.

Maximise the sum of merit[p, q] over the pairs picked, with every slot filled and no more
misfit than must be. Each pair has a variable, which is at most either player's. Two more facts make
the linear relaxation nearly always whole: a picked player is in one pair per team-mate, and among
his team-mates are enough of those who can fill each group of slots.

Most squads can field only some hundreds of elevens without misfit. Listing those is far quicker.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linear_sum_assignment, milp

from football_dag.errors import NotEnoughData

TOLERANCE = 1e-7
# Weights that put one aim before all that follow it: being ruled in, then fit, then the rest.
RULED_IN_FIRST, FIT_FIRST = 1e6, 1e3
MOST_LISTED = 10_000


def total_of(merit: np.ndarray, picked: np.ndarray) -> float:
    return float(np.triu(merit[np.ix_(picked, picked)], 1).sum())


def fill_slots(cost: np.ndarray, ruled_in: Sequence[int] = ()) -> np.ndarray:
    """The player for each slot at the least total `cost[player, slot]`; infinity forbids."""
    is_ruled_in = np.isin(np.arange(len(cost)), ruled_in)
    try:
        _, picked = linear_sum_assignment((cost - RULED_IN_FIRST * is_ruled_in[:, None]).T)
    except ValueError:
        picked = np.array([], int)
    if len(picked) < cost.shape[1] or not set(ruled_in) <= set(picked):
        raise NotEnoughData("an eleven needs exactly one goalkeeper and ten outfield players")
    return picked


def best_selection(
    merit: np.ndarray, misfit: np.ndarray, ruled_in: Sequence[int] = ()
) -> np.ndarray:
    """The players to pick, by `merit[player, player]` and `misfit[player, slot]`."""
    is_open = _open_choices(misfit, ruled_in)
    kept = np.flatnonzero(is_open.any(axis=1))
    merit, misfit, is_open = merit[np.ix_(kept, kept)], misfit[kept], is_open[kept]
    is_ruled_in = np.isin(kept, ruled_in)
    if listed := _every_selection(misfit, is_open):
        is_picked, misfits = listed
        totals = ((is_picked @ np.triu(merit, 1)) * is_picked).sum(axis=1) - FIT_FIRST * misfits
        is_allowed = is_picked[:, is_ruled_in].all(axis=1)
        return kept[is_picked[np.where(is_allowed, totals, -np.inf).argmax()]]
    return kept[_branch_and_bound(*_programme(merit, misfit, is_open), is_ruled_in)]


def _every_selection(
    misfit: np.ndarray, is_open: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """[selection, player], and each one's least misfit; or None if there are too many."""
    bits = 1 << np.arange(len(misfit))  # A selection is the sum of its players' bits.
    selections, misfits = np.zeros(1, int), np.zeros(1)
    for slot in range(misfit.shape[1]):
        if len(selections) > MOST_LISTED or len(bits) >= np.iinfo(int).bits:
            return None
        old, player = np.nonzero((selections[:, None] & bits == 0) & is_open[:, slot])
        selections, misfits = selections[old] | bits[player], misfits[old] + misfit[player, slot]
        order = misfits.argsort()
        selections, first = np.unique(selections[order], return_index=True)
        misfits = misfits[order[first]]
    return selections[:, None] & bits > 0, misfits


def _open_choices(misfit: np.ndarray, ruled_in: Sequence[int]) -> np.ndarray:
    """[player, slot]: false where putting him there means more misfit than must be."""

    def least(cost: np.ndarray) -> float:
        return float(cost[fill_slots(cost, ruled_in)].trace())

    limit = least(misfit) + TOLERANCE
    is_open = misfit <= limit
    for player, slot in np.argwhere(is_open & (misfit > 0)):
        forced = misfit.copy()
        forced[:, slot] += FIT_FIRST * (np.arange(len(misfit)) != player)
        is_open[player, slot] = least(forced) <= limit
    return is_open


def _programme(
    merit: np.ndarray, misfit: np.ndarray, is_open: np.ndarray
) -> tuple[np.ndarray, LinearConstraint]:
    """The gains and constraints of: a player is picked, he fills a slot, a pair is picked."""
    players, slots = misfit.shape
    who, where = np.nonzero(is_open)
    a, b = np.triu_indices(players, 1)
    variables = np.eye(players + len(who) + len(a), dtype=np.float32)
    picked, fills, paired = np.split(variables, [players, players + len(who)])
    both_picked = np.zeros((players, *picked.shape), np.float32)
    both_picked[a, b] = both_picked[b, a] = paired
    both_picked[np.arange(players), np.arange(players)] = picked
    rows: list[tuple[np.ndarray, float, float]] = [
        (np.eye(slots)[:, where] @ fills, 1, 1),
        (np.eye(players)[:, who] @ fills - picked, 0, 0),
        (paired - picked[a], -np.inf, 0),
        (paired - picked[b], -np.inf, 0),
        (both_picked.sum(axis=1) - slots * picked, 0, 0),
    ]
    for is_able in np.unique(is_open.T, axis=0):
        theirs_alone = slots - is_open[~is_able].any(axis=0).sum()
        rows.append((both_picked[:, is_able].sum(axis=1) - theirs_alone * picked, 0, np.inf))
    blocks, lows, highs = zip(*rows, strict=True)
    heights = list(map(len, blocks))
    matrix = sparse.csc_array(np.concatenate(blocks, dtype=np.float32))
    gains = np.r_[np.zeros(players), -FIT_FIRST * misfit[who, where], merit[a, b]]
    return gains, LinearConstraint(matrix, np.repeat(lows, heights), np.repeat(highs, heights))


def _branch_and_bound(
    gains: np.ndarray, constraints: LinearConstraint, is_ruled_in: np.ndarray
) -> np.ndarray:
    """Who is picked. Once the players are whole, slots and pairs come out whole by themselves.

    HiGHS solves the relaxations only: its own integer search can write to standard output.
    """
    players = len(is_ruled_in)
    best, is_picked = -np.inf, is_ruled_in
    branches = [(np.r_[is_ruled_in, np.zeros(len(gains) - players)], np.ones(len(gains)))]
    while branches:
        low, high = branches.pop()
        relaxed = milp(-gains, constraints=constraints, bounds=Bounds(low, high))
        if not relaxed.success or -relaxed.fun <= best + TOLERANCE:
            continue
        shares = relaxed.x[:players]
        split = np.abs(shares - 0.5).argmin()
        if abs(shares[split] - 0.5) > 0.5 - 10 * TOLERANCE:
            best, is_picked = -relaxed.fun, shares > 0.5
        else:
            is_split = np.arange(len(gains)) == split
            branches += [(low, high - is_split), (low + is_split, high)]
    return is_picked
