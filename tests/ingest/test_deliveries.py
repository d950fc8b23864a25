"""Broken, packed, re-issued and partial deliveries."""

import gzip
import json
import random

import pytest

import football_dag
from football_dag.errors import UserError
from football_dag.pipeline.status import status
from tests.ingest.variants import build, write
from tests.providers import write_statsbomb, write_wyscout
from tests.providers.scripted_match import kickoff_of

EVENTS = json.dumps(write_statsbomb.open_data([1])["events/1.json"]).encode()
AFTER_AN_EVENT = EVENTS.rindex(b', {"id": "e')
CUTS = [AFTER_AN_EVENT, AFTER_AN_EVENT + 1, len(EVENTS) - 1]
CUTS += random.Random(1).sample(range(1, len(EVENTS)), 12)
BROKEN = [
    *(EVENTS[:cut] for cut in CUTS),
    *(b"", b"[]", b"{}", b"null", b"[1, 2]", b"<html>404</html>", b'[{"period": "first"}]'),
    random.Random(2).randbytes(500),
    b"[" * 100_000 + b"]" * 100_000,
    b'[{"shot": ' + b"[" * 100_000 + b"]" * 100_000 + b"}]",
    EVENTS.replace(b'"location": [', b'"location": ["left", '),
    json.dumps(json.loads(EVENTS)[:30]).encode(),
]


def qualities(lake):
    return lake.table("match_quality").set_index("match_id")


def test_a_broken_file_sets_its_match_aside_by_name_and_the_others_are_read(tmp_path):
    files = write_statsbomb.open_data([*range(1, len(BROKEN) + 1), *range(101, 107)])
    files |= {f"events/{n}.json": content for n, content in enumerate(BROKEN, start=1)}
    for place in ("events/101.json", "events/102.json", "events/103.json", "lineups/104.json"):
        del files[place]
    files["events/102.json.gz"] = gzip.compress(EVENTS)[:-200]
    files["events/103.json.gz"] = gzip.compress(EVENTS)
    files["lineups/105.json"] = b"[{"
    files["events/106.json"] = b"\xef\xbb\xbf" + EVENTS

    quality = qualities(lake := build(tmp_path, files, select=["match_quality"]))

    assert dict(quality.status[quality.status != "excluded"]) == {
        "103": "ok",
        "104": "warning",
        "105": "warning",
        "106": "ok",
    }
    for match_id, reason in quality.reason.dropna().items():
        assert f"{match_id}.json" in reason
        assert str(tmp_path) not in reason
    assert lake.table("actions").groupby("match_id").size().nunique() == 1


def test_a_reissue_replaces_a_match_whole_unless_it_is_broken(tmp_path):
    first, second = write_statsbomb.open_data([1, 2, 3]), write_statsbomb.open_data([1, 2])
    kept = [e for e in second["events/1.json"] if e["type"]["name"] != "Pass"]
    second["events/1.json"] = [each | {"id": f"new-{each['id']}"} for each in kept]
    second["events/2.json"] = EVENTS[:900]

    lake = build(tmp_path, first, second, select=["match_quality"])

    shots = lake.table("shots")
    assert set(shots.match_id[shots.shot_id.str.startswith("new")]) == {"1"}
    assert shots.groupby("match_id").size().nunique() == 1
    assert set(lake.sql("select match_id from actions where type_name = 'pass'").match_id) == {
        "2",
        "3",
    }
    assert list(qualities(lake).status) == ["ok", "warning", "ok"]
    assert "an earlier delivery is used" in qualities(lake).reason["2"]


def wyscout_matchday(match_ids, name="Utopia", first_event_id=0):
    files = write_wyscout.release(name)
    events, [listing] = files[f"events_{name}.json"], files[f"matches_{name}.json"]
    files[f"matches_{name}.json"] = [
        listing | {"wyId": each, "dateutc": str(kickoff_of(each))} for each in match_ids
    ]
    files[f"events_{name}.json"] = [
        each | {"matchId": match_id, "id": first_event_id + each["id"]}
        for match_id in match_ids
        for each in events
    ]
    return files


def test_a_later_wyscout_file_may_hold_only_some_matches(tmp_path):
    later = wyscout_matchday([2, 3], first_event_id=5000)
    del later["players.json"], later["teams.json"]
    lake = build(tmp_path, wyscout_matchday([1, 2]), later, select=["shots"])
    shots = lake.sql(
        "select count(*) as n, min(shot_id::int) > 5000 as is_new from shots "
        "group by match_id order by match_id"
    )
    assert list(shots.is_new) == [False, True, True]
    assert shots.n.nunique() == 1


def test_a_league_file_cut_short_fails_that_league_and_keeps_its_tables(tmp_path):
    lake = build(tmp_path, wyscout_matchday([1, 2]), select=["periods"])
    before = lake.table("periods")
    broken = wyscout_matchday([1, 2, 3]) | wyscout_matchday([4], "Erewhon")
    broken["events_Utopia.json"] = json.dumps(broken["events_Utopia.json"]).encode()[:-999]

    with pytest.raises(UserError, match=r"utopia/2023-24.*events_Utopia\.json cannot be used"):
        build(tmp_path, broken, select=["periods"])

    assert lake.table("periods", league="utopia").equals(before)
    assert set(lake.table("periods", league="erewhon").match_id) == {"4"}


def test_a_league_that_failed_waits_for_its_pool_tables_and_has_not_skipped_them(tmp_path):
    files = wyscout_matchday([1]) | wyscout_matchday([4], "Erewhon") | {"events_Utopia.json": b""}
    with pytest.raises(UserError):
        build(tmp_path, files, select=["shot_xg"])

    [failed] = status(football_dag.Lake(tmp_path / "lake"), "utopia")

    assert failed.failed
    assert "shot_xg" in failed.stale
    assert "shot_xg" not in failed.skipped


def test_wyscout_events_without_their_list_of_matches_are_named(tmp_path, caplog):
    files = wyscout_matchday([1]) | wyscout_matchday([4], "Erewhon")
    del files["matches_Erewhon.json"]
    lake = football_dag.Lake(tmp_path / "lake")

    football_dag.add(lake, write(tmp_path / "files", files))

    assert [each.league for each in lake.league_seasons()] == ["utopia"]
    assert "Left out: events_Erewhon.json has no matches_" in caplog.text


def test_wyscout_without_its_players_says_so(tmp_path):
    files = wyscout_matchday([1])
    del files["players.json"]
    with pytest.raises(UserError, match=r"players\.json is missing"):
        build(tmp_path, files, select=["players"])


def test_a_season_with_no_usable_match_builds_and_says_why(tmp_path):
    files = wyscout_matchday([1]) | write_statsbomb.open_data([2]) | {"events/2.json": b"["}
    files["matches_Utopia.json"][0]["status"], files["events_Utopia.json"] = "Fixture", []
    lake = build(tmp_path, files)
    assert list(qualities(lake).status) == ["excluded", "not_played"]
    assert len(lake.table("fixtures")) == 2
    assert lake.table("actions").empty


def added(tmp_path, files):
    found = football_dag.add(tmp_path / "lake", write(tmp_path / "files", files))
    return [each.league_season for each in found]


def test_layouts_are_found_at_any_depth(tmp_path):
    files = {f"open-data/data/{p}": content for p, content in write_statsbomb.open_data().items()}
    files["open-data/data/matches/5/7.json"] = write_statsbomb.open_data([9])["matches/5/6.json"]
    for name, content in write_wyscout.release("World_Cup", competition_id=28).items():
        files[f"{name.partition('_')[0]}.d/{name}.gz"] = gzip.compress(json.dumps(content).encode())
    found = [(each.key, each.kind) for each in added(tmp_path, files)]
    assert found == [
        ("statsbomb/utopia-league/2023-24", "club"),
        ("wyscout/world-cup/2024", "national"),
    ]


def test_a_broken_list_of_matches_is_passed_over_by_name(tmp_path, caplog):
    files = wyscout_matchday([1]) | {"matches_Erewhon.json": b'[{"wyId"'}
    assert [each.league for each in added(tmp_path, files)] == ["utopia"]
    assert "matches_Erewhon.json is not a readable list of matches" in caplog.text


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"events_England.json": []}, "has no matches_<name>.json"),
        ({"matches_England.json": [{"wyId": 1}]}, "lacks the field “competitionId”"),
        ({"events/1.json": EVENTS}, "no match that is both listed and has events"),
        ({"events/1.json": EVENTS, "matches/5/6.json": b""}, "6.json is not a readable list"),
    ],
)
def test_half_a_layout_is_told_what_it_lacks(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        added(tmp_path, files)
