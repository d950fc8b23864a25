"""Real files as each provider's clients save them, and one match by each of its routes."""

import json
from collections import defaultdict
from statistics import fmean

import pandas as pd
import pytest
from kloppy import statsbomb, statsperform

import football_dag
from football_dag.sources.wyscout.api_sheets import read_match
from tests.figures import assert_stated

WYSCOUT_MATCHES = {2499719: ("England", "2017-18"), 1694440: ("European_Championship", "2016")}
CASES = [
    "opta-player-returns",
    "statsbombpy-dict",
    "statsperform-ma1-list",
    "statsperform-xml",
    "understat-live",
    "whoscored",
    "wyscout-api-folder",
    "wyscout-v3-unlisted-player",
    "wyscout-v3-whole",
]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def lake(real_data, tmp_path_factory):
    lake, cases = (
        football_dag.Lake(tmp_path_factory.mktemp("routes")),
        real_data / "cases/providers",
    )
    for case in CASES:
        football_dag.add(lake, cases / case, source=case)
    for match_id, (league, season) in WYSCOUT_MATCHES.items():
        file = cases / f"wyscout-v2-per-match/{match_id}.json"
        football_dag.add(lake, file, source="v2", league=league, season=season)
    files = (real_data / f"statsbomb/{part}/3857288.json" for part in ("events", "lineups"))
    football_dag.add(lake, statsbomb.load(*files), source="kloppy-sb", league="Cup", season="2022")
    files = (real_data / f"samples/opta/statsperform_event_ma{n}.json" for n in (1, 3))
    dataset = statsperform.load_event(*files)
    football_dag.add(lake, dataset, source="kloppy-sp", league="Two", season="2021-22")
    football_dag.build(lake, select=["match_quality"])
    return lake


def actions(lake, source, where="true"):
    return lake.sql(
        "select * exclude (source, league, season, match_id, minute) from actions "
        f"where source = '{source}' and {where} order by action_id"
    )


@pytest.mark.parametrize("match_id", WYSCOUT_MATCHES)
def test_wyscout_by_the_api_is_as_by_the_release(lake, real_lake, match_id):
    release, chosen = real_lake("wyscout"), f"match_id = '{match_id}'"
    pd.testing.assert_frame_equal(actions(lake, "v2", chosen), actions(release, "wyscout", chosen))
    names = f"select player_name from stints where {chosen} order by player_id"
    pd.testing.assert_frame_equal(lake.sql(names), release.sql(names))


@pytest.mark.parametrize(
    "routes",
    [
        ("statsbombpy-dict", "kloppy-sb"),
        ("statsperform-ma1-list", "statsperform-xml"),
        ("statsperform-ma1-list", "kloppy-sp"),
    ],
)
def test_two_routes_give_the_same_actions(lake, routes):
    pd.testing.assert_frame_equal(*(actions(lake, source) for source in routes))


def test_line_ups_inferred_from_wyscouts_events(real_data):
    def load(name):
        return json.loads((real_data / "wyscout" / f"{name}.json").read_bytes())

    events = defaultdict(list)
    for event in load("events_European_Championship"):
        events[event["matchId"]].append(event)
    players, right = {"all": load("players")}, defaultdict(list)
    for match in load("matches_European_Championship"):
        teams = {team: {"name": team} for team in match["teamsData"]}
        sheet, _ = read_match({"events": events[match["wyId"]], "teams": teams, "players": players})
        for team, side in match["teamsData"].items():
            true, inferred = side["formation"], sheet.sides[team]["formation"]
            assert sheet.sides[team]["score"] == max(side["score"], side["scoreET"])
            assert {p["playerId"] for p in true["lineup"]} == {
                p["playerId"] for p in inferred["lineup"]
            }
            for way in ("playerIn", "playerOut"):
                found = {swap[way] for swap in inferred["substitutions"]}
                right[way] += [swap[way] in found for swap in true["substitutions"]]
    assert_stated("# of who came on and # of who went off", *map(fmean, right.values()))


def test_every_case_is_used(lake):
    used = lake.sql("select source, home_goals, away_goals from matches").set_index("source")
    assert set(CASES) <= set(used.index)
    assert used.loc["whoscored"].tolist() == [1, 3]
    assert lake.sql("select status from match_quality where source = 'whoscored'").status[0] == "ok"
    assert len(lake.sql("select * from shots where source = 'understat-live'")) == 19


def test_wyscouts_marked_carries_are_the_only_ones(lake, real_data):
    file = real_data / "cases/providers/wyscout-v3-whole/5154199.json"
    marked = sum(bool(event["carry"]) for event in json.loads(file.read_bytes())["events"])
    assert len(actions(lake, "wyscout-v3-whole", "type_name = 'dribble'")) == marked == 135


def test_opta_is_believed(lake):
    shots = lake.sql("select * from shots where source = 'statsperform-xml'")
    assert (shots.situation == "corner").sum() == 10
    assert len(actions(lake, "statsperform-xml", "result_name = 'yellow_card'")) == 3
