import json
import subprocess
import sys

import pytest

from football_dag import Lake
from football_dag.cli.output import command_on
from tests.support import cli, environment


def test_add_build_status_and_query(tiny_files, tmp_path):
    lake = tmp_path / "lake"
    assert "simulated-north" in cli("add", tiny_files, "--lake", lake).stdout
    assert "stale: " in cli("status", FOOTBALL_DAG_LAKE=lake).stdout

    summary = cli("build", "--lake", lake).stdout
    assert "Threat created together" in summary and "index.html" in summary
    assert cli("build", "--lake", lake).stdout == "Everything is up to date.\n"

    [state] = json.loads(cli("status", "--format", "json", "--lake", lake).stdout)
    assert (state["matches_in"], state["stale"], state["failed"]) == (12, [], {})
    counted = cli("query", "select count(*) as n from matches", "--format", "json", "--lake", lake)
    assert json.loads(counted.stdout) == [{"n": 12}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "nowhere"], "does not exist"),
        (["build", "--league", "mars"], "No league matches 'mars'"),
        (["build", "--season", "1900"], "No season 1900"),
        (["build", "--select", "xt_gird"], "Did you mean xt_grid"),
        (["query", "select nothing from matches"], "nothing"),
        (["query", "delete from matches"], "read-only"),
        (["remove", "--league", "north"], "Aborted"),
        (["demo", "--lake", "/dev/null/lake"], "/dev/null"),
    ],
)
def test_a_mistake_gets_one_message(built_tiny_lake, arguments, message):
    done = cli(*arguments, succeeds=False, FOOTBALL_DAG_LAKE=built_tiny_lake.root)
    assert message in done.stderr
    assert not done.stdout.strip()


@pytest.mark.slow
def test_the_demo_builds_every_model_in_a_lake_of_its_own(tmp_path):
    summary = cli("demo", cwd=tmp_path, FOOTBALL_DAG_LAKE=tmp_path / "mine").stdout
    assert "Expected points above replacement" in summary
    assert "football-dag ui --lake demo_lake" in summary
    assert [each.name for each in tmp_path.iterdir()] == ["demo_lake"]
    assert (tmp_path / "demo_lake/report/index.html").exists()
    lake = Lake(tmp_path / "demo_lake")
    for table in ("xt_grid", "chemistry_predictions", "xpar", "got_players", "pass_forecasts"):
        assert len(lake.table(table).groupby(["league", "season"])) == 6, table


def test_an_empty_lake_says_how_to_add_data(tmp_path):
    assert "football-dag add" in cli("status", cwd=tmp_path).stdout
    assert "football-dag add" in cli("build", cwd=tmp_path, succeeds=False).stderr
    assert not list(tmp_path.iterdir())


def test_text_stays_text_and_numbers_stay_numbers(built_tiny_lake):
    query = "select '=1+1' as name, -1.5::double as x, 'nan'::double as y, chr(27) as escape"
    lake = ("--lake", built_tiny_lake.root)
    assert "'=1+1,-1.5," in cli("query", query, "--format", "csv", *lake).stdout
    assert "\x1b" not in cli("query", query, *lake).stdout
    [row] = json.loads(cli("query", query, "--format", "json", *lake).stdout)
    assert row == {"name": "=1+1", "x": -1.5, "y": None, "escape": "\x1b"}


@pytest.mark.parametrize("arguments", [["--help"], ["status"], ["query", "from goals"], ["build"]])
def test_quick_commands_import_no_heavy_library(built_tiny_lake, arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "football_dag", *arguments],
        capture_output=True,
        text=True,
        check=True,
        env=environment(FOOTBALL_DAG_LAKE=built_tiny_lake.root),
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"dagster", "pandas", "numba", "xgboost", "scipy", "kloppy"}


def test_the_list_of_commands_has_whole_sentences():
    assert "..." not in cli("--help").stdout.partition("Commands:")[2]


def test_a_suggested_command_keeps_the_lake_and_the_project(monkeypatch):
    monkeypatch.setenv("FOOTBALL_DAG_PROJECT", "club")
    assert command_on("my lake", "ui") == "football-dag ui --lake 'my lake' --project club"
