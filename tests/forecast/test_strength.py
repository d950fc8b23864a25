import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

from football_dag.models.forecast.belief import Belief
from football_dag.models.forecast.priors import prior_belief
from football_dag.models.forecast.scorelines import (
    LOW_DRAWS,
    RESULTS,
    draw_scores,
    outcomes,
    ranked_probability_score,
    score_chances,
)
from football_dag.models.forecast.season import forecast_table, strength_table
from football_dag.models.forecast.teams import teams_of
from tests.forecast.leagues import play, round_robin, until, walk

LEAGUE = round_robin(20)


def final_strength(walked):
    return strength_table(walked).drop_duplicates("team_id", keep="last").set_index("team_id")


def test_scores_follow_dixon_and_coles():
    home, away, rho = 1.7, 0.9, -LOW_DRAWS
    plain = np.outer(*(stats.poisson.pmf(range(21), mean) for mean in (home, away)))
    plain[:2, :2] *= [[1 - home * away * rho, 1 + home * rho], [1 + away * rho, 1 - rho]]
    np.testing.assert_allclose(score_chances([[home, away]])[0], plain, atol=1e-12)
    results = [np.tril(plain, -1).sum(), plain.trace(), np.triu(plain, 1).sum()]
    assert outcomes([[home, away]])[RESULTS].iloc[0].tolist() == pytest.approx(results)
    drawn = draw_scores(np.repeat([[home], [away]], 400_000, axis=1), np.random.default_rng(0))
    shares = pd.crosstab(*drawn, normalize=True).to_numpy()
    np.testing.assert_allclose(shares[:4, :4], plain[:4, :4], atol=0.0015)


def test_the_ranked_probability_score_is_that_of_the_cumulative_chances():
    found = ranked_probability_score([[0.5, 0.3, 0.2]] * 3, [2, 0, -1])
    assert found == pytest.approx([0.145, 0.145, 0.445])


@pytest.mark.parametrize("counts", [(1, 2), (0, 0), (9, 0)])
def test_an_update_lands_near_the_posterior_mode(counts):
    prior = Belief(np.array([0.2, 0.1, -0.1]), 0.05 * (np.eye(3) + 0.3))
    design, counts = np.array([[1.0, 1, 0], [1, 0, -1]]), np.array(counts, float)

    def cost(terms):
        gap, logs = terms - prior.mean, design @ terms
        return (
            gap @ np.linalg.solve(prior.covariance, gap) / 2 + (np.exp(logs) - counts * logs).sum()
        )

    found = prior.learn(design, np.zeros(2), counts, np.ones(2))
    assert found.mean == pytest.approx(optimize.minimize(cost, prior.mean).x, abs=0.01)


def test_planted_strengths_are_recovered_within_their_intervals():
    correlations, is_covered = [], []
    for seed in range(10):
        fixtures, sides, truth = play(LEAGUE, seed)
        found = final_strength(walk(fixtures, sides)).loc[truth.index]
        mean = truth.mean()
        net = 1.3 * (np.exp(truth.attack - mean.defence) - np.exp(mean.attack - truth.defence))
        correlations.append(found.net.corr(net))
        is_covered += net.between(found.net_low, found.net_high).tolist()
    assert np.mean(correlations) > 0.93
    assert np.mean(is_covered) > 0.95
    assert (found.net_high - found.net_low).mean() < 0.5 * np.ptp(found.net)


def test_the_home_edge_is_followed_down_and_is_absent_on_neutral_ground():
    full, empty = (final_strength(walk(*play(LEAGUE, home=home)[:2])) for home in (0.15, 0))
    assert full.home_edge.mean() == pytest.approx(np.exp(0.3), abs=0.08)
    assert empty.home_edge.mean() < 1.12
    fixtures, sides, _ = play(LEAGUE)
    coming = until(fixtures.assign(is_neutral=fixtures["round"] > 5), sides, "2020-09-10")
    table = forecast_table(walk(*coming)).query("is_neutral")
    swapped = table.rename(columns={"home_team_id": "away_team_id", "away_team_id": "home_team_id"})
    both = table.merge(swapped, on=["home_team_id", "away_team_id"])
    assert len(both) > 200
    np.testing.assert_allclose(both.home_win_x, both.away_win_y, atol=1e-7)


def test_shots_sharpen_forecasts():
    errors = np.zeros(2)
    for seed in range(5):
        fixtures, sides, truth = play(LEAGUE, seed)
        for n, known in enumerate([sides, sides.drop(columns="shots")]):
            found = final_strength(walk(*until(fixtures, known, "2020-10-15")))
            errors[n] += (np.log(found.attack) - truth.attack).var()
    assert errors[0] < 0.7 * errors[1]


def test_ids_and_the_order_of_rows_change_nothing():
    fixtures, sides, _ = play(round_robin(8))

    def relabelled(frame):
        ids = frame.filter(like="_id")
        return frame.assign(**ids.map(lambda text: text[::-1])).sample(frac=1, random_state=0)

    first, second = (
        forecast_table(walk(*each)).set_index(["home_team_name", "away_team_name"]).sort_index()
        for each in [(fixtures, sides), (relabelled(fixtures), relabelled(sides))]
    )
    pd.testing.assert_frame_equal(first[RESULTS], second[RESULTS], check_exact=True)


def test_strength_carries_over_and_newcomers_get_a_prior():
    fixtures, sides, _ = play(LEAGUE)
    last = final_strength(walk(fixtures, sides)).reset_index().assign(years_ago=1)
    names = {"t00": "promoted", "t01": "relegated"}
    coming = until(fixtures.replace(names), sides, "2000")
    above = pd.DataFrame({"team_id": ["relegated", "promoted"], "net": [-0.8, 0.6]})

    def before(last):
        return final_strength(walk(*coming, prior_belief(teams_of(coming[0]), last, above)))

    found, later, ended = before(last), before(last.assign(years_ago=8)), last.set_index("team_id")
    assert found.net.corr(ended.net) > 0.99
    assert later.net.std() < 0.6 * found.net.std()
    assert found.net["promoted"] < -0.25 < 0.25 < found.net["relegated"]


@pytest.mark.filterwarnings("error")
def test_absurd_matches_leave_sane_forecasts():
    fixtures, sides, _ = play(round_robin(6))
    sides.loc[:3, ["goals", "shots"]] = [[31, 90], [0, 0], [0, 0], [0, 0]]
    table = forecast_table(walk(fixtures, sides))
    assert len(table) == 30
    assert table[RESULTS].sum(axis=1).tolist() == pytest.approx([1] * 30)
    assert table.filter(like="expected").stack().between(0.05, 12).all()
