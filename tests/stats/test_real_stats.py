"""The statistics against the providers' own totals, and against each other."""

import json

import pandas as pd
import pytest
from pytest import approx

import football_dag
from tests.figures import assert_stated

TABLES = ["player_stats", "team_match_stats", "shootouts"]
# Wyscout's passes end where the next event begins, which flatters the progressive ones.
COMPARABLE = [
    *("passes", "shots_on_target", "key_passes", "crosses", "carries", "take_ons", "touches"),
    *("box_touches", "tackles", "interceptions", "recoveries", "losses", "ground_duels"),
    *("aerial_duels", "fouls", "saves", "ppda"),
]


@pytest.fixture(scope="module")
def wyscout(real_lake):
    return real_lake("wyscout", TABLES)


@pytest.fixture(scope="module")
def statsbomb(real_lake):
    return real_lake("statsbomb", TABLES)


def test_a_count_is_of_the_same_size_from_either_provider(wyscout, statsbomb):
    ours, theirs = (
        lake.table("team_match_stats", league=league)[COMPARABLE].mean()
        for lake, league in ((wyscout, "england"), (statsbomb, "fifa"))
    )
    ratios = (ours / theirs).astype(float)
    assert ratios[~ratios.between(0.55, 1.6)].to_dict() == {}
    assert ratios[["tackles", "interceptions"]].tolist() == approx([1, 1], abs=0.25)


def test_the_stated_rates(wyscout, statsbomb):
    counts = ["passes", "tackles", "interceptions", "take_ons", "ground_duels", "aerial_duels"]
    counts += ["box_touches", "carries", "progressive_passes"]
    seasons = [(wyscout, "england", None), (statsbomb, "fifa", None), (statsbomb, None, "2020-21")]
    tables = (lake.table("team_match_stats", *where) for lake, *where in seasons)
    assert_stated("| | Passes", [90 * each[counts].sum() / each.minutes.sum() for each in tables])


def test_totals_equal_statsbombs_own(statsbomb, real_data):
    teams = statsbomb.table("team_match_stats", league="fifa")
    matches = teams.match_id.unique()[:20]
    files = (real_data / "statsbomb" / "events" / f"{match}.json" for match in matches)
    events = [event for file in files for event in json.loads(file.read_bytes())]

    def count(kind, is_wanted=lambda details: True):
        return sum(kind in e and e["period"] < 5 and bool(is_wanted(e[kind])) for e in events)

    ours = teams[teams.match_id.isin(matches)].sum(numeric_only=True)
    assert ours.shots == count("shot")
    assert ours.take_ons == count("dribble")
    assert ours.tackles == count("duel", lambda duel: duel["type"]["name"] == "Tackle")
    assert ours.passes == approx(count("pass"), rel=0.01)
    assert ours.key_passes == approx(count("pass", lambda p: "assisted_shot_id" in p), rel=0.03)
    assert ours.assists == approx(count("pass", lambda p: "goal_assist" in p), abs=2)


def test_totals_agree_with_the_providers_own(wyscout, statsbomb, real_data):
    [tags] = wyscout.sql("""
        select sum(tagged) as tagged, sum(least(tagged, assists)) as found, sum(booked) as booked,
            sum(yellow_cards) as yellow_cards
        from (
            select match_id::text as match_id, player_id::text as player_id,
                count_if(301 in tags) as tagged, count_if(tags && [1702, 1703]) as booked
            from wyscout_events where league like 'england%' group by all
        ) join player_match_stats using (match_id, player_id)
    """).itertuples()
    assert tags.found > 0.9 * tags.tagged
    assert tags.yellow_cards == tags.booked

    ours = wyscout.table("team_match_stats", league="england").sum(numeric_only=True)
    shots = pd.read_csv(real_data / "tables" / "understat-epl" / "2017-18" / "shots.csv")
    supplies = ["pass", "cross", "throughball", "chipped", "head_pass", "lay_off"]
    supplies += ["take_on", "aerial"]  # most of these follow a pass too
    supplied = (shots[shots.last_action.isin(supplies)].outcome == "goal").sum()
    assert ours.assists == approx(supplied, rel=0.05)
    results = pd.read_csv(real_data / "results" / "1718" / "E0.csv")
    on_target = results.HST.sum() + results.AST.sum()
    assert ours.shots_on_target == approx(on_target, rel=0.03)
    assert ours.yellow_cards == approx(results.HY.sum() + results.AY.sum(), rel=0.05)

    cup = statsbomb.table("team_match_stats", league="fifa")
    files = [real_data / "statsbomb" / "events" / f"{match}.json" for match in set(cup.match_id)]
    marks = (b'"goal_assist"', b'"assisted_shot_id"')
    assert_stated(
        "| | Ours | Theirs",
        cup[["assists", "key_passes"]].sum(),
        [sum(file.read_bytes().count(mark) for file in files) for mark in marks],
        [ours.assists, tags.tagged, tags.found, ours.assists, supplied],
        [ours.shots_on_target, on_target],
    )


def test_key_passes_equal_those_on_understats_roster(real_data, tmp_path):
    sample = real_data / "samples" / "understat"
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, sample)
    football_dag.build(lake, select=["player_match_stats"])
    rosters = json.loads((sample / "match_ajax.json").read_bytes())["rosters"]
    listed = {p["player_id"]: int(p["key_passes"]) for r in rosters.values() for p in r.values()}
    ours = lake.table("player_match_stats").set_index("player_id").key_passes
    assert ours[ours > 0].to_dict() == {player: n for player, n in listed.items() if n}


def test_the_shoot_outs_and_red_cards_of_the_world_cup(statsbomb):
    shootouts = statsbomb.table("shootouts").set_index("match_id")[["home_goals", "away_goals"]]
    assert len(shootouts) == 4
    assert shootouts.loc["3869685"].tolist() == [4, 2]
    assert (statsbomb.table("cards", league="fifa").card != "yellow").sum() == 3
