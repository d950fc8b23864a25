"""A lake that the last commit of format 1 wrote, from invented and simulated matches."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from datetime import timedelta

import pytest

import football_dag
from football_dag.pipeline.refreshing import refresh
from football_dag.pipeline.removing import remove
from tests.deliveries.exports import WRITERS, account, counts
from tests.ingest.variants import CORE
from tests.providers import write_opta, write_tables, write_wyscout
from tests.support import CHECKOUT, environment

COMMIT = "df063ce"
ONE, TWO, THREE = map(account, (10, 20, 30))
CORRECTED = ONE.but(kickoff=ONE.kickoff + timedelta(hours=2), taker=104)
SINGLE_MATCHES = [
    write_opta.write_opta,
    write_opta.write_statsperform,
    write_wyscout.write_wyscout_v2,
    write_tables.write_understat,
]
WRITE = """
import sys, football_dag
from football_dag.lake.lake import FORMAT_VERSION
assert FORMAT_VERSION == 1
for folder in sys.argv[2:]:
    football_dag.add(sys.argv[1], folder)
football_dag.build(sys.argv[1], select=["shots", "match_quality"])
"""
FOOTBALL = {
    "matches": "kickoff, home_team_id, away_team_id, home_goals, away_goals",
    "shots": "team_id, player_id, is_goal",
    "stints": "team_id, player_id, is_starter",
}


def football(lake):
    return {
        table: lake.rows(f"select source, season, match_id, {columns} from {table} order by all")[1]
        for table, columns in FOOTBALL.items()
    }


@pytest.fixture(scope="module")
def written(tiny_files, tmp_path_factory):
    root = tmp_path_factory.mktemp("format-1")
    command = ["git", "archive", "--format=zip", COMMIT, "football_dag", "dbt_like_sql"]
    archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy of the project lacks the commit {COMMIT}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(root / "code")
    folders = [tiny_files]
    for writer in WRITERS:
        for name, accounts in (("first", [ONE, TWO, THREE.unplayed()]), ("second", [CORRECTED])):
            folders.append(root / writer.__name__ / name)
            writer(accounts, folders[-1])
    for writer in SINGLE_MATCHES:
        folders.append(root / writer.__name__)
        folders[-1].mkdir()
        writer(folders[-1])
    folders.append(shutil.copytree(folders[-1], root / "understat-corrected"))
    correction = json.loads((folders[-1] / "events.json").read_text())
    correction["shots"]["h"][0]["X"] = "0.777"
    (folders[-1] / "events.json").write_text(json.dumps(correction))
    subprocess.run(
        [sys.executable, "-c", WRITE, root / "lake", *folders],
        cwd=root / "code",
        env=environment(PYTHONPATH=root / "code"),
        check=True,
    )
    return root


@pytest.fixture
def lake(written, tmp_path):
    return football_dag.Lake(shutil.copytree(written / "lake", tmp_path / "lake"))


def test_it_reads_and_builds_whole_and_stays_as_it_is(written, lake):
    before = football(lake)
    assert len(before["matches"]) == 12 + 2 * len(WRITERS) + len(SINGLE_MATCHES)
    assert not lake.damage()

    assert len(lake.table("shots")) == len(before["shots"])

    football_dag.build(lake, select=CORE)

    assert football(lake) == before
    for file in [written / "lake/lake.json", *(written / "lake/manifests").rglob("*.json")]:
        assert (lake.root / file.relative_to(written / "lake")).read_bytes() == file.read_bytes()


def test_it_takes_deliveries_and_keeps_its_corrections(written, lake):
    before = football(lake)
    assert refresh(lake) == ([], [])
    for writer in SINGLE_MATCHES[:-1]:
        [added] = football_dag.add(lake, written / writer.__name__)
        assert (added.unchanged, added.lines()) == (1, [])
    for writer in WRITERS:
        [added] = football_dag.add(lake, written / writer.__name__ / "first")
        assert counts(added) == {"passed over": [10]}
        remove(lake, added.league_season, match=["30"])

    football_dag.build(lake, select=["shots", "match_quality"])

    assert football(lake) == before
    assert "30" not in set(lake.table("fixtures").match_id)
    assert json.loads((lake.root / "lake.json").read_text()) == {"format_version": 2}


def test_understats_shots_keep_their_correction_and_gain_the_columns_they_lacked(written, lake):
    def shots():
        football_dag.build(lake, select=["shots"], league="understat")
        return lake.sql("from shots where source = 'understat' order by minute")

    before = shots()
    [added] = football_dag.add(lake, written / "write_understat")
    assert added.passed_over == {"7001": "the lake has a later correction of its shots"}
    [added] = football_dag.add(lake, written / "understat-corrected")
    assert (added.unchanged, added.lines()) == (1, [])
    after = shots()
    assert after.x.tolist() == pytest.approx(before.x.tolist(), abs=0.01)
    assert after.is_on_target.notna().all()
    assert not football_dag.add(lake, written / "understat-corrected")[0].is_change
