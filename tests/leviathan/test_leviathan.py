from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from football_dag.errors import NotEnoughData
from football_dag.models import leviathan
from football_dag.models.leviathan import ridge
from football_dag.models.leviathan.design import build_design
from football_dag.models.leviathan.evaluation import split_at_midpoint
from football_dag.models.leviathan.penalties import build_problem
from tests.leviathan.planted import AWAY, planted_players, season_of_segments


@pytest.fixture(scope="module")
def segments():
    rng = np.random.default_rng(0)
    return season_of_segments(rng, planted_players(rng, teams=10, spread=0.08))


@pytest.fixture(scope="module")
def model(segments):
    return leviathan.fit(segments)


def dense_ridge(problem, strength):
    design, penalty = problem.design.toarray(), problem.penalty(strength)
    weighted = design.T * problem.weights
    return np.linalg.solve(
        weighted @ design + np.diag(penalty), weighted @ problem.target + penalty * problem.prior
    )


def test_a_segment_is_two_rows_that_mirror_each_other(segments):
    segment = segments[:1].assign(
        home_player_ids=[["a"]], away_player_ids=[["b"]], home_score=5, away_players=9
    )
    design = build_design(segment.assign(home_manager_id="m"), ["player", "manager"])
    terms = list(zip(design.terms["id"], design.terms["side"], strict=True))
    home, away = (
        {term: value for term, value in zip(terms, row, strict=True) if value}
        for row in design.matrix.toarray()
    )
    assert home == {
        ("simulated", "attack"): 1,
        ("away", "attack"): -0.5,
        ("man_up", "attack"): 2,
        ("score_+3", "attack"): 1,
        ("a", "attack"): 1,
        ("b", "defence"): 1,
        ("m", "attack"): 1,
    }
    assert away == {
        ("simulated", "attack"): 1,
        ("away", "attack"): 0.5,
        ("man_down", "attack"): 2,
        ("score_-3", "attack"): 1,
        ("b", "attack"): 1,
        ("a", "defence"): 1,
        ("m", "defence"): 1,
    }


def test_neutral_ground_has_no_venue_effect(segments):
    assert "away" not in set(leviathan.fit(segments.assign(is_neutral=True)).terms["id"])


def test_the_three_penalties_add_up_to_one_pull(segments, model):
    penalties = leviathan.Penalties(history=0.6, minutes=300)
    design = build_design(segments)
    problem = build_problem(design, {"p0"}, model.state, penalties)
    for player, normal in [("p0", 0.4 * 7.5), ("p1", 0.4)]:
        term = design.terms.index[design.terms["id"] == player][0]
        total = 0.6 + normal + 300 / design.terms["minutes"][term]
        assert problem.scaled_penalty[term] == pytest.approx(total)
        assert problem.prior[term] == pytest.approx(model.state["effect"][term] * 0.6 / total)


def test_the_fit_equals_the_normal_equations(segments, model):
    chained = leviathan.fit(segments, {"p0"}, model.state)
    expected = dense_ridge(chained.problem, chained.strength)
    np.testing.assert_allclose(chained.terms["effect"], expected, atol=1e-7)


def test_each_resample_equals_a_fit_of_its_own(model):
    rng, problem = np.random.default_rng(1), model.problem
    counts = ridge.resample_groups(problem, 3, rng)
    shifts = rng.normal(0, 0.05, (len(problem.prior), 3))
    draws = ridge.refit(problem, model.strength, model.terms["effect"].to_numpy(), counts, shifts)
    assert (counts.sum(axis=0) == 90).all()
    for draw, count, shift in zip(draws.T, counts.T, shifts.T, strict=True):
        weights = problem.weights * count[problem.groups]
        own = replace(problem, weights=weights, prior=problem.prior + shift)
        np.testing.assert_allclose(draw, dense_ridge(own, model.strength), atol=5e-4)


def test_cross_validation_agrees_with_really_leaving_each_match_out(model):
    problem, strengths = model.problem, np.geomspace(12.5, 400, 6)

    def left_out_error(strength):
        counts = 1 - np.eye(90)
        full = ridge.solve(problem, strength)
        fits = ridge.refit(problem, strength, full, counts, np.zeros((len(full), 90)))
        unseen = (problem.design @ fits)[np.arange(len(problem.target)), problem.groups]
        return problem.weights @ (problem.target - unseen) ** 2

    noise = problem.residuals(ridge.solve(problem, 1600))
    estimated = list(
        map(ridge.cross_validator(problem, noise, np.random.default_rng(0)), strengths)
    )
    real = [left_out_error(strength) for strength in strengths]
    assert abs(np.argmin(estimated) - np.argmin(real)) <= 1
    np.testing.assert_allclose(estimated, real, rtol=0.05)


def test_a_player_who_misses_a_season_keeps_his_rating(segments, model):
    absent = segments[(segments["home_team_id"] != "t0") & (segments["away_team_id"] != "t0")]
    later = leviathan.fit(absent, previous=model.state)
    assert "p0" not in set(later.ratings()["id"])
    before, after = (each.state.query("id == 'p0'")["effect"].tolist() for each in (model, later))
    assert before == after != [0, 0]


def test_the_midpoint_parts_each_league_by_date(segments):
    other = segments.assign(league="other", kickoff=segments["kickoff"] + pd.Timedelta(days=200))
    earlier, later = split_at_midpoint(pd.concat([segments, other], ignore_index=True))
    assert later.groupby("league")["match_id"].nunique().tolist() == [45, 45]
    assert (
        earlier.groupby("league")["kickoff"].max() < later.groupby("league")["kickoff"].min()
    ).all()


def test_too_few_matches_or_an_empty_segment_are_refused(segments):
    with pytest.raises(NotEnoughData, match="there are 10"):
        leviathan.fit(segments[:30])
    with pytest.raises(ValueError, match="last some time"):
        leviathan.fit(segments.assign(minutes=0))


@pytest.fixture(scope="module")
def study():
    """Players' ratings in the first and third season of three full-size simulated leagues."""
    rng, tables = np.random.default_rng(2), []
    for _ in range(3):
        truth, state = planted_players(rng), None
        for season in (1, 2, 3):
            model = leviathan.fit(season_of_segments(rng, truth), previous=state)
            state = model.state
            if season != 2:
                plain = model.ratings(draws=model.resample(truth=False))
                table = model.ratings(draws=model.resample()).assign(
                    season=season,
                    away=state.query("id == 'away'")["effect"].item(),
                    plain_low=plain["net_low"],
                    plain_high=plain["net_high"],
                )
                tables.append(
                    table.join(truth.eval("net = attack - defence").add_suffix("_true"), "id")
                )
    return pd.concat(tables)


def test_planted_effects_are_recovered_and_better_with_history(study):
    first, third = (rows["net"].corr(rows["net_true"]) for _, rows in study.groupby("season"))
    assert first > 0.3
    assert third > first + 0.08
    assert study["away"].mean() == pytest.approx(AWAY, abs=0.06)


def test_intervals_cover_the_truth_where_the_plain_bootstrap_does_not(study):
    for _, rows in study.groupby("season"):
        for part in ("attack", "defence", "net"):
            covered = rows[f"{part}_true"].between(rows[f"{part}_low"], rows[f"{part}_high"])
            assert 0.88 < covered.mean() < 0.99
        plain = rows["net_true"].between(rows["plain_low"], rows["plain_high"]).mean()
        assert plain < 0.6
