import networkx as nx
import pytest


def test_a_seasons_measures_are_those_of_all_its_passes(lake, frames):
    passes = frames[2]
    team = passes.team_id.iloc[0]
    links = passes[passes.team_id == team].groupby(["passer_id", "receiver_id"]).passes.sum()
    graph = nx.from_pandas_edgelist(
        links.reset_index(), "passer_id", "receiver_id", "passes", nx.DiGraph
    )
    players = lake.table("pass_network_players", "north", "2024-25").query("team_id == @team")
    graph.add_nodes_from(players.player_id)
    ours = players.set_index("player_id").pagerank.to_dict()
    assert ours == pytest.approx(nx.pagerank(graph, weight="passes", tol=1e-12))


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("pass_network_players", "passes_made"),
        ("pass_network_match_players", "passes_received"),
        ("pass_network_teams", "passes"),
        ("pass_network_match_teams", "passes"),
    ],
)
def test_every_pass_is_in_every_table(lake, table, column):
    assert lake.table(table)[column].sum() == lake.table("passes").passes.sum()
