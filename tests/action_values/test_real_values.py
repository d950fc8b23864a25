"""The figures of docs/models/action-values.md."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from benchmarks.action_values import ACTIONS
from football_dag.models.action_values import Play, rate
from football_dag.models.action_values.evaluation import scores_soon, steadiness
from tests.figures import assert_stated

VAEP = (0.756, 0.35, 0.30)  # by `python -m benchmarks.action_values`, which installs it


@pytest.fixture(scope="module")
def lake(real_lake):
    return real_lake("wyscout", ["player_match_stats"])


def test_the_chances_foretell_goals_better_than_the_balls_place(lake):
    [score] = lake.table("action_value_scores", league="england").itertuples()
    assert score.value > 0.768
    assert score.difference_low > 0.005


def test_players_values_repeat(lake):
    overall, within_positions = steadiness(lake.table("player_match_stats", league="england"))
    assert overall > 0.72
    assert within_positions > 0.60


def test_the_stated_scores_on_the_benchmarks_actions(lake):
    actions, stats = lake.sql(ACTIONS), lake.table("player_match_stats", league="england")
    rating = rate(play := Play.of(actions))
    is_even = play.match % 2 == 1
    ours, simple = (
        [roc_auc_score(scores_soon(play)[is_even], np.where(play.is_goal, 1, chance)[is_even])]
        for chance in (rating.chance, rating.chance_from_place)
    )
    sums = actions.assign(value=rating.value).groupby(["match_id", "player_id"]).value.sum()
    stats = stats.join(sums, ["match_id", "player_id"])
    ours += steadiness(stats.assign(action_value=stats.value))
    simple += steadiness(stats.assign(action_value=stats.touches))
    assert_stated("| | Ours | silly-kicks' VAEP", np.transpose([ours, VAEP, simple]))


def test_winning_the_ball_earns_and_losing_it_costs(lake):
    means = lake.sql("""
        select type_name, result_name, avg(value) as value, avg(defending_value) as defending
        from actions join action_values using (league, match_id, action_id)
        where league like 'england%' group by all
    """).set_index(["type_name", "result_name"])
    for kind in ("tackle", "interception"):
        assert (means.loc[kind, "success"] > 0).all()
    for kind in ("pass", "cross", "take_on", "corner_crossed"):
        assert means.value[kind, "fail"] < 0 < means.value[kind, "success"]
