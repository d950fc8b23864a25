"""What the report writes, and what it leaves alone."""

import json
import shutil

import pytest

from football_dag import Lake, add, build
from football_dag.cli.report import report
from football_dag.errors import UserError
from football_dag.lake.receipts import Receipt, write_receipt
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.rewinding import rewind
from football_dag.reports.content.tables import OF_PLAY
from football_dag.reports.selection import tables_of
from football_dag.reports.site import frame, write_site
from football_dag.reports.site.folder import MANIFEST, Folder
from football_dag.simulation import simulate
from tests.support import cli


def written(root):
    return {
        file.relative_to(root).as_posix(): file.stat().st_mtime_ns
        for file in root.rglob("*")
        if file.is_file()
    }


def contents(root):
    return {path: (root / path).read_bytes() for path in written(root)}


def add_a_fixture(lake, tmp_path):
    (tmp_path / "cup").mkdir()
    (tmp_path / "cup/matches.csv").write_text(
        "league,season,match_id,kickoff,home_team_id,home_team,away_team_id,away_team,"
        "home_goals,away_goals\nCup,2024,1,2024-05-01,h,Home,a,Away,,\n"
    )
    (tmp_path / "cup/appearances.csv").write_text(
        "match_id,team_id,player_id,player,minute_on,minute_off\n"
    )
    add(lake, tmp_path / "cup")


def test_report_builds_what_is_stale_and_writes_beside_other_files(tiny_lake, tmp_path):
    (tiny_lake.root / "settings.toml").write_text("[got]\nmin_minutes = 200\n")
    out = tmp_path / "for the coach"
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    assert str(out / "index.html") in cli("report", "--lake", tiny_lake.root, "--out", out).stdout
    assert build(tiny_lake).built == []
    assert (out / "notes.txt").read_text() == "mine"
    assert written(out).keys() - {"notes.txt"} == written(tiny_lake.root / "report").keys()


def test_an_empty_lake_gets_advice(tmp_path):
    assert "football-dag add" in cli("report", "--lake", tmp_path, succeeds=False).stderr


def test_only_files_that_changed_are_written_again(tiny_lake, tmp_path):
    site = tiny_lake.root / "report"
    before = written(site)
    build(tiny_lake, select=["report_pages"])
    write_site(tiny_lake, site)
    assert written(site) == before

    add_a_fixture(tiny_lake, tmp_path)
    build(tiny_lake)
    rewritten = {path for path, time in before.items() if written(site)[path] != time}
    assert rewritten == {MANIFEST, "data/catalogue.js", "data/directory.js"}
    assert (site / "data/cup/cup/2024/season.js").exists()


def test_a_matchday_leaves_the_files_of_other_hosts_matches_alone(tiny_lake, tiny_files, tmp_path):
    last = tiny_lake.table("matches").sort_values("kickoff").iloc[-1]
    lake = rewind(tiny_lake, last["kickoff"].date(), tmp_path / "before")
    before = written(lake.root / "report")
    add(lake, tiny_files)
    build(lake)
    after = written(lake.root / "report")
    rewritten = [path for path in before if after[path] != before[path]]
    assert not [path for path in rewritten if not path.startswith(("data/", MANIFEST))]
    hosts = len(tiny_lake.table("matches").query("kickoff >= @last.kickoff.normalize()"))
    assert 0 < sum("/matches-" in path for path in rewritten) <= hosts < 4


def test_a_matchday_writes_only_what_changed_and_equals_a_build_from_nothing(tmp_path):
    files, later = tmp_path / "files", tmp_path / "later"
    simulate(files, leagues=2, teams=6, seasons=1, rounds=5)
    simulate(later, leagues=2, teams=6, seasons=1, rounds=6)
    lake, fresh = Lake(tmp_path / "lake"), Lake(tmp_path / "fresh")
    add(lake, files)
    build(lake)
    site = lake.root / "report"
    times, before = written(site), contents(site)

    listing = min(later.glob("matches/*/*.json"))
    shutil.copy(listing, files / listing.relative_to(later))
    for match in json.loads(listing.read_text()):
        for file in later.glob(f"*/{match['match_id']}.json"):
            shutil.copy(file, files / file.relative_to(later))
    add(lake, files)
    tasks = build(lake).built
    [resting] = {*lake.league_seasons()} - {t.unit for t in tasks if t.step_name == "actions"}
    redone = {task.step_name for task in tasks if task.unit == resting}
    assert "report_pages" in redone
    assert not redone & {"report_play", "match_counts", "style_counts"}
    after = contents(site)
    rewritten = {path for path, time in written(site).items() if time != times.get(path)}
    assert rewritten == {path for path in after if after[path] != before.get(path)}
    assert not [path for path in rewritten if f"{resting.key}/matches-" in path]

    add(fresh, files)
    build(fresh)
    assert after == contents(fresh.root / "report")


def test_the_part_that_is_kept_would_be_the_same_with_every_table_in_view(built_tiny_lake):
    [season] = built_tiny_lake.league_seasons()
    with tables_of(Plan(built_tiny_lake), season) as tables:
        pages = tables.pages(OF_PLAY)
    assert pages == dict(built_tiny_lake.rows("select page, content from report_play")[1])


def test_a_damaged_copy_of_the_library_is_bundled_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    whole = frame.library()
    [kept] = tmp_path.rglob("vega-*")
    kept.write_bytes(kept.read_bytes()[:1000])
    assert frame.library() == whole
    monkeypatch.delattr("vl_convert.javascript_bundle")
    assert frame.library() == whole


def test_a_failure_is_announced_but_its_error_is_not_passed_on(tiny_lake, reader_of):
    [season] = tiny_lake.league_seasons()
    receipt = Plan(tiny_lake).receipt_file(Task("jxt_pairs", season))
    write_receipt(receipt, Receipt("", {}, 0, error="cannot read /home/someone/private"))
    write_site(tiny_lake, tiny_lake.root / "report")
    page = reader_of(tiny_lake).open("trust", season=season.key)
    assert "The last build failed" in page.inner_text(".notice")
    assert "private" not in (tiny_lake.root / "report/data/catalogue.js").read_text()


def test_a_season_that_failed_to_load_claims_nothing(tiny_lake, tmp_path, reader_of):
    add_a_fixture(tiny_lake, tmp_path)
    [file] = tiny_lake.root.glob("raw/cup/**/*.parquet")
    file.unlink()
    file.write_text("damaged")
    cli("build", "--lake", tiny_lake.root, succeeds=False)
    reader = reader_of(tiny_lake)
    for kind in ("league", "trust"):
        page = reader.open(kind, season="cup/cup/2024")
        assert "The last build failed" in page.inner_text(".notice")
        assert "passed its checks" not in page.inner_text("main")
        assert page.locator("main table:not(:has(td))").count() == 0


def test_the_five_leagues_fit_in_50_mb(real_lake):
    site = real_lake("wyscout").root / "report"
    assert 1e6 < sum((site / path).stat().st_size for path in written(site)) < 50e6


def test_outdated_files_go_unless_someone_edited_them(tmp_path):
    Folder(tmp_path).write({"old/a.js": "a", "edited.js": "b", "kept.js": "c"})
    (tmp_path / "edited.js").write_text("my notes")
    folder = Folder(tmp_path)
    folder.write({"kept.js": "c"})
    folder.remove_outdated()
    assert {each.name for each in tmp_path.iterdir()} == {MANIFEST, "edited.js", "kept.js"}


@pytest.mark.parametrize("name", ["index.html", "vega-*.js", "season.js", MANIFEST])
def test_a_cut_or_lost_file_is_written_again(tiny_lake, name):
    site = tiny_lake.root / "report"
    [file] = site.rglob(name)
    whole = file.read_bytes()
    for damage in (lambda: file.write_bytes(whole[:100]), file.unlink):
        damage()
        write_site(tiny_lake, site)
        assert file.read_bytes() == whole


def test_a_file_shared_with_a_copy_of_the_folder_is_not_changed_there(tmp_path):
    Folder(tmp_path / "site").write({"a.js": "old"})
    (tmp_path / "copy.js").hardlink_to(tmp_path / "site/a.js")
    Folder(tmp_path / "site").write({"a.js": "new"})
    assert (tmp_path / "copy.js").read_text() == "old"


def test_a_read_only_lake_is_reported_elsewhere_and_left_alone(tiny_lake, tmp_path, monkeypatch):
    # Permissions do not bind root, whom tests may run as.
    monkeypatch.setattr("os.access", lambda path, mode: path != tiny_lake.root)
    (tiny_lake.root / "settings.toml").write_text("[got]\nmin_minutes = 200\n")
    before = written(tiny_lake.root)
    report(out=str(tmp_path / "out"), lake=str(tiny_lake.root))
    assert written(tmp_path / "out").keys() == written(tiny_lake.root / "report").keys()
    assert written(tiny_lake.root) == before
    with pytest.raises(UserError, match="Choose a folder with --out"):
        report(lake=str(tiny_lake.root))


def test_an_emptied_lake_leaves_no_old_page(tiny_lake, reader_of):
    for folder in ("manifests", "ledgers", "raw"):
        shutil.rmtree(tiny_lake.root / folder)
    write_site(tiny_lake, tiny_lake.root / "report")
    assert not list((tiny_lake.root / "report").rglob("season.js"))
    assert "has no data" in reader_of(tiny_lake).open("index").inner_text(".summary")


def test_a_file_of_someone_else_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("the club's home page")
    with pytest.raises(UserError, match=r"index\.html is not from an earlier report"):
        Folder(tmp_path).write({"a.js": "a", "index.html": "ours"})
    assert written(tmp_path).keys() == {"index.html"}
    with pytest.raises(UserError, match="needs a folder"):
        Folder(tmp_path / "index.html")


def test_a_manifest_cannot_name_files_outside_its_folder(tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / MANIFEST).write_text(json.dumps({"../outside.txt": "", str(outside): ""}))
    Folder(tmp_path / "site").remove_outdated()
    assert outside.exists()
