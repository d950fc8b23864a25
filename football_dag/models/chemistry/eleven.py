"""The selection with the most chemistry, as an integer programme.

Maximise the sum of chemistry[p, q] over the pairs picked, with every slot filled and no more
misfit than must be. A pair's variable can be at most either player's, and a picked player is in
exactly one pair per team-mate; that second constraint makes the relaxation nearly exact.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linear_sum_assignment, milp

from football_dag.errors import NotEnoughData

TOLERANCE = 1e-6
INSISTENCE = 1e4


def total_chemistry(chemistry: np.ndarray, picked: np.ndarray) -> float:
    return float(np.triu(chemistry[np.ix_(picked, picked)], 1).sum())


def fill_slots(cost: np.ndarray, ruled_in: Sequence[int] = ()) -> np.ndarray:
    """The player for each slot at the least total `cost[player, slot]`; infinity forbids."""
    is_ruled_in = np.isin(np.arange(len(cost)), ruled_in)
    try:
        _, picked = linear_sum_assignment((cost - INSISTENCE * is_ruled_in[:, None]).T)
    except ValueError:
        picked = np.array([], int)
    if len(picked) < cost.shape[1]:
        raise NotEnoughData("an eleven needs a goalkeeper and ten outfield players to choose from")
    if not set(ruled_in) <= set(picked):
        raise NotEnoughData("an eleven has room for one goalkeeper and ten outfield players")
    return picked


def best_selection(
    chemistry: np.ndarray, misfit: np.ndarray, ruled_in: Sequence[int] = ()
) -> np.ndarray:
    """The players to pick, by `chemistry[player, player]` and `misfit[player, slot]`."""
    players, slots = misfit.shape
    least_misfit = misfit[fill_slots(misfit, ruled_in), np.arange(slots)].sum() + TOLERANCE
    who, where = np.nonzero(misfit <= least_misfit)
    a, b = np.triu_indices(players, 1)
    each_player, each_pair = sparse.eye_array(players), sparse.eye_array(len(a))
    in_a, in_b = _indicator(a, players), _indicator(b, players)
    # Columns: a player is picked, a player fills a slot, a pair is picked. Then the rows' bounds.
    rows = [
        ([None, _indicator(where, slots), None], 1, 1),
        ([-each_player, _indicator(who, players), None], 0, 0),
        ([None, sparse.coo_array(misfit[who, where][None]), None], 0, least_misfit),
        ([-in_a.T, None, each_pair], -np.inf, 0),
        ([-in_b.T, None, each_pair], -np.inf, 0),
        ([-(slots - 1) * each_player, None, in_a + in_b], 0, 0),
    ]
    blocks, lows, highs = zip(*rows, strict=True)
    heights = [next(block for block in row if block is not None).shape[0] for row in blocks]
    gains = np.r_[np.zeros(players + len(who)), chemistry[a, b]]
    result = milp(
        -gains,
        constraints=LinearConstraint(
            sparse.block_array(blocks), np.repeat(lows, heights), np.repeat(highs, heights)
        ),
        # Once the players are whole, the slots and pairs come out whole by themselves.
        integrality=np.arange(len(gains)) < players,
        bounds=Bounds(np.isin(np.arange(len(gains)), ruled_in).astype(float), 1),
        options={"mip_rel_gap": 0},
    )
    return np.flatnonzero(result.x[:players] > 0.5)


def _indicator(index: np.ndarray, size: int) -> sparse.coo_array:
    """Column j has a one in row `index[j]`."""
    columns = np.arange(len(index))
    return sparse.coo_array((np.ones(len(index)), (index, columns)), shape=(size, len(index)))
