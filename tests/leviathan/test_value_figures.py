"""What the documentation claims of the real data."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from football_dag.models.leviathan.evaluation import FORECAST_PROTOCOL
from football_dag.models.leviathan.steps.trials import NEXT_SEASON
from tests.figures import assert_stated

TABLES = ["xpar", "leviathan_scores", "inseparable_teammates", "expected_table"]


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


def test_the_stated_log_losses_of_xg(wyscout, premier_league, real_lake):
    statsbomb = real_lake("statsbomb", ["xg_scores"])
    pools = [(wyscout, "england", None), (wyscout, None, "2016")]
    pools += [(statsbomb, None, season) for season in ("2019-20", "2020-21", "2022")]
    rows = []
    for lake, *where in [*pools, (premier_league, None, "2021-22")]:
        scores = lake.table("xg_scores", *where).query("model == 'xg' and metric == 'log loss'")
        rows += [*scores.iloc[0][["n", "value"]], *scores.sort_values("baseline")["baseline_value"]]
    assert_stated("| Pool | Shots", rows)
    skill = wyscout.table("xg_scores", "england").query("model != 'xg' and metric == 'log loss'")
    assert_stated("five leagues' log loss by #", skill["baseline_value"] - skill["value"])


def test_no_attack_is_worth_more_than_a_goal(wyscout):
    attacks = wyscout.table("shot_xg").groupby(["match_id", "attack_id"])[["xg", "capped_xg"]].sum()
    assert attacks["xg"].max() > 1 > attacks["capped_xg"].max()


def test_five_league_ratings_beat_context_alone_and_match_team_ratings(wyscout):
    score = wyscout.table("leviathan_scores", league="england").set_index("baseline")
    assert score["value"]["context alone"] < 0.89 * score["baseline_value"]["context alone"]
    assert score["value"]["team ratings"] < score["baseline_value"]["team ratings"] + 0.002
    baselines = score["baseline_value"][["team ratings", "context alone"]]
    assert_stated(
        "RMSE of #, against # for team ratings and # for context alone",
        score["value"]["team ratings"],
        baselines,
    )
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


def line_up_test(lake):
    scores = lake.table("leviathan_scores")
    return scores[scores["metric"].str.startswith("line-up")].set_index(["protocol", "baseline"])


def test_frozen_ratings_know_who_matters_in_later_matches(wyscout, premier_league):
    halves = line_up_test(wyscout).query("league == 'england-premier-league'")
    seasons = line_up_test(premier_league).query("season == '2021-22'")
    rows = []
    for scores, lead in (halves.loc[FORECAST_PROTOCOL], 0.5), (seasons.loc[NEXT_SEASON], 1):
        assert (scores["value"] > scores["baseline_value"] + lead).drop("nominal").all()
        rows += [scores["n"]["nominal"], *scores["value"][["nominal", "minutes alone"]]]
        rows += [*scores["baseline_value"][["plain Leviathan", "minutes alone"]]]
    assert_stated("| Ratings from", rows)


def test_the_best_stand_clear_of_replacement_and_regulars_outrate_the_fringe(wyscout):
    points = wyscout.table("xpar", season="2017-18")
    top = points.nlargest(20, "xpar")
    assert top["minutes"].min() > 1500
    assert (top["xpar_low"] > 0).sum() >= 18
    assert_stated(
        "# of the five leagues' # have an xPAR clear of zero, and # at Euro 2016",
        (points["xpar_low"] > 0).sum(),
        len(points),
        (wyscout.table("xpar", season="2016")["xpar_low"] > 0).sum(),
    )
    assert 1.1 < (top["paper_xpar"] / top["xpar"]).mean() < 1.5
    regulars, fringe = (
        points.query(rule).groupby("role")["xpar_p90"].mean()
        for rule in ("minutes > 2400", "minutes < 600")
    )
    assert (regulars > fringe[regulars.index] + 0.01).all()


def test_intervals_narrow_with_minutes_and_less_for_defenders(wyscout):
    ratings = wyscout.table("leviathan_ratings", season="2017-18").eval(
        "width = net_high - net_low"
    )
    regulars, fringe = (
        ratings.query(rule).groupby("role")["width"].median()
        for rule in ("minutes > 2400", "minutes < 300")
    )
    assert (regulars < fringe[regulars.index]).all()
    assert regulars["striker"] < 0.97 * regulars["centre_back"]
    assert_stated(
        "is # wide for a fringe player and # for a regular forward",
        ratings.query("minutes < 300")["width"].median(),
        regulars["striker"],
    )


def test_two_sources_agree_on_one_season(wyscout, premier_league):
    def regulars(lake, **where):
        points = lake.table("xpar", season="2017-18", **where).query("minutes > 900")
        surnames = points["player_name"].str.split().str[-1] + points["team_name"].str[:5]
        return points.set_index(surnames)["xpar"].loc[lambda rows: ~rows.index.duplicated(False)]

    ours, theirs = regulars(wyscout, league="england").align(regulars(premier_league), "inner")
    assert len(ours) > 250
    assert ours.corr(theirs) > 0.85


def test_a_goal_is_worth_about_what_it_brings_over_a_season(wyscout):
    table = wyscout.table("expected_table")
    slope = np.polyfit(table["xg_for"] - table["xg_against"], table["points"], 1)[0]
    model = wyscout.table("win_model", league="england").set_index("term")["value"]
    assert model["points_per_goal"] == pytest.approx(slope, rel=0.25)


def test_the_english_table_is_the_real_one(wyscout):
    table = wyscout.table("expected_table", league="england").sort_values("rank")
    assert table[["team_name", "points"]].to_numpy()[[0, 1, -1]].tolist() == [
        ["Manchester City", 100],
        ["Manchester United", 81],
        ["West Bromwich Albion", 31],
    ]


def test_a_tournament_has_points_above_replacement_but_no_table(wyscout):
    assert set(wyscout.table("expected_table")["season"]) == {"2017-18"}
    points = wyscout.table("xpar", season="2016")
    assert len(points) > 400
    assert 0.1 < (points["xpar"] < 0).mean() < 0.5


def test_ever_presents_are_inseparable(wyscout):
    pairs = wyscout.table("inseparable_teammates", league="england")
    pair = pairs.query("player_name == 'M. Ryan' and teammate_name == 'L. Dunk'").squeeze()
    assert pair["shared_minutes"] > 3400
    assert pair["minutes_apart"] == pytest.approx(0, abs=1e-6)
    assert set(pairs["player_id"]) == set(pairs["teammate_id"])
