"""A derived file that is damaged is never served, and the next build makes it again."""

import os
import shutil

import duckdb
import pytest

from football_dag import Lake, add, build, remove
from football_dag.errors import UserError
from football_dag.pipeline import graph
from football_dag.pipeline.status import status
from tests.support import cli


def cut_short(file):
    file.write_bytes(file.read_bytes()[:500])


def keep_ten_rows(file):
    rows = duckdb.read_parquet(str(file), hive_partitioning=False).limit(10).to_arrow_table()
    duckdb.from_arrow(rows).write_parquet(str(file))


def flip_a_byte(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 3] ^= 1
    file.write_bytes(content)


@pytest.mark.parametrize("damage", [cut_short, keep_ten_rows, flip_a_byte, os.unlink])
def test_a_damaged_table(tiny_lake, damage):
    whole = tiny_lake.table("shots")
    damage(tiny_lake.table_file("shots", *tiny_lake.league_seasons()))
    with pytest.raises(UserError, match=r"shots of statsbomb/.* `football-dag build`"):
        tiny_lake.table("shots")
    assert "shots" in status(tiny_lake)[0].stale
    assert [task.step_name for task in build(tiny_lake).built] == ["shots"]
    assert tiny_lake.table("shots").equals(whole)


def test_status_works_without_its_own_table(tiny_lake):
    cut_short(tiny_lake.table_file("match_quality", *tiny_lake.league_seasons()))
    [found] = status(tiny_lake)
    assert found.matches_in == 12 and "match_quality" in found.stale


def test_a_cut_report_file_and_a_garbled_receipt(tiny_lake):
    page = max((tiny_lake.root / "report").rglob("*.js"), key=lambda file: file.stat().st_size)
    whole = page.read_bytes()
    cut_short(page)
    next(tiny_lake.root.rglob("receipts/**/goals.json")).write_text('{"parts": 3}')
    assert {task.step_name for task in build(tiny_lake).built} == {"goals", "report"}
    assert page.read_bytes() == whole


def test_a_copy_with_new_times_is_whole(built_tiny_lake, tmp_path):
    copy = shutil.copytree(built_tiny_lake.root, tmp_path / "lake", copy_function=shutil.copyfile)
    assert {task.step_name for task in build(copy).built} <= {"report"}


@pytest.mark.parametrize(
    ("library", "stale", "current"),
    [("xgboost", "chemistry_predictor", "actions"), ("duckdb", "raw_files", None)],
)
def test_a_new_library_makes_its_tables_stale(built_tiny_lake, tmp_path, library, stale, current):
    newer = tmp_path / f"{library}-99.dist-info"
    newer.mkdir()
    (newer / "METADATA").write_text(f"Name: {library}\nVersion: 99\n")
    shown = cli("status", "--format", "json", "--lake", built_tiny_lake.root, cwd=tmp_path).stdout
    assert f'"{stale}"' in shown and f'"{current}"' not in shown


def test_the_only_league_season_is_removed_during_a_build(tiny_lake):
    [only] = tiny_lake.league_seasons()
    last_of_core = [step.name for step in graph.stored_steps() if step.layer == "core"][-1]

    def remove_midway(outcome, total):
        if outcome.task.step_name == last_of_core:
            remove(tiny_lake, only)

    build(tiny_lake, force=True, on_progress=remove_midway)
    assert tiny_lake.league_seasons() == [] and not list(tiny_lake.root.rglob("data.parquet"))
    pages = (file for file in (tiny_lake.root / "report").rglob("*") if file.is_file())
    assert not any(b"Ashwick" in file.read_bytes() for file in pages)


def test_status_counts_matches_after_a_partial_build(tiny_files, tmp_path):
    add(tmp_path, tiny_files)
    build(tmp_path, select=["matches"])
    assert status(Lake(tmp_path))[0].matches_in == 12
