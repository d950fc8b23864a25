import dagster as dg
from dagster._core.remote_representation.external_data import RepositorySnap

from football_dag import Lake
from football_dag.lake.ledger import Ledger
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration.assembly import own_definitions

DAGSTERS_LARGEST_MESSAGE = 100_000_000


def test_the_definitions_of_a_thousand_league_seasons_fit_in_dagsters_messages(tmp_path):
    lake = Lake(tmp_path)
    for league in range(50):
        for year in range(2000, 2020):
            lake.raw.write(Ledger(LeagueSeason("s", f"l{league}", str(year), "statsbomb", "L")))
    definitions = own_definitions(lake, default_per_run=1)
    assert definitions.resolve_assets_def("actions").partitions_def.get_num_partitions() == 1000
    described = RepositorySnap.from_def(definitions.get_repository_def(), defer_snapshots=True)
    assert len(dg.serialize_value(described)) < DAGSTERS_LARGEST_MESSAGE / 5
