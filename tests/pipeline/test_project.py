"""A club's own models, from `init` to a table, and every mistake in a declaration."""

import json

import pytest

from football_dag import build
from football_dag.cli.init import init
from football_dag.errors import UserError
from football_dag.lake.declarations import PROJECT_VARIABLE, notice_project
from football_dag.orchestration import definitions_for
from football_dag.pipeline.parsing import tables_read
from football_dag.pipeline.status import status
from tests.support import cli


@pytest.fixture
def project(tmp_path, monkeypatch):
    init(tmp_path / "club")
    with monkeypatch.context() as patched:
        patched.setenv(PROJECT_VARIABLE, str(tmp_path / "club"))
        yield tmp_path / "club"
    notice_project()


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_the_examples_are_built_checked_and_in_the_lineage(project, tiny_lake):
    assert {"scorers", "home_advantage"} <= set(status(tiny_lake)[0].stale)
    assert {task.step_name for task in build(tiny_lake).built} == {
        "scorers",
        "project.home_advantage",
    }
    scored = tiny_lake.sql("select count(*) as goals from goals where not is_own_goal").goals[0]
    assert tiny_lake.table("scorers").goals.sum() == scored
    assert tiny_lake.table("home_advantage").team_name.nunique() == 4
    specs = {s.key.path[0]: s for s in definitions_for(tiny_lake).resolve_all_asset_specs()}
    assert [dep.asset_key.path for dep in specs["scorers"].deps] == [["goals"]]

    edit(project / "steps/home_advantage.py", "at_home,", "at_home + 100,")
    assert [task.step_name for task in build(tiny_lake).built] == ["project.home_advantage"]
    assert tiny_lake.table("home_advantage").home_margin.min() > 90

    edit(project / "dbt_like_sql/marts/scorers.sql", "count(*)", "0")
    edit(project / "steps/home_advantage.py", '"home_goals"', '"home_gaols"')
    with pytest.raises(UserError, match="fails its check someone_scored") as failure:
        build(tiny_lake)
    assert "'home_gaols' (in home_advantage.py, line" in str(failure.value)
    assert tiny_lake.table("scorers").goals.sum() == scored


def test_the_option_names_a_project_and_a_lake_never_does(tiny_lake):
    lake, inside = ("--lake", tiny_lake.root), tiny_lake.root
    cli("init", inside)
    (inside / "steps/home_advantage.py").write_text("raise SystemExit('it was run')")
    assert "up to date" in cli("build", *lake, cwd=inside).stdout
    cli("build", "--select", "scorers", "--project", inside, *lake)
    counted = cli(
        "query",
        "select count(*) > 0 as a from scorers",
        "--format",
        "json",
        *lake,
        "--project",
        inside,
    )
    assert json.loads(counted.stdout) == [{"a": True}]
    assert "already there" in cli("init", inside, succeeds=False).stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("scorers.yml", "checks:", "check:", "`check` is not a key here. Did you mean checks"),
        ("scorers.yml", "    query:", "    sql:", "check someone_scored: `sql` is not a key"),
        ("scorers.yml", "    query:", "    severity: warning\n    query:", "one of error, warn"),
        ("scorers.yml", "[team_id, player_id]", "team_id", "`key` must be a list of names"),
        ("scorers.yml", "[team_id, player_id]", "[club_id]", "club_id, which is not a column"),
        ("scorers.yml", "  team_name:", "  shirt:", "define scorers.shirt"),
        ("scorers.yml", "description: Goals by player.", "", "lacks `description`"),
        ("scorers.yml", "grain:", "settings: [xtt]\ngrain:", "no settings are called xtt"),
        ("scorers.sql", "* from goals", "* from goal", "no such table. Did you mean goals"),
        ("scorers.sql", "* from goals", "* from scorers", "in a circle"),
        ("scorers.sql", "group by", "grup by", "syntax error"),
        ("home_advantage.yml", "scope: league", "scope: season", "one of league, pool, lake"),
        ("home_advantage.yml", "  home_advantage:", "  goals:", "already a table called goals"),
        ("home_advantage.yml", "    grain:", "    grian:", "table home_advantage: `grian`"),
    ],
)
def test_a_mistake_is_named_with_its_file(project, built_tiny_lake, file, old, new, message):
    edit(next(project.rglob(file)), old, new)
    with pytest.raises(UserError, match=file.partition(".")[0]) as refusal:
        status(built_tiny_lake)
    assert message in str(refusal.value)


def test_a_model_without_a_declaration_is_not_passed_over(project, built_tiny_lake):
    (project / "dbt_like_sql/forgotten.sql").write_text("select 1")
    with pytest.raises(UserError, match=r"put forgotten\.yml beside it"):
        status(built_tiny_lake)
    [notice] = definitions_for(built_tiny_lake).resolve_all_asset_specs()
    assert "forgotten.yml" in notice.description


@pytest.mark.parametrize(
    ("query", "read"),
    [
        ("with goals as (select * from goals) select * from goals", "goals"),
        ("with a as (from shots), shots as (from a) from shots", "shots"),
        ("select * from (with goals as (select 1) from goals), goals", "goals"),
        ("with recursive t as (from goals union all from t) from t", "goals"),
        ("select * replace (1 as passes) from Passes;", "passes"),
        ("select 'from shots' as a -- from teams\nfrom goals", "goals"),
        ("select coalesce((select max(x) from shots), 0) from goals", "goals shots"),
        ("select * from (values ((select 1 from goals)))", "goals"),
        ("with a as (select 1) select * from a", ""),
    ],
)
def test_dependencies_follow_the_reach_of_each_name(tmp_path, query, read):
    (tmp_path / "model.sql").write_text(query)
    assert list(tables_read([tmp_path / "model.sql"]).values()) == [read.split()]


POOLED = """
import pandas as pd

def run(inputs):
    return {"numbers": {member: pd.DataFrame({"n": %s}) for member in inputs.members}}
"""
POOLED_DECLARATION = """
scope: pool
inputs: [matches]
tables:
  numbers:
    {description: Numbers., key: [n], is_presorted: true, columns: {n: integer | A number.}}
"""


@pytest.mark.parametrize("numbers", [[1, 2, 10], [10, 1, 2], [1, 2, 2], [1, 2, None]])
def test_rows_that_are_said_to_be_sorted_are_not_trusted(project, tiny_lake, numbers):
    (project / "steps/numbers.py").write_text(POOLED % numbers)
    (project / "steps/numbers.yml").write_text(POOLED_DECLARATION)
    if set(numbers) == {1, 2, 10}:
        build(tiny_lake, select=["numbers"])
        assert tiny_lake.table("numbers").n.tolist() == [1, 2, 10]
    else:
        with pytest.raises(UserError, match="fails its check key_is_unique"):
            build(tiny_lake, select=["numbers"])
        assert tiny_lake.table("numbers").empty
