"""The statistics of a scripted passage of play, and of sources that say less."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import percentileofscore

import football_dag
from tests.providers import write_tables

# Player, type, result, start x and end x, down the middle of the pitch.
PASSAGE = [
    (105, "pass", "success", 30, 40),
    (108, "dribble", "success", 40, 60),  # a progressive carry
    (108, "pass", "success", 60, 85),  # a progressive pass into the final third, and an assist
    (109, "take_on", "success", 85, 85),
    (205, "tackle", "fail", 20, 20),
    (109, "dribble", "success", 85, 92),  # too short for a carry
    (109, "shot", "success", 92, 105),
    (209, "pass", "fail", 52, 60),
    (104, "interception", "success", 45, 45),
    (104, "pass", "success", 45, 80),  # a key pass
    (110, "shot", "fail", 80, 105),
    (201, "keeper_save", "success", 1, 1),
    (109, "shot", "fail", 100, 105),  # nobody set up the rebound
    (201, "goalkick", "success", 5, 30),
    (107, "tackle", "success", 75, 75),
    (107, "pass", "success", 75, 70),
    (206, "foul", "fail", 35, 35),
    (108, "freekick_short", "success", 70, 65),
    (104, "bad_touch", "fail", 65, 65),
]


def with_passage():
    tables = write_tables.plain_tables()
    columns = ["player_id", "type_name", "result_name", "start_x", "end_x"]
    passage = pd.DataFrame(PASSAGE, columns=columns).assign(
        match_id=7001,
        action_id=lambda rows: rows.index,
        team_id=lambda rows: rows.player_id // 100,
        period_id=lambda rows: 1 + (rows.index > 6),
        time_seconds=lambda rows: 2620 + 2 * rows.index,
        bodypart_name="foot",
        start_y=34,
        end_y=34,
    )
    listing = tables["matches"].assign(home_goals=1, away_goals=0)
    appearances = tables["appearances"].query("minute_on == 0").assign(minute_off=90)
    return {"matches": listing, "appearances": appearances, "actions": passage}


def with_shots(match_id, assists):
    """`assists` says which shots name the player who set them up."""
    tables = write_tables.plain_tables(match_id)
    shots = tables["shots"]
    is_named = {"all": shots.outcome != "own_goal", "goals": shots.body_part == "head"}
    if assists in is_named:
        helpers = (100 * shots.team_id + 4).astype(str)
        shots["assist_player_id"] = helpers.where(is_named[assists])
    return {name: tables[name] for name in ("matches", "appearances", "shots")}


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stats")
    lake = football_dag.Lake(folder / "lake")
    deliveries = [
        ("passage", with_passage()),
        ("goals", with_shots(7001, "goals")),
        ("mixed", with_shots(7001, "all")),
        ("mixed", with_shots(7002, "none")),
    ]
    for number, (source, tables) in enumerate(deliveries):
        football_dag.add(lake, write_tables.save(tables, folder / str(number)), source=source)
    football_dag.build(lake, select=["player_stats", "team_match_stats"])
    return lake


def table(lake, name, source, *index):
    return lake.sql(f"select * from {name} where source = '{source}'").set_index(list(index))


@pytest.mark.parametrize(
    ("statistic", "expected"),
    [
        ("goals", {"109": 1}),
        ("shots", {"109": 2, "110": 1}),
        ("shots_on_target", {"109": 1, "110": 1}),
        ("saves", {"201": 1}),
        ("assists", {"108": 1}),
        ("key_passes", {"108": 1, "104": 1}),
        ("passes", {"104": 1, "105": 1, "107": 1, "108": 2, "201": 1, "209": 1}),
        ("progressive_passes", {"108": 1, "104": 1}),
        ("final_third_passes", {"108": 1, "104": 1}),
        ("carries", {"108": 1}),
        ("progressive_carries", {"108": 1}),
        ("take_ons_won", {"109": 1}),
        ("box_touches", {"109": 2}),
        ("tackles", {"205": 1, "107": 1}),
        ("interceptions", {"104": 1}),
        ("recoveries", {"104": 1, "107": 1}),
        ("losses", {"209": 1, "201": 1}),
        ("fouls", {"206": 1}),
    ],
)
def test_who_did_what(lake, statistic, expected):
    counts = table(lake, "player_match_stats", "passage", "player_id")[statistic]
    assert counts.notna().all()
    assert counts[counts > 0].to_dict() == expected


def test_receiving_carrying_and_passing_is_one_touch(lake):
    assert table(lake, "player_match_stats", "passage", "player_id").touches["108"] == 2


def test_possession_tilt_and_pressing(lake):
    north = table(lake, "team_match_stats", "passage", "team_id").loc["1"]
    assert north.possession == approx(5 / 7)
    assert north.field_tilt == 1
    assert north.ppda == approx(1 / 2)


def test_what_a_source_does_not_record_is_null(lake):
    unrecorded = ["clearances", "aerial_duels", "yellow_cards", "npxg", "action_value"]
    assert table(lake, "player_stats", "passage", "player_id")[unrecorded].isna().all(axis=None)
    unrecorded += ["passes", "tackles", "shots_on_target", "saves", "key_passes"]
    players = table(lake, "player_stats", "goals", "player_id")
    assert players[unrecorded].isna().all(axis=None)
    assert players.assists[players.assists > 0].to_dict() == {"204": 1}
    assert players.assists.notna().all()


def test_a_rate_is_over_the_matches_that_can_say(lake):
    matches = table(lake, "player_match_stats", "mixed", "player_id", "match_id").loc["204"]
    assert matches.assists.isna().tolist() == [False, True]
    season = table(lake, "player_stats", "mixed", "player_id").loc["204"]
    assert season.minutes == approx(matches.minutes.sum())
    assert season.assists_p90 == approx(90 / matches.minutes["7001"])


@pytest.mark.parametrize("statistic", ["npxg", "assists"])
def test_percentiles_equal_scipys_within_each_group(demo_lake, statistic):
    players = demo_lake(["player_stats"]).table("player_stats", league="north", season="2024-25")
    is_ranked = players.minutes >= max(180, players.minutes.max() / 5)
    assert players[f"{statistic}_percentile"][~is_ranked].isna().all()
    for _, peers in players[is_ranked].groupby("peer_group"):
        rates = peers[f"{statistic}_p90"]
        expected = percentileofscore(rates, rates, "mean") if len(peers) >= 5 else np.nan
        np.testing.assert_allclose(peers[f"{statistic}_percentile"], expected)
        assert (peers.peers == len(peers)).all()
