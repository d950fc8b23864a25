"""The API's files, in one lake beside the public release of the same scripted match."""

import json

import pandas as pd
import pytest

import football_dag
from football_dag.errors import UserError
from tests.providers import write_wyscout
from tests.providers.write_wyscout import api_document, v2_events

NAMED = {"league": "Utopia League", "season": "2023-24"}


def save(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def bare_and_older():
    document = api_document(v2_events())
    del document["match"]
    document["teams"] = {team: entry["team"] for team, entry in document["teams"].items()}
    document["players"][1][0]["player"]["shortName"] = "M. \\u00d6zil"
    return document


def v3(folder):
    """With two marked carries, and without the substitute among its players."""
    write_wyscout.write_wyscout_v3(save(folder))
    document = json.loads((folder / "events.json").read_text())
    first, second, *_ = events = document["events"]
    carry = {"carry": {"endLocation": {"x": 20, "y": 20}}, "pass": None}
    duel = {"primary": "duel", "secondary": ["offensive_duel", "dribble", "carry"]}
    won = {"keptPossession": True, "progressedWithBall": True, "takeOn": True, "side": "left"}
    events += [
        first | carry | {"minute": 5, "type": {"primary": "touch", "secondary": ["carry"]}},
        second | carry | {"minute": 6, "type": duel, "groundDuel": won},
    ]
    for event in events:
        event["player"]["name"] = f"From events {event['player']['id']}"
    del document["players"]["1"][11]
    return document


@pytest.fixture(scope="module")
def sql(tmp_path_factory):
    root = tmp_path_factory.mktemp("api")
    lake = football_dag.Lake(root / "lake")
    write_wyscout.write_wyscout(save(root / "release"))
    football_dag.add(lake, root / "release", source="release")
    football_dag.add(lake, save(root / "bare", match=bare_and_older()), source="bare", **NAMED)
    football_dag.add(lake, save(root / "v3", events=v3(root / "v3")), source="v3")
    football_dag.add(lake, save(root / "cut", match=api_document(v2_events()[:20])), source="cut")
    football_dag.build(lake, select=["match_quality"])
    return lake.sql


def test_the_api_and_the_release_give_the_same_actions(sql):
    query = "select * exclude (source, league) from actions where source = '{}' order by action_id"
    pd.testing.assert_frame_equal(sql(query.format("bare")), sql(query.format("release")))


def test_a_bare_older_file_has_its_names_score_and_substitution(sql):
    assert "M. Özil" in set(sql("select * from players where source = 'bare'").player_name)
    [match] = sql("select * from matches where source = 'bare'").itertuples()
    assert {match.home_team_id: match.home_goals, match.away_team_id: match.away_goals} == {
        "1": 2,
        "2": 1,
    }
    assert match.is_neutral
    [comer] = sql("select * from stints where source = 'bare' and not is_starter").itertuples()
    assert (comer.player_id, comer.replaced_player_id) == ("112", "107")


def test_marked_carries_are_all_kept_and_none_is_inferred(sql):
    runs = sql("select * from actions where source = 'v3' and type_name in ('dribble', 'take_on')")
    assert runs.type_name.tolist() == ["dribble", "take_on", "dribble"]
    assert set(runs.result_name) == {"success"} and not runs.is_inferred.any()


def test_an_unlisted_substitute_is_named_from_the_events_with_a_warning(sql):
    [quality] = sql("select * from match_quality where source = 'v3'").itertuples()
    assert quality.status == "warning" and "leaves out some who played: 112" in quality.reason
    assert "From events 112" in set(sql("select * from stints where source = 'v3'").player_name)


def test_a_match_that_was_played_out_is_kept_though_its_events_stop(sql):
    [quality] = sql("select * from match_quality where source = 'cut'").itertuples()
    assert quality.status == "warning" and "stop well before full time" in quality.reason


def test_lists_beside_the_events_name_the_league_and_season(tmp_path):
    document = api_document(v2_events())
    document["match"] = write_wyscout.listing() | {"seasonId": 5}
    save(
        tmp_path,
        events_7001=document,
        competitions={"competitions": [{"wyId": 9000, "name": "Cup", "area": {"name": "Utopia"}}]},
        matches_5={"matches": [{"matchId": 7001}], "season": {"wyId": 5, "name": "2023/2024"}},
    )
    [added] = football_dag.add(tmp_path / "lake", tmp_path)
    assert added.league_season.key == "wyscout-api/utopia-cup/2023-24"


@pytest.mark.parametrize(
    ("left_out", "message"),
    [
        ("match", "does not name its league and season"),
        ("teams", "does not name two teams"),
        ("players", "names no players"),
    ],
)
def test_a_refusal_says_what_to_fetch(tmp_path, left_out, message):
    document = api_document(v2_events())
    del document[left_out]
    with pytest.raises(UserError, match=rf"events\.json .*{message}"):
        football_dag.add(tmp_path / "lake", save(tmp_path, events=document))
