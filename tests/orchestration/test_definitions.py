"""The graph that Dagster is shown, alone and inside a club's own project."""

import re

import dagster as dg
import pandas as pd
import pytest

from football_dag import Lake
from football_dag.lake import schema
from football_dag.lake.ledger import Ledger
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration import automation, definitions_for
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.serving import instance_home
from football_dag.orchestration.specs import Names, Specs
from football_dag.pipeline.plan import Plan
from tests.support import CHECKOUT


def specs_of(definitions):
    return {spec.key.to_user_string(): spec for spec in definitions.resolve_all_asset_specs()}


@pytest.fixture
def unbuilt_lake(tmp_path):
    lake = Lake(tmp_path / "lake")
    for league, season, kind in [
        ("north", "2021-22", "club"),
        ("north", "2022-23", "club"),
        ("south", "2021-22", "club"),
        ("cup", "2022", "national"),
    ]:
        lake.raw.write(Ledger(LeagueSeason("w", league, season, "wyscout", league, kind=kind)))
    return lake


def test_every_table_of_the_lakes_providers_is_a_described_asset(built_tiny_lake):
    definitions = definitions_for(built_tiny_lake)
    dg.Definitions.validate_loadable(definitions)
    specs = specs_of(definitions)
    built = {folder.name for folder in (built_tiny_lake.root / "tables").iterdir()}
    assert built < specs.keys()
    assert not {"wyscout_events", "plain_matches"} & specs.keys()
    assert [name for name, spec in specs.items() if not spec.deps] == ["delivered_files"]
    for name in specs.keys() & schema.stored_tables().keys():
        assert specs[name].description and specs[name].code_version
        assert specs[name].metadata["dagster/column_schema"].columns[0].name == "source"
        assert specs[name].partitions_def.get_num_partitions() == 1
    ops = {node.name for node in definitions.resolve_assets_def("xpar").node_def.nodes}
    assert {"staging", "core", "xt", "chemistry", "xg", "leviathan", "xpar", "got"} < ops


def test_an_asset_shows_the_views_that_its_sql_reads(built_tiny_lake):
    specs = specs_of(definitions_for(built_tiny_lake))
    assert "**The view `usable_matches`.**" in specs["periods"].description
    assert "teams" not in {dep.asset_key.path[0] for dep in specs["player_xt"].deps}


def test_an_empty_lake_loads_and_says_how_to_add_data(tmp_path):
    definitions = definitions_for(tmp_path)
    dg.Definitions.validate_loadable(definitions)
    assert "has no data yet" in specs_of(definitions)["add_data_to_begin"].description


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[operations]\nrefresh_timezone = "London"', "refresh_timezone: 'London'"),
        ('[operations]\nrefresh_cron = "daily"', "refresh_cron: 'daily'"),
        ("[xt]\nx_bins = 1", "xt.x_bins"),
    ],
)
def test_a_faulty_setting_is_named_and_the_graph_stays(unbuilt_lake, text, named):
    (unbuilt_lake.root / "settings.toml").write_text(text)
    definitions = definitions_for(unbuilt_lake)
    specs = specs_of(definitions)
    assert named in specs["mend_the_settings"].description
    assert "xpar" in specs and len(definitions.sensors) == 3
    assert definitions.schedules[0].execution_timezone == "UTC"


def test_a_league_season_feeds_its_own_and_later_pools(unbuilt_lake):
    [dep] = specs_of(definitions_for(unbuilt_lake))["pool_files"].deps
    feeds = dep.partition_mapping.downstream_partition_keys_by_upstream_partition_key
    assert set(feeds["w/south/2021-22"]) == {
        "w/north/2021-22",
        "w/south/2021-22",
        "w/north/2022-23",
    }
    assert set(feeds["w/north/2022-23"]) == {"w/north/2022-23"}
    assert set(feeds["w/cup/2022"]) == {"w/cup/2022"}


def test_automation_waits_for_a_change_and_gives_up_on_runs_that_keep_dying(unbuilt_lake):
    specs = Specs(Plan(unbuilt_lake), Names())
    given = (specs, Partitions(specs.plan.league_seasons), set(schema.stored_tables()))
    progress = automation.Progress.resume(None, "first")
    assert automation.next_runs(*given, progress) == []

    progress = automation.Progress.resume(progress.cursor(), "second")
    rounds = [automation.next_runs(*given, progress) for _ in range(5)]
    assert [len(requests) for requests in rounds] == [1, 1, 1, 0, 0]
    assert rounds[0][0].tags["league"] == "cup, north, south"


@pytest.mark.parametrize("is_range", [False, True], ids=["one partition", "a range"])
def test_a_host_with_its_own_executor_and_players_reads_a_table(tiny_lake, is_range):
    ours = definitions_for(tiny_lake.root, key_prefix="football")
    partitions = specs_of(ours)["football/players"].partitions_def
    [key] = partitions.get_partition_keys()

    @dg.asset(ins={"listed": dg.AssetIn(["football", "players"])})
    def players(listed: pd.DataFrame):
        return len(listed)

    @dg.asset(ins={"goals": dg.AssetIn(["football", "goals"])}, partitions_def=partitions)
    def goal_count(goals: pd.DataFrame):
        return len(goals)

    host = dg.Definitions([players, goal_count], executor=dg.multiprocess_executor)
    merged = dg.Definitions.merge(host, ours)
    dg.Definitions.validate_loadable(merged)
    ends = {f"dagster/asset_partition_range_{end}": key for end in ("start", "end")}
    aim = {"tags": ends} if is_range else {"partition_key": key}
    result = dg.materialize(merged.assets, selection=["football/goals", "goal_count"], **aim)
    assert result.output_for_node("goal_count") == len(tiny_lake.table("goals")) > 0
    result = dg.materialize(merged.assets, selection=["players"])
    assert result.output_for_node("players") == len(tiny_lake.table("players"))


def test_the_component_takes_a_lake_from_the_projects_root(tiny_lake):
    from dagster.components.testing import create_defs_folder_sandbox

    with create_defs_folder_sandbox() as sandbox:
        folder = sandbox.defs_folder_path / "football"
        folder.mkdir()
        (folder / "defs.yaml").write_text(
            "type: football_dag.orchestration.FootballDagComponent\n"
            f"attributes: {{lake: '{tiny_lake.root}', key_prefix: football}}"
        )
        with sandbox.load_component_and_build_defs(defs_path=folder) as (_, definitions):
            assert specs_of(definitions)["football/xpar"].partitions_def.get_num_partitions() == 1


def test_only_the_clusters_launcher_imports_a_private_module_of_dagster():
    files = (CHECKOUT / "football_dag").rglob("*.py")
    private = [f.name for f in files if re.search(r"(from|import) dagster\._", f.read_text())]
    assert private == ["launcher.py"]


def test_the_instance_of_a_format_1_lake_keeps_its_history(tmp_path, monkeypatch):
    home = tmp_path / ".dagster"
    home.mkdir()
    monkeypatch.setenv("DAGSTER_HOME", str(home))

    def configure(module, name):
        (home / "dagster.yaml").write_text(
            f"telemetry:\n  enabled: false\nevent_log_storage:\n  module: {module}\n"
            f"  class: {name}\n  config:\n    base_dir:\n      env: DAGSTER_HOME\n"
        )

    configure("dagster._core.storage.event_log", "ConsolidatedSqliteEventLogStorage")
    with dg.DagsterInstance.from_config(str(home)) as instance:
        instance.report_runless_asset_event(dg.AssetMaterialization("matches"))
    configure("football_dag.orchestration.event_log", "PooledSqliteEventLog")
    with dg.DagsterInstance.from_config(str(instance_home(Lake(tmp_path)))) as instance:
        assert instance.has_asset_key(dg.AssetKey("matches"))


@pytest.mark.parametrize(
    ("tags", "is_lost"),
    [
        ({"backfill": "b", "failure_reason": "UNEXPECTED_TERMINATION"}, True),
        ({"backfill": "b", "failure_reason": "STEP_FAILURE"}, False),
        ({"backfill": "b", "will_retry": "true"}, False),
        ({"failure_reason": "UNEXPECTED_TERMINATION"}, False),
    ],
)
def test_only_a_backfills_run_that_died_for_good_is_taken_up(tags, is_lost):
    run = dg.DagsterRun("Build", tags={f"dagster/{key}": value for key, value in tags.items()})
    assert bool(automation.lost_backfill_run(run)) == is_lost
