import dagster as dg
from dagster._core.remote_representation.external_data import RepositorySnap

from benchmarks.cluster_costs import large_lake
from football_dag.orchestration.assembly import definitions_for

DAGSTERS_LARGEST_MESSAGE = 100_000_000


def test_the_definitions_of_a_thousand_league_seasons_fit_in_dagsters_messages(tmp_path):
    definitions = definitions_for(large_lake(tmp_path, files=1), default_per_run=1)
    assert (
        len(definitions.resolve_assets_def("actions").partitions_def.get_partition_keys()) == 1000
    )
    described = RepositorySnap.from_def(definitions.get_repository_def(), defer_snapshots=True)
    assert len(dg.serialize_value(described)) < DAGSTERS_LARGEST_MESSAGE / 5
