"""A build parses only the matches that are new, and gives what a build from nothing would."""

import json
import os

import pytest

from football_dag import build
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan
from football_dag.sources.wyscout import api
from tests.deliveries.exports import Club, account, counts, statsbomb, wyscout
from tests.providers import scripted_match, write_opta, write_wyscout


def of_one_document(document):
    def write(accounts, folder):
        folder.mkdir(parents=True)
        for each in accounts:
            text = json.dumps(document()).replace(str(scripted_match.MATCH_ID), str(each.match_id))
            day = str(each.kickoff.date())
            (folder / f"{each.match_id}.json").write_text(text.replace("2024-01-13", day))

    return write


WRITERS = {
    "statsbomb": statsbomb,
    "wyscout": wyscout,
    "wyscout-api": of_one_document(lambda: write_wyscout.api_document(write_wyscout.v2_events())),
    "whoscored": of_one_document(write_opta.whoscored),
}
NAMES = {"league": "Utopia League", "season": "2023-24"}


def built_rows(lake, **options):
    build(lake, select=["actions", "stints"], **options)
    plan, [league_season] = Plan(lake), lake.league_seasons()
    tables = (table.name for step in graph.stored_steps() for table in step.tables)
    built = (name for name in tables if plan.is_published(name, league_season))
    return {name: lake.rows(f"from {name}") for name in built}


def events_files(lake):
    files = lake.raw.files(*lake.league_seasons())
    return [file.location for file in files if file.role.endswith(("events", "sheet"))]


def overwrite_unnoticed(file, content):
    status = file.stat()
    file.write_bytes(content)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("source", WRITERS)
def test_a_match_is_parsed_once(tmp_path, source):
    club = Club(tmp_path, WRITERS[source])
    club.add("first", account(7002), **NAMES)
    built_rows(club.lake)
    [first] = events_files(club.lake)
    content = first.read_bytes()
    club.add("second", account(7001), account(7003), **NAMES)

    overwrite_unnoticed(first, b" " * len(content))
    after_matchday = built_rows(club.lake)
    assert club.lake.table("actions").match_id.unique().tolist() == ["7001", "7002", "7003"]
    overwrite_unnoticed(first, content)
    assert after_matchday == built_rows(club.lake, force=True)


@pytest.mark.parametrize("writer", [statsbomb, wyscout])
def test_revised_and_damaged_tables_are_not_kept(tmp_path, writer):
    club = Club(tmp_path, writer)
    club.add("first", account(7001), account(7002))
    built_rows(club.lake)
    club.add("second", account(7002, taker=105))
    assert built_rows(club.lake) == built_rows(club.lake, force=True)
    assert [each.taker for each in club.built()] == [account(7001).taker, 105]

    club.lake.table_file(f"{writer.__name__}_events", *club.lake.league_seasons()).write_text("no")
    club.add("third", account(7003))
    assert built_rows(club.lake) == built_rows(club.lake, force=True)


def test_a_listing_that_changes_how_positions_are_read_has_them_read_again(tmp_path):
    club = Club(tmp_path, statsbomb)
    folder = club.save("first", account(7001))
    events = json.loads((folder / "events/7001.json").read_text())
    for event in (each for each in events if "location" in each):
        event["location"] = [round(number) for number in event["location"]]
    (folder / "events/7001.json").write_text(json.dumps(events))
    listed = json.loads((folder / "matches/5/6.json").read_text())
    found = []
    for version in "12":
        listed[0]["metadata"] = {"xy_fidelity_version": version, "shot_fidelity_version": version}
        (folder / "matches/5/6.json").write_text(json.dumps(listed))
        club.add("first")
        found.append(built_rows(club.lake)["actions"])
    assert found[0] != found[1] == built_rows(club.lake, force=True)["actions"]


def test_adding_a_folder_of_the_api_again_opens_only_its_new_files(tmp_path, monkeypatch):
    opened, read_match = [], api.read_match

    def counted(document):
        opened.append(document["match"]["wyId"])
        return read_match(document)

    monkeypatch.setattr(api, "read_match", counted)
    club = Club(tmp_path, WRITERS["wyscout-api"])
    club.add("inbox", account(7001))
    assert counts(club.add("inbox", account(7001), account(7002))) == {"new": [7002]}
    assert opened == [7001, 7002]

    next((club.lake.root / "summaries").iterdir()).write_text("[")
    assert counts(club.add("inbox")) == {}
    assert club.built() == [account(7001), account(7002)]
