import shutil

import pytest

from football_dag import add, build
from football_dag.lake import schema
from football_dag.lake.declarations import LAYERS
from football_dag.pipeline import graph
from football_dag.pipeline.status import status
from football_dag.simulation import simulate
from tests.support import (
    CHECKOUT,
    assert_same_tables,
    built_from_nothing,
    cli,
    deliver,
    receipt_times,
    rerun_since,
)


def steps_built(result):
    return {task.step_name for task in result.built}


def made_by(*tables):
    return {graph.producers()[table].name for table in tables}


def test_a_second_build_does_nothing(tiny_lake):
    assert build(tiny_lake).built == []
    assert status(tiny_lake)[0].stale == []


def test_a_forced_build_gives_the_same_bytes(tiny_lake):
    before = {file: file.read_bytes() for file in tiny_lake.root.rglob("data.parquet")}
    assert len(build(tiny_lake, force=True).built) > 30
    assert [file for file, content in before.items() if file.read_bytes() != content] == []


def test_select_builds_an_asset_and_its_upstream_only(tiny_files, tmp_path):
    add(tmp_path, tiny_files)
    built = steps_built(build(tmp_path, select=["xt_grid"]))
    assert made_by("raw_files", "actions", "xt_grid") <= built
    assert not made_by("jxt_pairs", "shot_xg") & built


def test_a_setting_rebuilds_only_what_depends_on_it(tiny_lake):
    (tiny_lake.root / "settings.toml").write_text("[got]\nmin_minutes = 300\n")
    assert "got_players" in status(tiny_lake)[0].stale
    built = steps_built(build(tiny_lake))
    assert made_by("got_players") <= built
    assert not made_by("actions", "xt_grid", "shot_xg") & built


@pytest.mark.slow
def test_a_matchday_rebuilds_its_league_and_pool_only(tmp_path):
    simulate(tmp_path / "early", leagues=2, teams=6, seasons=2, rounds=9)
    simulate(tmp_path / "late", leagues=2, teams=6, seasons=2)
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "early")
    [south] = lake.league_seasons("south", lake.league_seasons()[-1].season)
    deliver(tmp_path / "late", tmp_path / "early", "South")
    add(lake, tmp_path / "early")

    built = build(lake).built
    assert {task.key for task in built if task.step.layer == "core"} == {south.key}
    assert {task.key for task in built if task.step.scope == "pool"} == {south.pool.key}
    assert_same_tables(lake, built_from_nothing(tmp_path / "fresh", tmp_path / "early"))
    assert lake.table("xpar").season.nunique() == 2


@pytest.fixture
def edited_code(tmp_path):
    """A copy of the code that a test may edit, and a way to run the command from it."""
    for package in ("football_dag", "dbt_like_sql"):
        shutil.copytree(CHECKOUT / package, tmp_path / "code" / package)
    return tmp_path / "code"


def run_from(code, *arguments, **options):
    return cli(*arguments, cwd=code, PYTHONPATH=code, **options)


def test_a_change_of_model_code_rebuilds_that_model(tiny_lake, edited_code):
    before = receipt_times(tiny_lake)
    with (edited_code / "football_dag/models/xt/__init__.py").open("a") as module:
        module.write("# edited\n")
    run_from(edited_code, "build", "--lake", tiny_lake.root)
    rerun = {task.rpartition("/")[2] for task in rerun_since(tiny_lake, before)}
    assert made_by("xt_grid") <= rerun
    assert not made_by("actions", "shot_xg") & rerun


def test_a_change_of_shared_code_makes_every_table_stale(built_tiny_lake, edited_code):
    with (edited_code / "football_dag/pipeline/publishing.py").open("a") as module:
        module.write("# edited\n")
    shown = run_from(edited_code, "status", "--format", "json", "--lake", built_tiny_lake.root)
    assert '"raw_files"' in shown.stdout


def test_every_table_states_its_grain_and_key_and_describes_its_columns():
    for table in schema.stored_tables().values():
        assert table.grain and table.key, table.name
        assert all(column.description for column in table.columns), table.name


def test_no_step_reads_from_a_later_layer():
    for step in graph.stored_steps():
        inputs = (graph.producers()[name] for name in graph.upstream_tables(step))
        later = [up.name for up in inputs if up.layer in LAYERS[LAYERS.index(step.layer) + 1 :]]
        assert not later, step.name
