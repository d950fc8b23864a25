import gzip
import io
import shutil
import zipfile

import pytest

from football_dag import Lake, add, build
from football_dag.errors import UserError
from football_dag.pipeline.refreshing import refresh
from football_dag.pipeline.removing import remove
from football_dag.simulation import simulate
from football_dag.sources import bundle
from tests.providers.write_statsbomb import write_statsbomb
from tests.support import assert_same_tables, built_from_nothing


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def nested_zips(depth):
    return zipped({"inner.zip": nested_zips(depth - 1)}) if depth else zipped({"a.json": "[]"})


def test_a_zip_gives_what_its_folder_does(tiny_files, tiny_lake, tmp_path):
    archive = shutil.make_archive(tmp_path / "open-data", "zip", tiny_files.parent, tiny_files.name)
    [added] = add(tiny_lake, archive)
    assert added.files > 12
    assert added.new_files == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zipped({"../escape.json": "[]"}), "leads outside"),
        (lambda: zipped({"/tmp/escape.json": "[]"}), "leads outside"),
        (lambda: zipped({"C:\\escape.json": "[]"}), "leads outside"),
        (lambda: zipped({"a\\..\\..\\escape.json": "[]"}), "leads outside"),
        (lambda: zipped({"a/" * 40 + "deep.json": "[]"}), "nested deeper"),
        (lambda: nested_zips(4), "nested deeper"),
        (lambda: zipped({"zeros.json": bytes(2**27)}), "times its size"),
        (lambda: zipped({"a.json": "[]"})[:-9], "cannot be read as a zip"),
    ],
)
def test_an_unsafe_archive_is_refused_and_nothing_is_added(tmp_path, content, message):
    (tmp_path / "data.zip").write_bytes(content())
    with pytest.raises(UserError, match=message):
        add(tmp_path / "lake", tmp_path / "data.zip")
    assert [each.name for each in tmp_path.iterdir()] == ["data.zip"]


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "events_England.json").open("wb") as file:
        file.truncate(bundle.MOST_FILE_BYTES + 1)
    with pytest.raises(UserError, match=r"events_England\.json is larger than the limit"):
        add(tmp_path / "lake", tmp_path)


def test_gzip_is_held_to_the_packing_limit(tmp_path):
    (tmp_path / "shots.csv.gz").write_bytes(gzip.compress(bytes(2**27)))
    with pytest.raises(UserError, match=r"shots\.csv\.gz unpacks to more than .* times its size"):
        add(tmp_path / "lake", tmp_path)


def test_a_video_or_a_file_that_is_not_understood_stops_no_neighbour(tmp_path, caplog):
    write_statsbomb(files := tmp_path / "files")
    with (files / "second-half.mp4").open("wb") as file:
        file.truncate(bundle.MOST_FILE_BYTES + 1)
    (files / "clips.zip").write_bytes(zipped({"a.json": "[]"})[:-9])
    (files / "matches_Deep.json").write_text("[" * 100_000)
    [added] = add(tmp_path / "lake", files)
    assert len(added.new) == 1
    assert "clips.zip cannot be read" in caplog.text
    assert "nested too deeply" in caplog.text
    assert "mp4" not in caplog.text


def test_an_unknown_folder_is_told_what_was_expected(tmp_path):
    (tmp_path / "notes.txt").write_text("4-4-2")
    with pytest.raises(UserError, match=r"(?s)Expected one of.*Wyscout.*StatsBomb"):
        add(tmp_path / "lake", tmp_path)


@pytest.mark.slow
def test_a_removed_league_leaves_no_trace_and_stays_out(tmp_path):
    simulate(tmp_path / "both", leagues=2, teams=4, seasons=1)
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "both")
    remove(lake, *lake.league_seasons("south"))
    (tmp_path / "both" / "notes.txt").write_text("a change, so that the refresh looks again")
    assert refresh(lake) == ([], [])
    build(lake)

    assert not [file for file in lake.root.rglob("*south*/**/*") if file.is_file()]
    fresh = Lake(tmp_path / "fresh")
    add(fresh, tmp_path / "both")
    remove(fresh, *fresh.league_seasons("south"))
    build(fresh)
    assert_same_tables(lake, fresh)
