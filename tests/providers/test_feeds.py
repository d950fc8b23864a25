import json
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import football_dag
from football_dag.errors import UserError
from football_dag.sources.feeds.reading import read_match
from tests.providers import write_opta, write_tables, write_wyscout

FEEDS = [
    write_opta.write_opta,
    write_opta.write_statsperform,
    write_opta.write_whoscored,
    write_wyscout.write_wyscout_v2,
    write_wyscout.write_wyscout_v3,
    write_tables.write_understat,
]
PYTHONS_WORDS = re.compile(
    r"Error|NoneType|object|invalid literal|could not convert|codec|Expecting|indices|: '\w+'"
)


def add_and_read(folder, **options):
    lake = football_dag.Lake(folder / "lake")
    [added] = football_dag.add(lake, folder, **options)
    return read_match(lake.raw.files(added.league_season))


def problems(match, severity):
    return " ".join(each["reason"] for each in match.problems if each["severity"] == severity)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-200])


def test_deleted_events_are_dropped_and_counted(tmp_path):
    write_opta.write_opta(tmp_path, shape="343d")
    match = add_and_read(tmp_path)
    assert problems(match, "note") == "1 deleted events were dropped"
    assert (match.home.goals, len(match.formations)) == (2, 22)


def test_broken_or_missing_events_set_the_match_aside(tmp_path):
    write_opta.write_opta(tmp_path)
    events = (tmp_path / "events.xml").rename(tmp_path / "held")
    assert "events is missing" in problems(add_and_read(tmp_path), "excluded")
    cut_short(events.rename(tmp_path / "events.xml"))
    assert "events.xml cannot be read" in problems(add_and_read(tmp_path), "excluded")


def test_a_broken_reissue_never_replaces_a_good_match(tmp_path):
    write_opta.write_statsperform(tmp_path)
    good = add_and_read(tmp_path)
    cut_short(tmp_path / "events.json")
    kept = add_and_read(tmp_path)
    assert kept.events == good.events
    assert "an earlier delivery is used" in problems(kept, "warning")


def test_events_without_a_team_sheet_are_named(tmp_path):
    write_opta.write_opta(tmp_path)
    (tmp_path / "results.xml").unlink()
    with pytest.raises(UserError, match=r"events\.xml has no readable F7"):
        add_and_read(tmp_path)


def test_statsperform_as_xml_or_in_a_list_is_the_same_match(tmp_path):
    plain, xml, listed = folders = [tmp_path / name for name in ("plain", "xml", "listed")]
    for folder in folders:
        folder.mkdir()
    write_opta.write_statsperform(plain)
    sheet, events = (json.loads((plain / f"{n}.json").read_text()) for n in ("sheet", "events"))
    (xml / "a.xml").write_text(write_opta.as_xml("match", sheet), encoding="utf-8-sig")
    (xml / "b.xml").write_text(write_opta.as_xml("matchEvents", events), encoding="utf-8-sig")
    (listed / "a.json").write_text(json.dumps({"match": [sheet]}))
    (listed / "b.json").write_text(json.dumps(events))
    assert add_and_read(xml) == add_and_read(listed) == add_and_read(plain)


def test_a_shoot_out_is_not_in_the_score(tmp_path):
    write_opta.write_statsperform(tmp_path)
    sheet = json.loads((tmp_path / "sheet.json").read_text())
    scores = {"ft": (1, 1), "et": (2, 2), "pen": (4, 3), "total": (6, 5)}
    sheet["liveData"]["matchDetails"]["scores"] = {
        stage: {"home": home, "away": away} for stage, (home, away) in scores.items()
    }
    (tmp_path / "sheet.json").write_text(json.dumps(sheet))
    match = add_and_read(tmp_path)
    assert (match.home.goals, match.home.shootout_goals, match.away.shootout_goals) == (2, 4, 3)


@pytest.fixture(scope="module")
def opta(tmp_path_factory):
    """The scripted match, with more between seconds 300 and 500 of its first half."""
    extra = [
        (1, 300, 102, 90, 5, {2: "", 140: "91", 141: "6", "outcome": 0}),
        (61, 301, 203, 9, 94, {}),
        (1, 320, 107, 99, 1, {6: "", 140: "90", 141: "50", 155: ""}),
        (12, 322, 205, 10, 50, {140: "50", 141: "0"}),
        (13, 340, 108, 80, 50, {25: ""}),
        (4, 360, 204, 40, 50, {"outcome": 0}),
        (4, 360, 104, 60, 50, {}),
        (17, 375, 204, 0, 0, {31: "", 13: ""}),
        (4, 400, 208, 40, 50, {"outcome": 0}),
        (17, 410, 208, 0, 0, {31: "", 184: ""}),
        (20, 420, 106, 0, 0, {}),
        (44, 430, 105, 50, 50, {}),
        (44, 430, 206, 50, 50, {"outcome": 0}),
        (50, 440, 110, 50, 50, {}),
        (7, 440, 202, 50, 50, {"outcome": 0}),
        (21, 490, 106, 0, 0, {}),
    ]
    feed = write_opta.feed() + [(kind, 1, at, p // 100, p, *rest) for kind, at, p, *rest in extra]
    write_opta.write_opta(folder := tmp_path_factory.mktemp("opta"), rows=feed)
    lake = football_dag.Lake(folder / "lake")
    football_dag.add(lake, folder)
    football_dag.build(lake, select=["shots", "stints", "cards", "duels"])
    return lambda query: [tuple(row) for row in lake.sql(query).to_numpy().tolist()]


def test_opta_keeps_its_outcomes_ends_and_situations(opta):
    assert opta("select type_name, result_name from actions where time_seconds = 300") == [
        ("cross", "fail")
    ]
    assert opta("select end_x, end_y from actions where type_name = 'clearance'") == [(52.5, 0)]
    assert opta("select situation from shots where time_seconds = 340") == [("corner",)]


def test_a_foul_gets_its_card_and_dissent_is_no_foul(opta):
    fouls = opta("select player_id, result_name from actions where type_name = 'foul'")
    assert fouls == [("204", "yellow_card"), ("208", "fail")]
    assert opta("select player_id, card from cards order by player_id") == [
        ("204", "yellow"),
        ("205", "red"),
        ("208", "yellow"),
    ]


def test_both_sides_of_a_duel_are_counted(opta):
    assert opta("select player_id, kind, is_won from duels order by player_id") == [
        ("105", "aerial", True),
        ("110", "ground", False),
        ("202", "ground", True),
        ("206", "aerial", False),
    ]


def test_a_player_who_returns_plays_on(opta):
    assert opta("select end_reason from stints where player_id = '106'") == [("full_time",)]


def test_whoscored_is_named_by_soccerdatas_folder_and_links_a_merged_player(tmp_path):
    document = write_opta.whoscored()
    document["home"]["players"][11]["playerId"] = 999
    (folder := tmp_path / "ENG-Premier League_2324").mkdir()
    (folder / "1729.json").write_text(json.dumps(document))
    lake = football_dag.Lake(tmp_path / "lake")
    [added] = football_dag.add(lake, folder)
    assert added.league_season.key == "whoscored/england-premier-league/2023-24"
    match = read_match(lake.raw.files(added.league_season))
    assert {each["player_id"] for each in match.lineup_events if each["kind"] == "on"} == {"999"}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    write=st.sampled_from(FEEDS),
    which=st.integers(0, 1),
    place=st.floats(0, 1),
    noise=st.sampled_from([b"", b"x", b"9", b"-", b'"', b"\xff"]),
)
def test_damage_is_read_or_explained(write, which, place, noise):
    with tempfile.TemporaryDirectory() as name:
        write(folder := Path(name))
        file = sorted(folder.iterdir())[-which]
        content = file.read_bytes()
        cut = int(place * len(content))
        file.write_bytes(content[:cut] + noise + content[cut + 1 :])
        lake = football_dag.Lake(folder / "lake")
        try:
            [added] = football_dag.add(lake, folder, league="Utopia", season="2023-24")
        except UserError as error:
            assert re.search(r"\w\.(xml|json)|Expected one of", str(error))
            assert not PYTHONS_WORDS.search(str(error))
            return
        if added.league_season.provider == "feeds":
            match = read_match(lake.raw.files(added.league_season))
            assert match.events or match.status != "played" or problems(match, "excluded")
            assert not PYTHONS_WORDS.search(problems(match, "excluded"))
