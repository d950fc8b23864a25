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
from tests.providers import scripted_match, write_opta, write_tables, write_wyscout

FEEDS = [
    write_opta.write_opta,
    write_opta.write_statsperform,
    write_wyscout.write_wyscout_v2,
    write_wyscout.write_wyscout_v3,
]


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


def test_a_reissue_replaces_the_match_whole(tmp_path):
    write_wyscout.write_wyscout_v2(tmp_path)
    add_and_read(tmp_path)
    events = [event | {"id": -event["id"]} for event in write_wyscout.v2_events()[:5]]
    (tmp_path / "events.json").write_text(json.dumps(write_wyscout.api_document(events)))
    ids = [event["event_id"] for event in add_and_read(tmp_path).events]
    assert ids == ["-1", "-2", "-3", "-4", "-5"]


def test_events_without_a_team_sheet_are_named(tmp_path):
    write_opta.write_opta(tmp_path)
    (tmp_path / "results.xml").unlink()
    with pytest.raises(UserError, match=r"events\.xml has no readable F7"):
        add_and_read(tmp_path)


def test_line_ups_are_inferred_from_bare_wyscout_events(tmp_path):
    document = write_wyscout.api_document(write_wyscout.v2_events())
    del document["match"]
    (tmp_path / "bare.json").write_text(json.dumps(document))
    with pytest.raises(UserError, match=r"bare\.json does not name its league and season"):
        add_and_read(tmp_path)

    match = add_and_read(tmp_path, league="Utopia", season="2023-24")
    assert {
        int(side.team_id): side.goals for side in (match.home, match.away)
    } == scripted_match.GOALS
    [change] = [event for event in match.lineup_events if event["kind"] == "on"]
    assert (change["player_id"], change["replaced_player_id"]) == ("112", "107")
    assert "inferred" in problems(match, "warning")


def test_a_placeholder_is_no_position_even_when_written_as_text(tmp_path):
    events = write_wyscout.v2_events()
    events[0]["positions"][1] = {"x": "0", "y": "0"}
    (tmp_path / "events.json").write_text(json.dumps(write_wyscout.api_document(events)))
    first, second, *_ = add_and_read(tmp_path).events
    assert first["end_x"] is None
    assert second["end_y"] > 55


def test_a_broken_understat_match_is_named_and_the_rest_is_added(tmp_path, caplog):
    write_tables.write_understat(tmp_path)
    (tmp_path / "other.json").write_bytes((tmp_path / "events.json").read_bytes()[:900])
    [added] = football_dag.add(tmp_path / "lake", tmp_path)
    assert added.files == 1
    assert "other.json cannot be read" in caplog.text


@settings(max_examples=40)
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
        try:
            match = add_and_read(folder)
        except UserError as error:
            assert re.search(r"(results|sheet|events)\.(xml|json)|Expected one of", str(error))
        else:
            assert match.events or match.status != "played" or problems(match, "excluded")
