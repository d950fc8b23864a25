import json
import shutil

import pytest

from football_dag import Lake
from football_dag.errors import UserError
from football_dag.settings import Settings


def test_a_table_has_its_partition_as_text(built_tiny_lake):
    matches = built_tiny_lake.table("matches")
    assert list(matches.columns[:4]) == ["source", "league", "season", "match_id"]
    assert len(matches) == 12
    assert all(isinstance(value, str) for value in matches.iloc[0, :4])


def test_a_table_that_is_not_built_is_empty_with_its_columns(tmp_path):
    assert {"season", "xg"} <= set(Lake(tmp_path).table("shot_xg").columns)


@pytest.mark.parametrize(
    "query",
    [
        "copy matches to '{}'",
        "select 1; copy (select 1) to '{}'",
        "copy (pivot matches on season using count(*)) to '{}'",
        "attach '{}'",
        "from enable_logging(storage = 'file', storage_path = '{}')",
        "from query('from enable_profiling(save_location = ''{}.json'', format = ''json'')')",
        "explain analyze copy matches to '{}'",
    ],
)
def test_a_query_cannot_write(built_tiny_lake, tmp_path, query):
    with pytest.raises(UserError):
        built_tiny_lake.sql(query.format(tmp_path / "out"))
    assert not list(tmp_path.iterdir())


def test_pivots_and_parameters_are_reads(built_tiny_lake):
    assert len(built_tiny_lake.sql("pivot goals on team_id using count(*) group by season")) == 1
    assert built_tiny_lake.sql("select ? as text", ["'; drop"]).text[0] == "'; drop"


def test_a_misspelt_table_gets_a_suggestion(built_tiny_lake):
    with pytest.raises(UserError, match="Did you mean actions"):
        built_tiny_lake.sql("select * from actoins")


def test_a_lake_may_be_moved_to_an_awkward_path(built_tiny_lake, tmp_path):
    moved = shutil.copytree(built_tiny_lake.root, tmp_path / "club=1" / "O'Neill [new] * é")
    assert Lake(moved).table("goals").equals(built_tiny_lake.table("goals"))


def test_a_path_that_would_pass_for_a_partition_is_refused(tmp_path):
    with pytest.raises(UserError, match="would pass for a partition"):
        Lake(tmp_path / "season=2024" / "lake")


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "lake.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(UserError, match=r"format 99.*Upgrade"):
        Lake(tmp_path)


def test_the_seeded_settings_are_the_defaults(tmp_path):
    lake = Lake(tmp_path)
    lake.create()
    assert lake.settings == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [("[operations]\ncore = 1", "operations.core"), ("[operations\n", "not valid TOML")],
)
def test_faulty_settings_name_the_file_and_the_cause(tmp_path, text, message):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(UserError, match=f"settings.toml.*{message}"):
        _ = Lake(tmp_path).settings
