"""What the documentation claims of the real data."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

TABLES = ["xpar", "leviathan_scores", "inseparable_teammates"]


@pytest.fixture(scope="module")
def wyscout(real_lake):
    return real_lake("wyscout", TABLES)


@pytest.fixture(scope="module")
def premier_league(real_lake):
    return real_lake("tables/understat-epl", TABLES)


def away_effects(lake):
    return (
        lake.table("leviathan_context").query("term == 'away'").groupby("season")["effect"].mean()
    )


def test_xg_of_the_five_leagues_is_accurate_calibrated_and_no_leak(wyscout):
    shots = wyscout.table("shot_xg", season="2017-18").query("situation != 'penalty'")
    loss = -np.log(np.where(shots["is_goal"], shots["xg"], 1 - shots["xg"])).mean()
    assert loss < 0.276
    assert 0.78 < roc_auc_score(shots["is_goal"], shots["xg"]) < 0.84
    assert shots["xg"].sum() == pytest.approx(shots["is_goal"].sum(), rel=0.01)
    scores = wyscout.table("xg_scores", league="england").set_index(["model", "metric"])
    assert scores["value"]["xg", "log loss"] == pytest.approx(loss, abs=1e-5)
    bins = wyscout.table("xg_calibration", league="england")
    assert bins["mean_xg"].between(bins["goal_rate_low"], bins["goal_rate_high"]).mean() >= 0.8


def test_xg_is_within_four_per_cent_of_statsbombs_own(real_lake):
    scores = real_lake("statsbomb", ["xg_scores"]).table("xg_scores")
    scores = scores[(scores["metric"] == "log loss") & (scores["baseline"] == "the provider's xG")]
    assert len(scores) == 3
    assert (scores["value"] < 1.04 * scores["baseline_value"]).all()


def test_no_attack_is_worth_more_than_a_goal(wyscout):
    attacks = wyscout.table("shot_xg").groupby(["match_id", "attack_id"])[["xg", "capped_xg"]].sum()
    assert attacks["xg"].max() > 1 > attacks["capped_xg"].max()


def test_five_league_ratings_beat_context_alone_by_six_per_cent(wyscout):
    score = wyscout.table("leviathan_scores", league="england").set_index("baseline")
    assert score["value"]["context alone"] < 0.94 * score["baseline_value"]["context alone"]
    assert -0.42 < away_effects(wyscout)["2017-18"] < -0.25


def test_premier_league_forecasts_beat_context_and_match_team_ratings(premier_league):
    scores = premier_league.table("leviathan_scores").query("season >= '2017-18'")
    assert (scores.query("baseline == 'context alone'")["difference_high"] < 0).all()
    against_teams = scores.query("baseline == 'team ratings'")
    assert len(against_teams) == 5
    assert against_teams["value"].mean() < 1.005 * against_teams["baseline_value"].mean()
    separate = scores.query("protocol == 'seasons fitted separately'")["value"]
    assert (scores.query("protocol == 'seasons chained'")["value"].to_numpy() > separate).all()
    assert separate.min() > 0.25


def test_home_advantage_fades_in_the_empty_stadiums(premier_league):
    found = away_effects(premier_league)[["2017-18", "2019-20", "2020-21"]]
    assert found.tolist() == pytest.approx([-0.33, -0.20, -0.12], abs=0.06)


def test_the_top_twenty_are_regulars_led_by_the_seasons_stars(wyscout):
    top = wyscout.table("xpar").nlargest(20, "xpar")
    assert top["minutes"].min() > 1500
    assert set(top["player_name"][:2]) == {"L. Messi", "Mohamed Salah"}
    assert {"Neymar", "K. De Bruyne", "P. Dybala", "A. Griezmann"} < set(top["player_name"])
    assert 1.1 < (top["paper_xpar"] / top["xpar"]).mean() < 1.5


def test_a_goal_is_worth_about_what_it_brings_over_a_season(wyscout):
    table = wyscout.table("expected_table")
    slope = np.polyfit(table["xg_for"] - table["xg_against"], table["points"], 1)[0]
    model = wyscout.table("win_model", league="england").set_index("term")["value"]
    assert model["points_per_goal"] == pytest.approx(slope, rel=0.25)


def test_the_english_table_is_the_real_one_and_its_foot_is_replacement_level(wyscout):
    table = wyscout.table("expected_table", league="england").sort_values("rank")
    assert table[["team_name", "points"]].to_numpy()[[0, 1, -1]].tolist() == [
        ["Manchester City", 100],
        ["Manchester United", 81],
        ["West Bromwich Albion", 31],
    ]
    bottom = wyscout.table("expected_table").sort_values("rank").groupby("league").tail(3)
    assert wyscout.table("xpar").merge(bottom["team_id"])["xpar"].sum() == pytest.approx(
        0, abs=1e-6
    )


def test_a_tournament_has_ratings_but_no_table_or_replacement_level(wyscout):
    tables = ("leviathan_ratings", "expected_table", "xpar")
    found = [set(wyscout.table(name)["season"]) for name in tables]
    assert found == [{"2016", "2017-18"}, {"2017-18"}, {"2017-18"}]


def test_ever_presents_are_inseparable(wyscout):
    pairs = wyscout.table("inseparable_teammates", league="england")
    pair = pairs.query("player_name == 'M. Ryan' and teammate_name == 'L. Dunk'").squeeze()
    assert pair["shared_minutes"] > 3400
    assert pair["minutes_apart"] == pytest.approx(0, abs=1e-6)
    assert set(pairs["player_id"]) == set(pairs["teammate_id"])
