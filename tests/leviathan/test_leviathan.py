from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from football_dag.errors import NotEnoughData
from football_dag.models import leviathan
from football_dag.models.leviathan import evaluation, ridge
from football_dag.models.leviathan.contrasts import Spread, match_totals, measure_spread
from football_dag.models.leviathan.design import build_design
from football_dag.settings.leviathan import LeviathanSettings
from tests.leviathan.planted import AWAY, planted_players, season


@pytest.fixture(scope="module")
def played():
    rng = np.random.default_rng(0)
    return season(rng, planted_players(rng, teams=10, spread=0.08, is_telling=True))


@pytest.fixture(scope="module")
def segments(played):
    return played[0]


@pytest.fixture(scope="module")
def model(played):
    return leviathan.fit(played[0], prior=leviathan.expect(*played))


def normal_equations(problem):
    design = problem.design.toarray()
    weighted = design.T * problem.weights
    return weighted @ design + np.diag(problem.penalty), weighted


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
    penalties = leviathan.Penalties(strength=100, history=0.6, minutes=300)
    chained = leviathan.fit(segments, {"p0"}, model.state, penalties)
    for player, normal in [("p0", 0.4 * 7.5), ("p1", 0.4)]:
        term = chained.terms.index[chained.terms["id"] == player][0]
        total = 0.6 + normal + 300 / chained.terms["minutes"][term]
        assert chained.problem.penalty[term] == pytest.approx(100 * total)
        assert chained.problem.prior[term] == pytest.approx(
            model.state["effect"][term] * 0.6 / total
        )


def test_the_fit_equals_the_normal_equations(model):
    problem = model.problem
    system, weighted = normal_equations(problem)
    expected = np.linalg.solve(system, weighted @ problem.target + problem.penalty * problem.prior)
    np.testing.assert_allclose(model.terms["effect"], expected, atol=1e-7)


def test_error_variances_are_those_of_many_refits(model):
    rng, problem, count = np.random.default_rng(1), model.problem, len(model.terms)
    is_context = (model.terms["kind"] == "context").to_numpy()
    truth, partners = rng.uniform(0, 0.005, count) * ~is_context, model.partners
    truth += truth[partners]
    pair = model.terms.index[model.terms["id"] == "p0"]
    variances, covariances = ridge.error_variances(problem, 0.4, truth, partners, is_context)

    system, weighted = normal_equations(problem)
    noise = rng.normal(size=(len(problem.target), 4000)) * np.sqrt(0.4 / problem.weights)[:, None]
    wrong = rng.normal(size=(count, 4000)) * np.sqrt(truth)[:, None]
    errors = np.linalg.solve(system, weighted @ noise + problem.penalty[:, None] * wrong)
    is_player = model.terms["kind"] == "player"
    np.testing.assert_allclose(variances[is_player], errors.var(axis=1)[is_player], rtol=0.1)
    np.testing.assert_allclose(variances[is_context], errors.var(axis=1)[is_context], rtol=0.2)
    assert covariances[pair[0]] == pytest.approx(np.cov(errors[pair])[0, 1], abs=3e-4)


def test_leagues_that_share_nobody_get_the_intervals_that_they_get_alone(segments):
    other = segments.assign(league="other")
    for side in ("home", "away"):
        other[f"{side}_team_id"] += "b"
        other[f"{side}_player_ids"] = [ids + "b" for ids in other[f"{side}_player_ids"]]
    fixed = leviathan.Penalties(strength=100)
    alone, both = (
        replace(leviathan.fit(rows, penalties=fixed), spread=Spread(0.01, 1e-6), noise=0.4)
        .with_errors()
        .ratings()
        .set_index("id")
        .eval("net_high - net_low")
        for rows in (segments, pd.concat([segments, other], ignore_index=True))
    )
    np.testing.assert_allclose(both[alone.index + "b"], alone, rtol=1e-6)


def test_a_club_hands_its_level_to_regulars_and_reserves_alike(played, model):
    kept = leviathan.fit(
        played[0], penalties=leviathan.Penalties(squad=0), prior=leviathan.expect(*played)
    )
    clubs = kept.ratings("club").set_index("id")["net"]
    players = model.ratings().set_index("id")
    own_club = clubs[[f"t{int(name[1:]) // 18}" for name in players.index]].to_numpy()
    gained = players["net"] - kept.ratings().set_index("id")["net"]
    np.testing.assert_allclose(gained, 0.7 * own_club / (10 + 7.5**-0.5))
    np.testing.assert_allclose(model.ratings("club")["net"], 0.3 * clubs)


def test_other_ids_and_another_order_give_the_same_ratings_and_intervals(played, model):
    segments, appearances = (rows.sample(frac=1, random_state=0) for rows in played)
    for rows in (segments, appearances):
        for column in rows.filter(regex="(match|team|player)_id$"):
            rows[column] = rows[column].str[::-1]
    for column in ("home_player_ids", "away_player_ids"):
        segments[column] = [[name[::-1] for name in ids] for ids in segments[column]]
    renamed = leviathan.fit(segments, prior=leviathan.expect(segments, appearances))
    before, after = (each.with_errors().ratings().set_index("id") for each in (model, renamed))
    np.testing.assert_allclose(after.loc[before.index.str[::-1]], before, atol=1e-7)


def test_a_player_who_misses_a_season_keeps_his_rating(segments, model):
    absent = segments[(segments["home_team_id"] != "t0") & (segments["away_team_id"] != "t0")]
    later = leviathan.fit(absent, previous=model.state)
    assert "p0" not in set(later.ratings()["id"])
    before, after = (each.state.query("id == 'p0'")["effect"].tolist() for each in (model, later))
    assert before == after != [0, 0]


def test_the_midpoint_parts_each_league_by_date(segments):
    other = segments.assign(league="other", kickoff=segments["kickoff"] + pd.Timedelta(days=200))
    earlier, later = evaluation.split_at_midpoint(pd.concat([segments, other], ignore_index=True))
    assert later.groupby("league")["match_id"].nunique().tolist() == [45, 45]
    assert (
        earlier.groupby("league")["kickoff"].max() < later.groupby("league")["kickoff"].min()
    ).all()


def test_too_few_matches_or_an_empty_segment_are_refused(segments):
    with pytest.raises(NotEnoughData, match="there are 10"):
        leviathan.fit(segments[:30])
    with pytest.raises(ValueError, match="last some time"):
        leviathan.fit(segments.assign(minutes=0))


def test_a_lake_that_still_names_its_resamples_opens():
    assert LeviathanSettings.model_validate({"resamples": 500, "club": 0.2}).club == 0.2


def test_the_line_up_test_is_the_regression_with_a_term_for_each_club(played):
    segments, appearances = played
    rng, names = np.random.default_rng(3), [f"p{n}" for n in range(170)]
    ratings = pd.DataFrame(rng.normal(size=(170, 2)), names, ["net", "plain_net"])
    ratings["minutes"] = rng.uniform(0, 3000, 170)
    slope, t, _ = evaluation.score_lineups(evaluation.lineup_trials(ratings, *played), "any")

    unrated = ratings.query("minutes < 300")["net"].mean()
    starters = appearances[appearances["is_starter"]]
    nets = starters["player_id"].map(ratings["net"]).fillna(unrated)
    sums = nets.groupby([starters["match_id"], starters["team_id"]]).sum()
    matches = match_totals(segments)
    gaps = [
        sums[m.match_id, m.home_team_id] - sums[m.match_id, m.away_team_id]
        for m in matches.itertuples()
    ]
    home, away = (pd.get_dummies(matches[f"{side}_team_id"]) * 1.0 for side in ("home", "away"))
    design = np.c_[gaps, np.ones(90), (home - away).iloc[:, 1:]]
    found, squares, *_ = np.linalg.lstsq(design, matches["lead"])
    error = np.sqrt(squares[0] / (90 - 11) * np.linalg.inv(design.T @ design)[0, 0])
    assert (slope.value, t.value) == pytest.approx((found[0], found[0] / error))


@pytest.mark.parametrize("spread", [0.01, 0.12])
def test_the_spread_of_team_mates_is_measured_without_bias(spread):
    rng, found = np.random.default_rng(4), Spread()
    for _ in range(12):
        segments, _ = season(rng, planted_players(rng, teams=8, spread=spread))
        found = found.joined(measure_spread(build_design(segments))[0])
    assert found.doubt**0.5 < 0.01
    assert found.estimate == pytest.approx(2 * spread**2, abs=2.5 * found.doubt**0.5)


@pytest.fixture(scope="module", params=[True, False], ids=["telling signs", "idle signs"])
def study(request):
    """Players' ratings over three seasons of two full-size simulated leagues."""
    rng, tables = np.random.default_rng(2), []
    for _ in range(2):
        truth = planted_players(rng, is_telling=request.param)
        state = plain_state = records = weights = None
        for number in (1, 2, 3):
            segments, appearances = season(rng, truth)
            prior = leviathan.expect(segments, appearances, records, weights)
            model = leviathan.fit(segments, previous=state, prior=prior).with_errors()
            plain = leviathan.fit(segments, previous=plain_state)
            state, plain_state = model.state, plain.state
            records, weights = prior.records, prior.weights
            table = model.ratings().assign(
                season=number,
                is_telling=request.param,
                away=state.query("id == 'away'")["effect"].item(),
                selection=weights.set_index("sign")["weight"]["selection"],
                plain_net=plain.ratings()["net"],
                unshrunk_reach=model.with_errors(truth=False).ratings().eval("net_high - net"),
            )
            tables.append(table.join(truth.add_suffix("_true"), "id"))
    return pd.concat(tables)


def test_planted_effects_are_recovered_better_with_history_and_with_signs_that_tell(study):
    ours, plain = (
        [rows[name].corr(rows["net_true"]) for _, rows in study.groupby("season")]
        for name in ("net", "plain_net")
    )
    assert ours[2] > ours[0] + 0.03
    assert study["away"].mean() == pytest.approx(AWAY, abs=0.06)
    if study["is_telling"].all():
        assert min(np.subtract(ours, plain)) > 0.15
    else:
        assert min(np.subtract(ours, plain)) > -0.03
        assert study.groupby("season")["selection"].mean().is_monotonic_decreasing


def test_intervals_cover_the_truth_and_narrow_with_evidence(study):
    for _, rows in study.groupby("season"):
        for part in ("attack", "defence", "net"):
            covered = rows[f"{part}_true"].between(rows[f"{part}_low"], rows[f"{part}_high"])
            assert covered.mean() > 0.92
        # Caution costs width, and signs that tell this much explain more than they are allowed.
        claimed, real = (
            rows.eval("(net_high - net) / 1.96").mean(),
            rows.eval("net - net_true").std(),
        )
        assert claimed / real < (2 if rows["is_telling"].all() else 1.6)
        assert ((rows["net_true"] - rows["net"]).abs() < rows["unshrunk_reach"]).mean() < 0.6
    widths = study.eval("net_high - net_low").groupby(study["season"]).mean()
    assert widths[3] < 0.9 * widths[1]
