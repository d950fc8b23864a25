import pytest

from football_dag.models.passing.season import Season


@pytest.fixture(scope="session")
def lake(demo_lake):
    return demo_lake(select=["pass_forecasts", "pass_network_players", "fixtures"])


@pytest.fixture(scope="session")
def frames(lake):
    """Matches, appearances and passes of one simulated season."""
    return [
        lake.table(name, "north", "2024-25") for name in ("matches", "pass_appearances", "passes")
    ]


@pytest.fixture(scope="session")
def season(frames):
    return Season(*frames)
