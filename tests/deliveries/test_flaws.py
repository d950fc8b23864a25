"""Matches that contradict football are set aside one by one, in every provider's events."""

import json
import random

import pytest

import football_dag
from tests.deliveries.exports import Club, account, statsbomb, wyscout
from tests.ingest.variants import write
from tests.providers import write_opta, write_statsbomb, write_wyscout

SOUND, SCALE, TURNED, RUNNING_CLOCK, RESTARTED_CLOCK, TWO_PEOPLE = range(1, 7)
EXPECTED = {
    SCALE: "another scale",
    TURNED: "own half",
    RUNNING_CLOCK: "does not start from 0",
    RESTARTED_CLOCK: "its clock restarts",
    TWO_PEOPLE: "player id 102 plays for two teams on one day",
}


def shot_spots(match_id, length, width):
    draw = random.Random(match_id)
    for _ in range(24):
        x = draw.uniform(0.75, 0.97)
        yield length * (1 - x if match_id == TURNED else x), width * draw.gauss(0.5, 0.12)


def on_the_clock(match_id, period, seconds):
    if (match_id, period) == (RUNNING_CLOCK, 2):
        return seconds + 2700
    return seconds % 1500 if (match_id, period) == (RESTARTED_CLOCK, 1) else seconds


def spoil_statsbomb(folder):
    for file in folder.glob("events/*.json"):
        match_id, events = int(file.stem), json.loads(file.read_text())
        miss = next(e for e in events if e.get("shot", {}).get("outcome") == {"name": "Off T"})
        spots = enumerate(shot_spots(match_id, 120, 80))
        events += [miss | {"id": f"more-{n}", "location": spot} for n, spot in spots]
        for event in events:
            if match_id == SCALE and "location" in event:
                event["location"] = [event["location"][0] / 1.2, event["location"][1] / 0.8]
            _, minutes, seconds = map(float, event["timestamp"].split(":"))
            time = int(on_the_clock(match_id, event["period"], 60 * minutes + seconds))
            event["timestamp"] = f"{time // 3600:02}:{time // 60 % 60:02}:{time % 60:02}"
        text = json.dumps(events)
        file.write_text(text.replace('"id": 202', '"id": 102') if match_id == TWO_PEOPLE else text)


def spoil_wyscout(folder):
    events = json.loads((folder / "events_Utopia.json").read_text())
    for match_id in {event["matchId"] for event in events}:
        own = (e for e in events if e["matchId"] == match_id and e["subEventId"] == 100)
        miss = next(e for e in own if {"id": 101} not in e["tags"])
        spots = enumerate(shot_spots(match_id, 100, 100))
        events += [miss | {"id": 9000 + n, "positions": [{"x": x, "y": y}]} for n, (x, y) in spots]
    for event in events:
        for point in event["positions"] if event["matchId"] == SCALE else ():
            point |= {"x": point["x"] * 1.05, "y": point["y"] * 0.68}
        period = int(event["matchPeriod"][0])
        event["eventSec"] = on_the_clock(event["matchId"], period, event["eventSec"])
    (folder / "events_Utopia.json").write_text(json.dumps(events))
    *others, last = json.loads((folder / "matches_Utopia.json").read_text())
    last = json.loads(json.dumps(last).replace('"playerId": 202', '"playerId": 102'))
    (folder / "matches_Utopia.json").write_text(json.dumps([*others, last]))


@pytest.mark.parametrize(
    ("writer", "spoil"), [(statsbomb, spoil_statsbomb), (wyscout, spoil_wyscout)]
)
def test_each_flaw_sets_its_match_aside_and_no_other(tmp_path, writer, spoil):
    club = Club(tmp_path, writer)
    spoil(club.save("files", *map(account, [SOUND, *EXPECTED])))
    club.add("files")
    football_dag.build(club.lake, select=["match_quality"])
    _, rows = club.lake.rows("select match_id::int, reason from match_quality where status != 'ok'")
    reasons = dict(rows)
    assert {n: EXPECTED.get(n, "?") in reasons[n] for n in reasons} == dict.fromkeys(EXPECTED, True)
    assert list(club.lake.table("matches").match_id) == [str(SOUND)]


def test_an_id_that_turns_up_at_another_club_under_another_name_is_two_people(tmp_path):
    (club := Club(tmp_path)).add("first", account(10))
    for match_id, name in ((20, "Z. 102"), (30, "Somebody Else")):
        file = club.save(str(match_id), account(match_id)) / "appearances.csv"
        rows = file.read_text("utf-8").replace(",102,Zoë 102", ",199,Zoë 199")
        file.write_text(rows.replace(",202,Zoë 202", f",102,{name}"), "utf-8")
        club.add(str(match_id))
    football_dag.build(club.lake, select=["match_quality"])
    quality = club.lake.table("match_quality")
    assert list(quality.status) == ["ok", "ok", "excluded"]
    assert quality.reason[2] == "player id 102 is Somebody Else here, and Zoë 102 of another club"


def test_a_broken_file_of_events_is_explained_in_plain_words(tmp_path):
    spoiling = {
        "the value “one” near entry 1 is not written": lambda t: t.replace(
            b'iod": 1', b'iod": "one"'
        ),
        "its JSON is broken near entry": lambda text: text.replace(b"},", b"} ", 1),
        "it is not laid out as the provider's own": lambda _: b"[1, 2]",
        "it is not UTF-8 text": lambda _: b'[{"id": "\xff"}]',
    }
    club = Club(tmp_path, statsbomb)
    folder = club.save("first", *map(account, range(1, 6)))
    for match_id, spoil in enumerate(spoiling.values(), 1):
        file = folder / f"events/{match_id}.json"
        file.write_bytes(spoil(file.read_bytes()))
    club.add("first")
    football_dag.build(club.lake, select=["match_quality"])
    reasons = club.lake.table("match_quality").sort_values("match_id").reason
    for expected, reason in zip(spoiling, reasons, strict=False):
        assert expected in reason


def test_optas_minutes_that_restart_set_the_match_aside(tmp_path):
    document = write_opta.whoscored()
    for event in document["events"]:
        event["minute"] -= 45 * (event["period"]["value"] == 2)
    (tmp_path / "1.json").write_text(json.dumps(document))
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, tmp_path / "1.json", league="Utopia", season="2023-24")
    football_dag.build(lake, select=["match_quality"])
    [match] = lake.table("match_quality").itertuples()
    assert match.status == "excluded"
    assert "second half start again from 0" in match.reason


def test_events_that_come_again_cut_short_or_without_shots_drop_nothing(tmp_path):
    def thinned(document, keep):
        return document | {"events": list(filter(keep, document["events"]))}

    page, api = write_opta.whoscored(), write_wyscout.api_document(write_wyscout.v2_events())
    release, data = write_wyscout.release(), write_statsbomb.open_data([1])
    deliveries = {
        "cut": ({"1.json": page}, {"1.json": thinned(page, lambda e: e["minute"] < 40)}),
        "page": (
            {"1.json": page},
            {"1.json": thinned(page, lambda e: e["type"]["value"] not in range(13, 17))},
        ),
        "api": ({"1.json": api}, {"1.json": thinned(api, lambda e: e["subEventId"] != 100)}),
        "release": (
            release,
            {"events_Utopia.json": [e for e in api["events"] if e["subEventId"] != 100]},
        ),
        "open": (data, {"events/1.json": [e for e in data["events/1.json"] if "shot" not in e]}),
    }
    lake = football_dag.Lake(tmp_path / "lake")
    for source, (whole, changed) in deliveries.items():
        for files in (whole, whole | changed):
            write(tmp_path / source, files)
            football_dag.add(lake, tmp_path / source, source=source, league="A", season="2023-24")
    football_dag.build(lake, select=["match_quality"])
    reasons = lake.table("match_quality").set_index("source").reason
    is_kept = reasons.str.endswith("an earlier delivery is used")
    assert is_kept.to_dict() == dict.fromkeys(deliveries, True)
