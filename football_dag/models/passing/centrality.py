"""Network measures for many passing networks at once.

`passes` is [network, passer, receiver], and `present` [network, player] says which rows are real.
As in Peña and Touchette (2012), the distance along a link is one over its passes.
"""

import numpy as np

from football_dag.models.compiled import compiled

DAMPING = 0.85
# Sums of fractions that are equal can differ in their last bit.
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
    through = _through(*_shortest_routes(passes))
    others = present.sum(axis=1, keepdims=True) - 1
    return _ratio(through, others * (others - 1))


def closeness(passes: np.ndarray, present: np.ndarray) -> np.ndarray:
    """One over the mean distance to a player, scaled by the share of others who can reach him."""
    distances, _ = _shortest_routes(passes)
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


@compiled
def _shortest_routes(passes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Their length and their number, by Floyd and Warshall's method."""
    distances, routes = 1 / passes, 1.0 * (passes > 0)
    size = passes.shape[1]
    for network in range(len(passes)):
        distance, count = distances[network], routes[network]
        for player in range(size):
            distance[player, player] = count[player, player] = 0
        for via in range(size):
            for start in range(size):
                to_via, ways = distance[start, via], count[start, via]
                for end in range(size if ways else 0):
                    route, shortest = to_via + distance[via, end], distance[start, end]
                    old = count[start, end] * (shortest < route + _TIE)
                    count[start, end] = old + ways * count[via, end] * (route < shortest + _TIE)
                    distance[start, end] = min(route, shortest)
    return distances, routes


@compiled
def _through(distances: np.ndarray, routes: np.ndarray) -> np.ndarray:
    """The sum, over every two others, of the share of their shortest routes that a player is on."""
    through, size = np.zeros(routes.shape[:2]), routes.shape[1]
    for network in range(len(routes)):
        distance, count = distances[network], routes[network]
        for via in range(size):
            total = 0.0
            for start in range(size):
                to_via, ways = distance[start, via], count[start, via]
                for end in range(size if ways else 0):
                    is_on_the_way = to_via + distance[via, end] < distance[start, end] + _TIE
                    total += is_on_the_way * ways * count[via, end] / max(count[start, end], 1)
            through[network, via] = total
    return through


def _ratio(top: np.ndarray | float, bottom: np.ndarray) -> np.ndarray:
    return top / np.where(bottom > 0, bottom, np.inf)
