import pytest

TABLES = ["best_elevens", "jxt_centrality", "team_threat_zones", "chemistry_scores", "xt_scores"]


@pytest.fixture(scope="session")
def demo(demo_lake):
    return demo_lake([*TABLES, "got_players", "similar_players", "team_match_stats"])


@pytest.fixture(scope="session")
def wyscout(real_lake):
    return real_lake("wyscout", TABLES)


@pytest.fixture(scope="session")
def statsbomb(real_lake):
    return real_lake("statsbomb", TABLES)
