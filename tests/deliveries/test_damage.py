"""Files that cannot be rebuilt are named when damaged, and restored by adding them again."""

import os
import shutil
from datetime import timedelta

import pytest

import football_dag
from football_dag.errors import UserError
from football_dag.pipeline.refreshing import refresh
from tests.deliveries.exports import WRITERS, Club, account, counts, plain, statsbomb

ONE, TWO = account(10), account(20)
CORRECTED = ONE.but(kickoff=ONE.kickoff + timedelta(hours=2), taker=104)


def lose(file):
    file.unlink()


def cut(file):
    file.write_bytes(file.read_bytes()[:-40])


def cut_and_keep_the_date(file):
    status = file.stat()
    cut(file)
    os.utime(file, (status.st_atime, status.st_mtime))


def alter(file):
    file.write_bytes(file.read_bytes().replace(b"10", b"11", 1))


def empty(file):
    file.write_bytes(b"")


def reshape(file):
    file.write_text('{"league_season": [], "files": 3, "followed": [{"kind": 1}], "removed": []}')


@pytest.mark.parametrize(
    ("writer", "harm"),
    [*zip(WRITERS, [lose, cut, alter], strict=True), (statsbomb, cut_and_keep_the_date)],
)
def test_a_raw_file_is_named_holds_up_only_its_league_and_is_restored(tmp_path, writer, harm):
    club = Club(tmp_path, writer)
    own = club.add("first", ONE, TWO).league_season
    assert club.built() == [ONE, TWO]
    file = next(f for f in club.lake.raw.files(own) if f.role in ("events", "records"))
    harm(file.location)
    other = club.add("first", source="other", follow=False).league_season

    [damage] = club.lake.damage()
    assert (damage.file, damage.league_season_key) == (file.location, own.key)
    with pytest.raises(UserError, match=rf"{file.name}.*Add its files again"):
        club.built()
    assert set(club.lake.table("fixtures").source) == {own.source, other.source}

    added = club.add("first")
    assert (counts(added), added.lines()) == ({}, ["Lost or damaged files restored: 1"])
    assert not club.lake.damage()
    football_dag.build(club.lake, select=["fixtures"])


def test_a_refresh_restores_a_raw_file_from_a_folder_that_has_not_changed(tmp_path):
    club = Club(tmp_path, statsbomb)
    club.add("first", ONE, TWO)
    club.add("second", CORRECTED)
    shutil.rmtree(club.lake.root / "raw")
    assert refresh(club.lake).problems == []
    assert club.built() == [CORRECTED, TWO]


def test_the_loss_of_a_superseded_file_is_no_damage(tmp_path):
    club = Club(tmp_path, statsbomb)
    [first] = [
        f for f in club.lake.raw.files(club.add("a", ONE).league_season) if f.role == "events"
    ]
    club.add("b", CORRECTED)
    first.location.unlink()
    assert not club.lake.damage()
    assert club.built() == [CORRECTED]


@pytest.mark.parametrize("harm", [lose, cut, alter, empty, reshape])
def test_a_manifest_or_the_origins_lose_nothing(tmp_path, harm):
    club = Club(tmp_path, statsbomb)
    own = club.add("first", ONE, TWO).league_season
    state, followed = club.lake.raw.state(own), club.lake.origins.followed()
    files = [club.lake.root / "origins.json"] * (harm is not alter) + [club.lake.raw.manifest(own)]
    for file in files:
        harm(file)

    assert [damage.file for damage in club.lake.damage()] == files
    assert club.lake.league_seasons() == [own]
    assert (club.lake.raw.state(own), club.lake.origins.followed()) == (state, followed)
    assert refresh(club.lake) == ([], [])
    assert not club.lake.damage()


@pytest.mark.parametrize("writer", WRITERS)
def test_a_lost_ledger_is_made_again_and_still_knows_the_corrections(tmp_path, writer):
    club = Club(tmp_path, writer)
    club.add("first", ONE, TWO)
    own = club.add("second", CORRECTED).league_season
    cut(club.lake.root / "ledgers" / f"{own.key}.json")
    assert counts(club.add("first")) == {"passed over": [10]}
    assert club.built() == [CORRECTED, TWO]


def test_without_manifest_or_ledger_a_league_season_is_named_and_the_others_work(tmp_path):
    club = Club(tmp_path, plain)
    own = club.add("first", ONE, TWO).league_season
    other = club.add("first", source="other").league_season
    shutil.rmtree(club.lake.root / "ledgers")
    cut(club.lake.raw.manifest(own))
    cut(club.lake.root / "origins.json")

    origins, manifest = (damage.message for damage in club.lake.damage())
    assert "nothing is followed" in origins
    assert f"{own.key} is left out. Add its files again" in manifest
    assert club.built() == [ONE, TWO]
    club.add("first")
    assert not club.lake.damage()
    assert club.lake.league_seasons() == [other, own]


def test_a_copy_of_a_lake_is_not_taken_for_damaged(tmp_path):
    (club := Club(tmp_path, statsbomb)).add("first", ONE)
    copy = shutil.copytree(club.lake.root, tmp_path / "copy", copy_function=shutil.copyfile)
    assert not football_dag.Lake(copy).damage()
