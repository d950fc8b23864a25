import dagster as dg
import pytest

from football_dag import Lake, add
from football_dag.lake import schema
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.raw import DeliveredFile
from football_dag.orchestration import automation
from football_dag.orchestration.assembly import definitions_for
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.recording import unrecorded_events
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan
from tests.support import assert_same_tables


@pytest.fixture
def unreadable_lake(tmp_path):
    """Four league-seasons whose one file is cut short."""
    lake = Lake(tmp_path / "lake")
    (tmp_path / "events.json").write_text('[{"eventId": 8, ')
    files = [DeliveredFile("events", "events.json", tmp_path / "events.json")]
    for league, season, kind in [
        ("north", "2021-22", "club"),
        ("north", "2022-23", "club"),
        ("south", "2021-22", "club"),
        ("cup", "2022", "national"),
    ]:
        lake.raw.store(LeagueSeason("w", league, season, "wyscout", league, kind=kind), files)
    return lake


def test_every_table_is_a_described_partitioned_asset(built_tiny_lake):
    definitions = definitions_for(built_tiny_lake)
    dg.Definitions.validate_loadable(definitions)
    specs = {spec.key.to_user_string(): spec for spec in definitions.resolve_all_asset_specs()}
    assert specs.keys() == {*schema.stored_tables(), "report"}
    assert {spec.group_name for spec in specs.values()} == set(graph.LAYERS)
    assert [name for name, spec in specs.items() if not spec.deps] == ["raw_files"]
    for name in schema.stored_tables():
        assert specs[name].description
        assert specs[name].metadata["dagster/column_schema"].columns[0].name == "source"
        assert specs[name].partitions_def.get_num_partitions() == 1


def test_an_empty_lake_loads_and_says_how_to_add_data(tmp_path):
    definitions = definitions_for(Lake(tmp_path))
    dg.Definitions.validate_loadable(definitions)
    specs = definitions.resolve_all_asset_specs()
    assert any("has no data yet" in (spec.description or "") for spec in specs)


def test_a_league_season_feeds_its_own_and_later_pools(unreadable_lake):
    feeds = (
        Partitions(unreadable_lake).to_pools().downstream_partition_keys_by_upstream_partition_key
    )
    assert set(feeds["w/south/2021-22"]) == {
        "w/north/2021-22",
        "w/south/2021-22",
        "w/north/2022-23",
    }
    assert set(feeds["w/north/2022-23"]) == {"w/north/2022-23"}
    assert set(feeds["w/cup/2022"]) == {"w/cup/2022"}


def test_a_run_builds_what_the_cli_does_and_needs_no_recording(
    tiny_files, built_tiny_lake, tmp_path
):
    lake, instance = Lake(tmp_path), dg.DagsterInstance.ephemeral()
    [added] = add(lake, tiny_files)
    job = definitions_for(lake).resolve_job_def("build")
    result = job.execute_in_process(partition_key=added.league_season.key, instance=instance)

    assert_same_tables(lake, built_tiny_lake)
    [matches] = [
        e for e in result.get_asset_materialization_events() if e.asset_key.path == ["matches"]
    ]
    assert matches.materialization.metadata["dagster/partition_row_count"].value == 12
    checks = result.get_asset_check_evaluations()
    assert len(checks) == sum(len(table.checks) for table in schema.stored_tables().values())
    assert all(check.passed for check in checks)
    assert list(unrecorded_events(lake, instance)) == []


def test_what_the_cli_built_is_recorded_once(built_tiny_lake):
    instance = dg.DagsterInstance.ephemeral()
    for batch in unrecorded_events(built_tiny_lake, instance):
        for event in batch:
            instance.report_runless_asset_event(event)
    grid = instance.get_latest_materialization_event(dg.AssetKey("xt_grid")).asset_materialization
    assert grid.metadata["dagster/row_count"].value == 16 * 12
    assert "data:image/png" in grid.metadata["figure"].value
    assert list(unrecorded_events(built_tiny_lake, instance)) == []


def test_a_failure_fails_the_run_and_holds_up_what_depends_on_it(unreadable_lake):
    job = definitions_for(unreadable_lake).resolve_job_def("build")
    result = job.execute_in_process(partition_key="w/cup/2022", raise_on_error=False)
    built = {event.asset_key.path[0] for event in result.get_asset_materialization_events()}
    assert not result.success
    assert "raw_files" in built
    assert not built & {"actions", "xt_grid", "shot_xg"}


def test_automation_waits_for_a_change_and_gives_up_on_runs_that_keep_dying(unreadable_lake):
    plan, partitions = Plan(unreadable_lake), Partitions(unreadable_lake)
    progress = automation.Progress.resume(None, "first")
    assert automation.next_runs(plan, partitions, progress) == []

    progress = automation.Progress.resume(progress.cursor(), "second")
    waves = [automation.next_runs(plan, partitions, progress) for _ in range(7)]
    has_xg = [dg.AssetKey("shot_xg") in request.asset_selection for [request] in waves[:6]]
    assert has_xg == [False] * 3 + [True] * 3
    assert waves[6] == []
