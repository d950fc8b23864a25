import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, PoissonRegressor

from football_dag.errors import NotEnoughData
from football_dag.models.passing import counts, linear
from football_dag.models.passing.evaluation import (
    ALL_PAIRS,
    MEAN,
    PAPER,
    SHRUNK,
    STARTERS,
    evaluate,
)
from football_dag.models.passing.forecasts import walk_forward
from football_dag.models.passing.season import Season
from football_dag.simulation import planted_truth
from tests.figures import assert_stated

PAIR = ["match_id", "team_id", "passer_id", "receiver_id"]


def forecasts(matches, appearances, passes):
    season = Season(matches, appearances, passes)
    walk = walk_forward(season)
    table = season.pair_table(slice(None), predicted=walk.predicted, baseline=walk.baseline)
    return table.dropna().astype(dict.fromkeys(PAIR, str)).set_index(PAIR)


def scores(lake, protocol, baseline=MEAN):
    rows = lake.table("passing_scores")
    return rows[
        (rows.model == "passing") & (rows.protocol == protocol) & (rows.baseline == baseline)
    ]


def test_nothing_after_kick_off_changes_a_forecast(frames):
    """Scramble a round and all that follows: its own forecasts and the earlier ones stand."""
    matches, appearances, passes = (frame.copy() for frame in frames)
    random = np.random.default_rng(0)
    later = matches.match_id[matches["round"] >= 8]
    matches.loc[later.index, ["home_goals", "minutes"]] += 7
    rows = appearances.match_id.isin(later)
    outcomes = ["start_minute", "end_minute", "x", "y", "width", "passes_attempted"]
    appearances.loc[rows, outcomes] = random.permutation(
        appearances.loc[rows, outcomes].to_numpy(float)
    )
    passes.loc[passes.match_id.isin(later), "passes"] += 5
    before, after = forecasts(*frames), forecasts(matches, appearances, passes)
    settled = before.index.isin(matches.match_id[matches["round"] <= 8], level="match_id")
    pd.testing.assert_frame_equal(before[settled], after[settled], check_exact=True)
    assert (before[~settled].predicted != after[~settled].predicted).all()


def test_neither_later_matches_nor_substitutes_change_the_starters_forecasts(frames):
    matches, appearances, passes = frames
    today = matches.match_id[matches["round"] == 6]
    named = appearances[appearances.is_starter | ~appearances.match_id.isin(today)]
    early = forecasts(matches[matches["round"] <= 6], named, passes)
    pd.testing.assert_frame_equal(early, forecasts(*frames).loc[early.index], rtol=1e-9)


def test_the_baseline_is_the_pairs_mean_in_earlier_starts(lake):
    table = lake.sql(
        """
        select baseline_passes, avg(actual_passes) over earlier as mean, count(*) over earlier as n
        from (
            select a.season, a.team_id, kickoff, a.player_id as passer, b.player_id as receiver,
                coalesce(passes.passes, 0) as actual_passes, baseline_passes
            from pass_appearances as a
            join pass_appearances as b using (match_id, team_id)
            join matches using (match_id)
            left join passes on (passes.match_id, passes.passer_id, passes.receiver_id)
                = (a.match_id, a.player_id, b.player_id)
            left join pass_forecasts as f on (f.match_id, f.passer_id, f.receiver_id)
                = (a.match_id, a.player_id, b.player_id)
            where a.is_starter and b.is_starter and a.player_id != b.player_id
        )
        window earlier as (
            partition by season, team_id, passer, receiver
            order by kickoff rows between unbounded preceding and 1 preceding
        )
        qualify n > 0
        """
    )
    assert len(table) > 10_000
    np.testing.assert_allclose(table.baseline_passes, table["mean"], atol=1e-4)


def test_planted_preferences_are_recovered(lake):
    """A's forecast passes to B against B's to A, beyond how much each gives and gets."""
    pairs = lake.table("pass_forecasts").query("is_starting_pair")
    pairs = pairs.groupby(PAIR[2:]).predicted_passes.agg(["mean", "size"]).query("size >= 10")
    truth = planted_truth().pairs.set_index(PAIR[2:]).preference
    lean = np.log(pairs["mean"] / pairs["mean"].swaplevel().rename_axis(PAIR[2:]))
    planted = (truth - truth.swaplevel().rename_axis(PAIR[2:]))[lean.index]
    passer, receiver = (pd.get_dummies(lean.index.get_level_values(n), dtype=float) for n in (0, 1))
    lean -= LinearRegression().fit(passer - receiver, lean).predict(passer - receiver)
    assert np.corrcoef(lean, planted)[0, 1] > 0.35


def test_the_count_model_beats_the_running_mean_on_simulated_leagues(lake):
    for protocol in ALL_PAIRS, STARTERS, PAPER:
        rows = scores(lake, protocol)
        assert len(rows) == 6
        assert (rows.difference_high < 0).all()


def test_updating_by_round_comes_close_to_one_poisson_fit(monkeypatch):
    monkeypatch.setattr(counts, "MEMORY", 1.0)
    random = np.random.default_rng(0)
    features = random.normal(0, 0.5, (3, 20_000))
    passes = random.poisson(np.exp([0.4, -0.3, 0.1] @ features))
    regression = counts.Regression(3)
    for part in np.split(np.arange(20_000), 10):
        regression.learn(counts.Design([], features[:, part], np.zeros(2000)), passes[part])
    whole = PoissonRegressor(alpha=counts.RIDGE / 20_000, fit_intercept=False, tol=1e-8)
    assert regression.weights == pytest.approx(whole.fit(features.T, passes).coef_, abs=0.005)


def test_the_linear_model_is_least_squares_with_and_without_each_feature():
    random = np.random.default_rng(0)
    features, team = random.normal(size=(8000, 3)), np.arange(8000) % 2
    passes = 20 + features @ [2, 1, 0] + (2 * team - 1) * features[:, 2] + random.normal(size=8000)
    sample = linear.Sample(features, team, passes)
    predicted = linear.predict(sample, sample)
    for variant, kept in (-1, [0, 1, 2]), (0, [1, 2]):
        expected = LinearRegression().fit(features[:, kept], passes).predict(features[:, kept])
        np.testing.assert_allclose(predicted["shared"][:, variant], expected, atol=0.01)
    errors = {kind: np.mean((each[:, -1] - passes) ** 2) for kind, each in predicted.items()}
    assert errors == pytest.approx({"shared": 2, "per_team": 1}, abs=0.1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [1, 4, 8])
def test_a_short_season_has_a_model_but_no_scores(frames, size):
    matches, *rest = frames
    season = Season(matches.sort_values("kickoff").head(size), *rest)
    walk = walk_forward(season)
    assert np.isfinite(walk.weights.weight).all()
    with pytest.raises(NotEnoughData, match="two rounds"):
        evaluate(season, walk)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("flaw", ["one club", "no positions", "few known", "no time", "no passes"])
def test_thin_data_gives_sane_forecasts(frames, flaw):
    matches, appearances, passes = frames
    if flaw == "one club":
        club = matches.home_team_id.iloc[0]
        matches = matches[(matches.home_team_id == club) | (matches.away_team_id == club)]
    elif flaw == "no positions":
        appearances = appearances.assign(position=None).drop(columns=["x", "passes_attempted"])
    elif flaw == "few known":
        appearances = appearances.sample(frac=0.3, random_state=0)
    elif flaw == "no time":
        appearances = appearances.copy()
        appearances.loc[~appearances.is_starter, "start_minute"] = appearances.end_minute
    else:
        passes = passes[passes.match_id != matches.match_id.iloc[9]]
    season = Season(matches, appearances, passes)
    walk = walk_forward(season)
    predicted = walk.predicted[season.lineups.is_pair & ~np.isnan(walk.baseline)]
    assert 0 <= predicted.min() < predicted.max() < 2 * passes.passes.max()
    assert np.isfinite(evaluate(season, walk).scores.value).all()


def test_the_figures_in_the_manual(real_lake):
    cup, leagues = (real_lake(name, ["passing_scores"]) for name in ("tables/uefa-ucl", "wyscout"))
    table = []
    for lake, protocol in (cup, PAPER), (cup, ALL_PAIRS), (leagues, STARTERS), (leagues, ALL_PAIRS):
        baselines = ["passing_linear_shared", MEAN, *[SHRUNK] * (protocol != PAPER)]
        each = [scores(lake, protocol, name).query("season != '2016'") for name in baselines]
        assert all((rows.difference_high < 0).all() for rows in each[1:])
        weights = each[0].n
        errors = [*(rows.baseline_value for rows in each), each[0].value]
        table += [weights.sum(), *np.average(errors, axis=1, weights=weights)]
    assert_stated("| Matches | Pairs", table)
