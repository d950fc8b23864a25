from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from football_dag.models.passing import centrality


@pytest.mark.parametrize("mean_passes", [0.0, 0.1, 0.6, 4.0])
def test_measures_equal_those_of_networkx(mean_passes):
    random = np.random.default_rng(1)
    present = np.arange(14) < random.integers(3, 15, size=(12, 1))
    passes = random.poisson(mean_passes, (12, 14, 14)) * (1 - np.eye(14))
    passes *= present[:, :, None] & present[:, None, :]
    ours = centrality.player_measures(passes, present)
    for network, size in enumerate(present.sum(axis=1)):
        graph = nx.from_numpy_array(passes[network, :size, :size], create_using=nx.DiGraph)
        for *_, link in graph.edges(data=True):
            link["length"] = Fraction(1, int(link["weight"]))
        theirs = {
            "passes_made": dict(graph.out_degree(weight="weight")),
            "passes_received": dict(graph.in_degree(weight="weight")),
            "degree": dict(graph.to_undirected().degree),
            "betweenness": nx.betweenness_centrality(graph, weight="length"),
            "closeness": nx.closeness_centrality(graph, distance="length"),
            "pagerank": nx.pagerank(graph, tol=1e-13, max_iter=1000),
            "clustering": nx.clustering(graph, weight="weight"),
        }
        for name, values in theirs.items():
            expected = [float(values[player]) for player in range(size)]
            assert ours[name][network, :size] == pytest.approx(expected, abs=1e-9), name


def test_a_star_is_wholly_centralised_and_an_even_network_not_at_all():
    star = np.zeros((6, 6))
    star[0, 1:] = [1, 2, 3, 4, 5]
    networks = np.stack([star, 1 - np.eye(6)])
    assert centrality.centralisation(networks, np.ones((2, 6), bool)).tolist() == [1, 0]
