import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from football_dag.errors import NotEnoughData
from football_dag.models import xg
from football_dag.models.xg import hexagons, logistic
from football_dag.models.xg.evaluation import calibration
from tests.leviathan.planted import season_of_shots


@pytest.fixture(scope="module")
def shots():
    return season_of_shots(np.random.default_rng(0))


@pytest.fixture(scope="module")
def model(shots):
    return xg.fit(shots)


def error(chances, shots):
    return np.abs(chances - shots["true_xg"]).mean()


def test_planted_chances_are_recovered(shots, model):
    assert error(model.shots["xg"], shots) < 0.012
    assert error(model.shots["xg"], shots) < error(model.shots["geometry_xg"], shots) / 2
    fresh = season_of_shots(np.random.default_rng(1), 1000)
    assert error(model.predict(fresh), fresh) < 0.012


def test_newton_finds_what_a_general_optimiser_finds():
    rng = np.random.default_rng(0)
    groups = np.array(["intercept", "geometry", "context", "curves"])
    parts = [(rng.normal(size=(200, 4)), rng.random(200) < 0.3) for _ in range(2)]
    penalty = logistic.penalty_matrix(groups, logistic.USUAL_PENALTIES)

    def loss(flat):
        odds = [design @ own for (design, _), own in zip(parts, flat.reshape(2, 4), strict=True)]
        goals = [scored for _, scored in parts]
        return (np.logaddexp(0, odds) - np.multiply(goals, odds)).sum() + flat @ penalty @ flat / 2

    nothing = logistic.Evidence(np.zeros((2, 4, 4)), np.zeros((2, 4)))
    ours, _ = logistic.fit_logistic([parts], nothing, penalty, np.zeros((2, 4)))
    np.testing.assert_allclose(ours.ravel(), minimize(loss, np.zeros(8)).x, atol=1e-5)


def test_cells_are_hexagons_fused_to_their_neighbours():
    assert hexagons.FUSION.diagonal().max() == 6
    assert not hexagons.FUSION.sum(axis=1).any()
    nudged = hexagons.CENTRES + np.array([1.0, -1.0])
    assert hexagons.nearest_cell(*nudged.T).tolist() == list(range(len(nudged)))


def test_a_match_has_no_say_in_its_own_xg(shots, model):
    own = shots["match_id"] == 7
    changed = xg.fit(shots.assign(is_goal=shots["is_goal"] ^ own)).shots["xg"]
    np.testing.assert_allclose(changed[own], model.shots["xg"][own], atol=1e-6)
    assert (changed - model.shots["xg"])[~own].abs().max() > 1e-3


def test_ids_order_and_one_more_match_move_no_match_to_another_fold(shots, model):
    others = shots[shots["match_id"] != 3].iloc[::-1].eval("match_id = match_id * 7919 % 1009")
    moved = xg.fit(others).shots.sort_index()
    before = model.shots.loc[moved.index]
    assert moved["fold"].equals(before["fold"])
    assert before["fold"].value_counts(normalize=True).between(0.13, 0.27).all()
    assert (moved["xg"] - before["xg"]).abs().mean() < 0.001


def test_columns_outside_the_allow_list_are_never_read(shots, model):
    leaky = shots.assign(provider_xg=shots["is_goal"], end_y=shots["is_goal"], player_id="one")
    assert xg.fit(leaky).shots.equals(model.shots)


def test_an_earlier_pool_carries_a_small_one(model):
    small = season_of_shots(np.random.default_rng(2), 600)
    alone, chained = xg.fit(small), xg.fit(small, model.terms)
    assert error(chained.shots["xg"], small) < error(alone.shots["xg"], small) / 2
    one_match = small[:25].assign(is_first_time=True, body_part="foot")
    assert xg.fit(one_match, model.terms).shots["xg"].between(1e-4, 0.9).all()


@pytest.mark.parametrize("change", [{"is_goal": False}, {"match_id": 1}, {"situation": "penalty"}])
def test_too_little_to_learn_from_is_refused(shots, change):
    with pytest.raises(NotEnoughData, match="earlier season"):
        xg.fit(shots.assign(**change))


def test_shots_from_the_goal_line_and_the_far_corner_get_a_chance(shots, model):
    odd = shots[:4].assign(x=[105, 105, 0, 105], y=[34, 0, 68, 37.66], body_part="foot")
    centre, flag, far, _post = chances = model.predict(odd)
    assert ((chances > 0) & (chances < 1)).all()
    assert centre > 0.6 > 0.03 > max(flag, far)


def test_a_shot_without_a_place_is_an_ordinary_chance(shots, model):
    lost = shots[:1].assign(x=None, y=None, body_part="foot", last_action="pass")
    assert 0.05 < model.predict(lost)[0] < 0.2


def test_an_attack_is_worth_at_most_a_goal():
    shared = xg.share_within_attack(pd.Series([0.8, 0.3, 0.5, 0.9]), pd.Series([1, 2, 1, 1]))
    assert shared.tolist() == pytest.approx([0.8, 0.3, 0.1, 0.09])


def test_true_chances_are_calibrated(shots):
    bins = calibration(shots.assign(xg=shots["true_xg"], provider_xg=np.nan))
    assert bins["shots"].sum() == len(shots)
    assert bins["mean_xg"].between(bins["goal_rate_low"], bins["goal_rate_high"]).mean() >= 0.8


def skills_of(shots, previous=None):
    return xg.fit_skills(shots.assign(xg=shots["true_xg"], fold=shots["match_id"] % 5), previous)


def test_planted_finishing_and_shot_stopping_are_recovered():
    shots = season_of_shots(np.random.default_rng(3), 20_000, finishing=0.5, stopping=0.4)
    found = skills_of(shots).shots
    assert found["shooter_effect"].corr(shots["true_shooter"]) > 0.7
    assert found["keeper_effect"].corr(shots["true_keeper"]) > 0.8
    truth = expit(
        np.log(shots["true_xg"] / (1 - shots["true_xg"])) + shots.eval("true_shooter + true_keeper")
    )
    assert (found["skilled_xg"] - truth).abs().mean() < 0.7 * (
        shots["true_xg"] - truth
    ).abs().mean()


def test_those_who_shoot_often_are_taken_to_finish_as_their_kind_do():
    shots = season_of_shots(np.random.default_rng(5), finishing=0.3)
    told = shots.assign(shooter_shots_p90=np.exp(shots["true_shooter"] / 0.2))
    alone, helped = (
        (skills_of(each).shots["shooter_effect"] - shots["true_shooter"]).std()
        for each in (shots, told)
    )
    assert helped < 0.6 * alone


def test_luck_is_not_taken_for_skill(shots):
    assert skills_of(shots).effects["effect"].abs().max() < 0.2


def test_skill_outlives_a_missed_season_and_unknown_people_get_none():
    rng = np.random.default_rng(4)
    first = skills_of(season_of_shots(rng, finishing=0.8))
    unknown = season_of_shots(rng, 500).assign(player_id=None, keeper_id=None)
    second = skills_of(unknown, first.effects)
    assert not second.shots[["shooter_effect", "keeper_effect"]].any(axis=None)
    assert second.effects["effect"].corr(first.effects["effect"]) > 0.9
