"""What Windows and macOS do differently, simulated."""

import os
import subprocess

import pytest

import football_dag
from football_dag.cli import output
from football_dag.errors import UserError
from football_dag.lake import storage
from tests.support import COMMAND, cli, environment


@pytest.mark.parametrize("form", ["table", "csv"])
def test_redirected_output_is_utf8_under_a_code_page(built_tiny_lake, form):
    query = ["query", "select 'Modri' || chr(263) as name", "--format", form]
    done = subprocess.run(
        [*COMMAND, *query, "--lake", built_tiny_lake.root],
        capture_output=True,
        env=environment(PYTHONIOENCODING="cp1252"),
    )
    assert "Modrić".encode() in done.stdout, done.stderr


def hold_open(monkeypatch, tries):
    """Windows refuses to replace a file until its reader lets go."""
    replace, refusals = os.replace, iter(range(tries))

    def refusing(draft, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", refusing)


def test_a_write_waits_for_a_reader(tmp_path, monkeypatch):
    hold_open(monkeypatch, tries=2)
    storage.write_text(tmp_path / "table", "new")
    assert (tmp_path / "table").read_text() == "new"


def test_a_file_that_stays_open_is_named_and_kept(tmp_path, monkeypatch):
    storage.write_text(tmp_path / "table", "old")
    hold_open(monkeypatch, tries=10**6)
    monkeypatch.setattr(storage, "IN_USE_SECONDS", 0.1)
    with pytest.raises(UserError, match="table is open in another program"):
        storage.write_text(tmp_path / "table", "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_suggested_command_suits_windows(monkeypatch):
    monkeypatch.setattr(output.sys, "platform", "win32")
    assert output.command_on(r"C:\My lake", "build") == r'football-dag build --lake "C:\My lake"'


def test_without_openmp_one_message_says_so_and_the_rest_is_built(tiny_files, tmp_path):
    (tmp_path / "xgboost.py").write_text('raise ValueError("libxgboost.dylib could not be loaded")')
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, tiny_files)
    search_path = os.pathsep.join([str(tmp_path), environment()["PYTHONPATH"]])
    done = cli("build", "--lake", lake.root, succeeds=False, PYTHONPATH=search_path)
    assert done.stderr.count("brew install libomp") == 1
    assert "dylib" not in done.stderr
    assert len(lake.table("player_stats")) and len(lake.table("jxt_pairs"))
    assert (lake.root / "report" / "index.html").exists()
