import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score

from football_dag.errors import NotEnoughData
from football_dag.models.action_values import Play, rate
from football_dag.models.action_values.evaluation import score, scores_soon
from football_dag.models.action_values.factors import Axis, Product, Term, binned
from football_dag.models.action_values.steps.fit import xg_of

IN_ORDER = """
select actions.*, shot_xg.xg from actions
join matches using (match_id)
left join shots using (match_id, action_id)
left join shot_xg using (match_id, shot_id)
where actions.season = '2024-25'
order by kickoff, home_team_name, action_id
"""


@pytest.fixture(scope="module")
def lake(demo_lake):
    return demo_lake(["player_stats"])


@pytest.fixture(scope="module")
def pool(lake):
    return lake.sql(IN_ORDER)


@pytest.fixture(scope="module")
def actions(pool):
    return pool[pool.match_id.isin(pool.match_id.unique()[:24])]


@pytest.fixture(scope="module")
def rating(actions):
    return rate(Play.of(actions))


def value_of(actions, *moves):
    """The values of some moves, played as one more match, after two passes in midfield."""
    opening = [("a", "pass", "success", 50, 50), ("a", "pass", "success", 50, moves[0][3])]
    columns = ["team_id", "type_name", "result_name", "start_x", "end_x"]
    match = pd.DataFrame([*opening, *moves], columns=columns).assign(
        match_id="new", period_id=1, start_y=34, end_y=34, bodypart_name="foot"
    )
    match["time_seconds"] = 2.0 * match.index
    match["xg"] = match.type_name.map({"shot": 0.4, "shot_penalty": 0.75})
    rating = rate(Play.of(pd.concat([actions, match])))
    return rating.value[-len(moves) :], rating.defending[-len(moves) :]


def test_labels_equal_a_plain_loop_that_stops_at_goals_and_ends_of_periods(actions):
    some = actions.head(4000)
    rows, expected = list(some.itertuples()), np.zeros((2, len(some)))
    for place, action in enumerate(rows):
        for last, later in zip(rows[place : place + 9], rows[place + 1 :], strict=False):
            is_goal = last.type_name.startswith("shot") and last.result_name == "success"
            if is_goal or last.result_name == "owngoal" or later.period_id != action.period_id:
                break
            expected[int(later.team_id != action.team_id), place] += np.nan_to_num(later.xg)
    play = Play.of(some)
    assert play.is_goal.any()
    np.testing.assert_allclose(play.following(play.xg), expected, atol=1e-6)


def test_a_planted_product_is_recovered():
    random = np.random.default_rng(0)
    x, kind = random.uniform(0, 105, 200_000), random.integers(3, size=200_000)
    truth = 0.3 * np.exp((x - 105) / 30) * np.array([0.5, 1, 2])[kind]
    terms = [Term.of(binned(x, 0, 105, 70), prior=10), Term.of(Axis(kind, 3), prior=10)]
    fitted = Product.fit(terms, random.poisson(truth).astype(float)).predict(terms)
    assert np.median(np.abs(fitted / truth - 1)) < 0.06


def test_no_value_comes_from_a_fit_that_saw_its_match(actions, rating):
    is_altered = (actions.match_id == actions.match_id[0]) & (actions.period_id == 2)
    again = rate(Play.of(actions.assign(xg=actions.xg.mask(is_altered & (actions.xg > 0), 0.9))))
    is_same = np.isclose(again.value, rating.value, rtol=0, atol=1e-12)
    assert is_same[(actions.match_id == actions.match_id[0]) & ~is_altered].all()
    assert is_same.mean() < 0.4


def test_a_shot_is_worth_the_same_whether_or_not_it_scores(actions):
    scored, missed = (
        value_of(actions, ("a", "pass", "success", 75, 95), ("a", "shot", result, 95, end))[0]
        for result, end in (("success", 105), ("fail", 100))
    )
    assert scored == approx(missed)
    assert min(scored) > 0.05


def test_a_penalty_is_shared_by_who_gave_and_who_won_it_and_earns_its_taker_nothing(actions):
    (run, foul, penalty), _ = value_of(
        actions,
        ("a", "dribble", "success", 90, 95),
        ("b", "foul", "fail", 10, 10),
        ("a", "shot_penalty", "success", 94, 105),
    )
    assert foul < -0.25 < 0.25 < run
    assert penalty == 0


def test_a_ball_lost_costs_the_passer_and_pays_the_winner_for_defending(actions):
    (_, lost, won), (_, _, defending) = value_of(
        actions,
        ("a", "pass", "success", 60, 90),
        ("a", "pass", "fail", 90, 92),
        ("b", "interception", "success", 13, 13),
    )
    assert (
        lost
        < value_of(actions, ("a", "pass", "success", 60, 90), ("a", "pass", "success", 90, 92))[0][
            1
        ]
    )
    assert won > 0
    assert defending > 0


def test_sharing_leaves_each_match_with_the_same_difference(actions, rating, monkeypatch):
    monkeypatch.setattr("football_dag.models.action_values.model.SHARE", 0)
    side = np.where(
        actions.team_id == actions.groupby("match_id").team_id.transform("first"), 1, -1
    )
    moved = pd.Series(side * (rating.value - rate(Play.of(actions)).value))
    assert moved.abs().sum() > 1
    assert moved.groupby(actions.match_id).sum().abs().max() < 1e-9


def test_ids_have_no_say(actions, rating):
    ids = {column: actions[column].str[::-1] for column in ("match_id", "team_id")}
    np.testing.assert_allclose(rate(Play.of(actions.assign(**ids))).value, rating.value)


def test_the_auc_equals_scikit_learns(actions, rating):
    play = Play.of(actions)
    [found] = score([play], [rating])
    expected = roc_auc_score(scores_soon(play), np.where(play.is_goal, 1, rating.chance))
    assert found.value == approx(expected, abs=0.001)
    assert found.difference_low < found.value - found.baseline_value < found.difference_high


def test_too_few_matches_get_a_reason(actions):
    with pytest.raises(NotEnoughData, match="6 matches, and there are 2"):
        rate(Play.of(actions[actions.match_id.isin(actions.match_id.unique()[:2])]))


def test_the_lake_values_every_action_of_a_pool_as_the_model_does(lake, pool):
    matches = pool.drop_duplicates("match_id")
    rating = rate(Play.of(pool), matches.groupby("league").cumcount().to_numpy())
    stored = pool.merge(lake.table("action_values"), "left", ["match_id", "action_id"])
    np.testing.assert_allclose(stored.value, rating.value, atol=1e-9)
    np.testing.assert_allclose(stored.value, stored.attacking_value + stored.defending_value)
    players = lake.table("player_stats", season="2024-25").groupby("player_id").action_value.sum()
    assert players.to_dict() == approx(stored.groupby("player_id").value.sum().to_dict())


def test_shots_listed_apart_from_the_actions_are_paired_with_them_in_order():
    actions = pd.DataFrame(
        {"player_id": list("aaba"), "type_name": ["shot", "pass", "shot", "shot_penalty"]}
    ).assign(match_id="m", action_id=range(4))
    shots = pd.DataFrame({"player_id": list("aba"), "xg": [0.1, 0.3, 0.8]})
    assert xg_of(actions, shots.assign(match_id="m", action_id=np.nan)).tolist() == [
        0.1,
        0,
        0.3,
        0.8,
    ]
