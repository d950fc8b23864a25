from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from football_dag.errors import NotEnoughData
from football_dag.models.xpar.points import points_above_replacement
from football_dag.models.xpar.table import expected_results, league_table
from football_dag.models.xpar.wins import WinModel, fit_wins


@given(st.lists(st.tuples(st.booleans(), st.floats(0.01, 0.99)), min_size=1, max_size=6))
def test_the_odds_of_a_match_are_those_of_every_way_it_could_go(attacks):
    frame = pd.DataFrame(attacks, columns=["is_home", "xg"]).assign(match_id="m")
    is_home, chances = frame["is_home"].to_numpy(), frame["xg"].to_numpy()
    odds = np.zeros(3)
    for scored in np.array(list(product([0, 1], repeat=len(frame)))):
        outcome = np.sign(scored @ np.where(is_home, 1, -1))
        odds[outcome + 1] += np.where(scored, chances, 1 - chances).prod()
    found = expected_results(frame).loc[0, ["away_win", "draw", "home_win"]]
    assert found.tolist() == pytest.approx(odds)


def results(pairs):
    frame = pd.DataFrame(pairs, columns=["home_team_id", "away_team_id"])
    frame["home_goals"] = (frame["home_team_id"] < frame["away_team_id"]) * 2
    return frame.assign(away_goals=0, home_xg=1.5, away_xg=1, home_win=0.5, draw=0.3, away_win=0.2)


def test_a_table_adds_up_real_and_expected_points():
    played = results(permutations("abcd", 2))
    played.loc[0, ["home_xg", "away_xg", "home_win", "draw", "away_win"]] = np.nan
    table = league_table(played).set_index("team_id")
    assert table["points"].to_dict() == {"a": 12, "b": 9, "c": 6, "d": 3}
    assert table["expected_points"].tolist() == pytest.approx([9.3, 7.2, 8.1, 8.1])
    assert table["matches_without_shots"].tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "pairs",
    [
        [pair for pair in permutations("abcdef", 2) if "a" in pair],
        [*permutations("abcd", 2), *permutations("efgh", 2)],
        ["ab", "cd", "ef"],
        ["ab"],
    ],
    ids=["one club", "groups", "first matchday", "one match"],
)
def test_part_of_a_league_has_no_table(pairs):
    with pytest.raises(NotEnoughData):
        league_table(results(map(tuple, pairs)))


def test_the_win_model_is_recovered_and_dropping_draws_overstates_it():
    rng, truth = np.random.default_rng(0), WinModel(slope=1.2, home=0.15, margin=0.7)
    edges = rng.normal(0.3, 1.1, 6000)
    outcomes = rng.multinomial(1, truth.odds(edges)).argmax(axis=1) - 1
    model = fit_wins(edges, outcomes)
    assert vars(model) == pytest.approx(vars(truth), abs=0.07)

    def points_gap(shift):
        return (model.odds(edges + shift) @ [-3, 0, 3]).mean()

    gained = (points_gap(0.01) - points_gap(-0.01)) / 0.02 / 2
    assert 3 * model.wins_per_goal(edges) == pytest.approx(gained, rel=1e-3)
    paper = fit_wins(edges, outcomes, draws=False)
    assert paper.wins_per_goal(edges) > 1.1 * model.wins_per_goal(edges)


def test_one_sided_results_give_a_finite_slope():
    edges = np.linspace(-2, 2, 20)
    assert fit_wins(edges, np.sign(edges).astype(int)).slope < 5


@pytest.fixture
def players():
    rows = {
        "star": ("top", "striker", 2700, 0.1, 3, 0, None),
        "cameo": ("top", "striker", 9, 0.0, 0.05, 0, None),
        "striker": ("foot", "striker", 2700, -0.1, -3, 0, None),
        "idle keeper": ("top", "goalkeeper", 2700, 0.0, 0, 1, 20),
        "busy keeper": ("foot", "goalkeeper", 2700, 0.0, 0, 3, 60),
    }
    columns = ["team_id", "role", "minutes", "net", "finishing_goals", "stopping_goals", "xg_faced"]
    frame = pd.DataFrame(rows.values(), list(rows), columns)
    return frame.assign(
        league="l",
        net_low=frame["net"] - 0.1,
        net_high=frame["net"] + 0.1,
        finishing_goals_sd=0,
        stopping_goals_sd=0,
    )


def test_points_are_counted_per_minute_from_the_weakest_teams_level(players):
    points = points_above_replacement(players, wins_per_goal=0.2, weakest_teams=1)
    parts = points[["xpar_play", "xpar_finishing", "xpar_stopping"]]
    assert parts.loc["star"].tolist() == pytest.approx([0.6 * 6, 0.6 * 3, 0], abs=1e-3)
    assert points.loc["star", "xpar_high"] == pytest.approx(0.6 * 12, abs=1e-3)
    assert points.loc["cameo", "xpar_p90"] == pytest.approx(0.6 * 0.11, abs=1e-3)
    assert points.loc[["striker", "busy keeper"], "xpar"].sum() == pytest.approx(0)
    assert points["xwaa"].sum() == pytest.approx(0)


def test_a_keeper_is_no_better_for_being_busy(players):
    p90 = points_above_replacement(players, 0.2)["xpar_p90"]
    assert p90["busy keeper"] == pytest.approx(p90["idle keeper"])


def test_replacement_level_does_not_jump_when_two_teams_change_places(players):
    def points(nudge):
        level = players.assign(finishing_goals=0, net=[0.1 + nudge, 0.05, 0, -0.1, 0])
        return points_above_replacement(level, 0.2, 1)["xpar"]

    np.testing.assert_allclose(points(1e-6), points(-1e-6), atol=1e-4)
