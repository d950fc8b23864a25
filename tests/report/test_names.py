"""Names come from users' files, and stay text wherever they are shown."""

import csv
import json
from collections import Counter

import pytest

from football_dag.reports.pictures import key_figure
from football_dag.simulation import simulate
from tests.report.browsing import ids_of
from tests.support import built_from_nothing

MARKUP = '</script><script>alert(1)</script><img src="x" onerror="alert(2)">'
FORMULA = "=1+1"
CLUB = '@SUM(1,"2")<b>'


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    """A simulated league, with one club and two of its shooters renamed."""
    folder = tmp_path_factory.mktemp("names")
    files = folder / "files"
    simulate(files, leagues=1, seasons=1)
    events = json.loads(min(files.glob("events/*.json")).read_bytes())
    shots = [event for event in events if event["type"]["name"] == "Shot"]
    club = Counter(shot["team"]["name"] for shot in shots).most_common(1)[0][0]
    shooters = sorted({shot["player"]["name"] for shot in shots if shot["team"]["name"] == club})
    old = [*shooters[:2], club]
    for file in files.rglob("*.json"):
        text = file.read_text("utf-8")
        for before, after in zip(old, (MARKUP, FORMULA, CLUB), strict=True):
            text = text.replace(json.dumps(before, ensure_ascii=False), json.dumps(after))
        file.write_text(text, "utf-8")
    return built_from_nothing(folder / "lake", files)


def id_of(lake, kind, name):
    return lake.sql(f"select {kind}_id from {kind}s where {kind}_name = ?", [name]).iloc[0, 0]


def test_markup_stays_text_on_every_page(lake, reader_of):
    reader, season = reader_of(lake), lake.league_seasons()[0].key
    pages = [
        ("league", ""),
        ("team", id_of(lake, "team", CLUB)),
        ("match", ids_of(reader.site, season, "match")[0]),
        ("player", id_of(lake, "player", MARKUP)),
    ]
    for kind, id in pages:
        page = reader.open(kind, season=season, id=id)
        assert page.locator("main :is(script, img)").count() == 0
        assert reader.faults() == []
    assert page.inner_text("h1") == MARKUP

    page.locator(".shots .role-mark.mark-symbol path").last.hover()
    assert MARKUP in page.inner_text("#vg-tooltip-element")
    page.get_by_label("Find a team or player").fill("<script>")
    assert MARKUP in page.inner_text(".found a")
    assert reader.complaints == []


def test_a_formula_stays_text_in_a_download(lake, reader_of):
    page = reader_of(lake).open("league", season=lake.league_seasons()[0].key)
    page.locator("#leaders").get_by_label("Minutes from").fill("0")
    with page.expect_download() as download:
        page.locator("#leaders").get_by_text("Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {f"'{FORMULA}", MARKUP} <= {row["Player"] for row in rows}
    assert f"'{CLUB}" in {row["Team"] for row in rows}


def test_such_names_are_drawn_in_a_picture(lake):
    assert key_figure(lake, "expected_table", lake.league_seasons()[0]).startswith(b"\x89PNG")
