"""Network measures for many passing networks at once.

`passes` is [network, passer, receiver], and `present` [network, player] says which rows are real.
As in Peña and Touchette (2012), the distance along a link is one over its passes.
"""

import numpy as np

DAMPING = 0.85
_TIE = 1e-10


def player_measures(passes: np.ndarray, present: np.ndarray) -> dict[str, np.ndarray]:
    """Each measure as [network, player]."""
    return {
        "passes_made": passes.sum(axis=2),
        "passes_received": passes.sum(axis=1),
        "degree": (passes + passes.mT > 0).sum(axis=2),
        "betweenness": betweenness(passes, present),
        "closeness": closeness(passes, present),
        "pagerank": pagerank(passes, present),
        "clustering": clustering(passes),
    }


def centralisation(passes: np.ndarray, present: np.ndarray) -> np.ndarray:
    """0 when all players take part in equally many passes, and 1 when one takes part in all."""
    involvement = passes.sum(axis=1) + passes.sum(axis=2)
    shortfall = (involvement.max(axis=1, keepdims=True) - involvement) * present
    in_a_star = (present.sum(axis=1) - 2) * passes.sum(axis=(1, 2))
    return _ratio(shortfall.sum(axis=1), in_a_star)


def betweenness(passes: np.ndarray, present: np.ndarray) -> np.ndarray:
    """The share of the shortest routes between two others that run through a player."""
    lengths, distances = _lengths(passes), _distances(passes)
    alone = np.eye(passes.shape[1])
    # Routes from each source form a graph without cycles, along which they are counted.
    is_last_link = _is_tie(distances[..., None] + lengths[:, None], distances[:, :, None, :])
    routes = reaching = np.broadcast_to(alone, passes.shape)
    while reaching.any():
        reaching = np.einsum("nsu,nsuv->nsv", reaching, is_last_link)
        routes = routes + reaching
    is_on_the_way = _is_tie(distances[..., None] + distances[:, None], distances[:, :, None, :])
    between = routes - alone
    through = np.einsum("nsvt,nvt,nst,nsv->nv", is_on_the_way, between, _ratio(1, routes), between)
    others = present.sum(axis=1, keepdims=True) - 1
    return _ratio(through, others * (others - 1))


def closeness(passes: np.ndarray, present: np.ndarray) -> np.ndarray:
    """One over the mean distance to a player, scaled by the share of others who can reach him."""
    distances = _distances(passes)
    reachers = np.isfinite(distances).sum(axis=1) - 1
    total = np.nan_to_num(distances, posinf=0).sum(axis=1)
    return _ratio(reachers**2, total * (present.sum(axis=1, keepdims=True) - 1))


def pagerank(passes: np.ndarray, present: np.ndarray) -> np.ndarray:
    """How often a player has a ball that follows the passes and now and then starts afresh."""
    onward = _ratio(passes, passes.sum(axis=2, keepdims=True))
    system = np.eye(passes.shape[1]) - DAMPING * onward.mT
    visits = np.linalg.solve(system, present[..., None].astype(float))[..., 0]
    return _ratio(visits, visits.sum(axis=1, keepdims=True))


def clustering(passes: np.ndarray) -> np.ndarray:
    """The strength of a player's triangles, against those he could have (Fagiolo 2007)."""
    strength = np.cbrt(_ratio(passes, passes.max(axis=(1, 2), keepdims=True)))
    either_way = strength + strength.mT
    triangles = (either_way @ either_way * either_way).sum(axis=2)
    linked = passes > 0
    links = linked.sum(axis=1) + linked.sum(axis=2)
    return _ratio(triangles, 2 * (links * (links - 1) - 2 * (linked & linked.mT).sum(axis=2)))


def _lengths(passes: np.ndarray) -> np.ndarray:
    return np.divide(1, passes, out=np.full(passes.shape, np.inf), where=passes > 0)


def _distances(passes: np.ndarray) -> np.ndarray:
    distances = np.where(np.eye(passes.shape[1], dtype=bool), 0, _lengths(passes))
    for via in range(passes.shape[1]):
        np.minimum(distances, distances[:, :, via, None] + distances[:, None, via], out=distances)
    return distances


def _is_tie(route: np.ndarray, shortest: np.ndarray) -> np.ndarray:
    """Sums of fractions that are equal can differ in their last bit. No route is never a tie."""
    return route < shortest + _TIE


def _ratio(top: np.ndarray | float, bottom: np.ndarray) -> np.ndarray:
    return top / np.where(bottom > 0, bottom, np.inf)
