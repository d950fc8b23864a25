import numpy as np
import pandas as pd
import pytest

from football_dag.errors import NotEnoughData
from football_dag.models.forecast.belief import Belief
from football_dag.models.forecast.projection import project
from football_dag.models.forecast.season import forecast_table
from football_dag.models.forecast.standings import matches_left, standings
from football_dag.models.forecast.teams import SIDES
from football_dag.models.xpar.table import league_table
from tests.forecast.leagues import play, round_robin, until, walk

FIXTURES, SIDES_PLAYED, _ = play(round_robin(8))
HALF = until(FIXTURES, SIDES_PLAYED, "2020-09-15")


def projected(fixtures, sides, simulations=2000, is_certain=False):
    walked = walk(fixtures, sides)
    belief = walked.beliefs[-1]
    if is_certain:
        belief = Belief(belief.mean, 1e-9 * belief.covariance)
    table, left = standings(fixtures), matches_left(fixtures)
    return project(table, left, belief, walked.teams, simulations, 0).set_index("team_id")


def pairs(fixtures):
    return sorted(map(tuple, fixtures[SIDES].to_numpy()))


def test_mean_points_are_those_of_the_match_forecasts():
    found, left = projected(*HALF, 20_000, True), forecast_table(walk(*HALF)).query("~is_played")
    home, away = (
        (3 * left[f"{side}_win"] + left.draw).groupby(left[f"{side}_team_id"]).sum()
        for side in ("home", "away")
    )
    assert (found.projected_points - found.points - home - away).abs().max() < 0.12
    chances = np.array(found.place_chances.tolist())
    np.testing.assert_allclose([chances.sum(axis=0), chances.sum(axis=1)], 1)


def test_doubt_about_the_teams_widens_the_interval():
    start = until(*play(round_robin(20))[:2], "2000")
    unsure, sure = (projected(*start, is_certain=each) for each in (False, True))
    width = [(each.points_high - each.points_low).mean() for each in (unsure, sure)]
    assert width[0] > 1.5 * width[1]


def test_a_finished_season_is_its_table():
    found, table = projected(FIXTURES, SIDES_PLAYED), standings(FIXTURES).set_index("team_id")
    assert (found.points_low == table.points).all()
    assert (found.points_high == table.points).all()
    assert (found.mean_place == table["rank"]).all()


def test_fixtures_that_are_not_listed_are_assumed():
    fixtures, _ = HALF
    few = fixtures[fixtures["round"] <= 7]
    assert pairs(matches_left(few)) == pairs(fixtures[~fixtures.is_played])
    assert len(matches_left(few, listed_only=True)) == 4
    found, whole = projected(few, HALF[1]), projected(*HALF)
    assert (found.matches_unlisted == 6).all()
    assert found.projected_points.equals(whole.projected_points)


def test_a_replay_is_played_once_and_a_cancelled_match_never():
    fixtures = HALF[0].assign(status=np.where(HALF[0].is_played, "played", "not yet played"))
    abandoned = fixtures.iloc[[0, -2]].assign(match_id="x", is_played=False, status="abandoned")
    fixtures.loc[fixtures.index[-1], "status"] = "cancelled"
    left = matches_left(pd.concat([fixtures, abandoned]))
    assert pairs(left) == pairs(fixtures[fixtures.status == "not yet played"])


def test_teams_that_meet_four_times_need_a_whole_list():
    assert len(matches_left(pd.concat([FIXTURES, HALF[0]]))) == 28
    with pytest.raises(NotEnoughData, match="more than twice"):
        matches_left(pd.concat([FIXTURES, FIXTURES[:10]]))


@pytest.mark.parametrize(
    ("regular", "later"),
    [("Regular Season", "Semi-finals"), ("Regular Season", "1st Round"), (None, "Play-offs")],
)
def test_play_offs_are_no_part_of_a_table(regular, later):
    league = FIXTURES.assign(
        stage=regular, home_xg=1, away_xg=1, home_win=0.4, draw=0.3, away_win=0.3
    )
    both = pd.concat([league, league[:2].assign(stage=later)])
    for table in standings, league_table:
        pd.testing.assert_frame_equal(table(both), table(league))
    assert matches_left(both).empty


def test_cups_and_one_clubs_matches_have_no_table():
    groups = pd.concat([FIXTURES, FIXTURES.replace(r"^t", "u", regex=True)])
    one_club = FIXTURES[(FIXTURES[SIDES] == "t00").any(axis=1)]
    for fixtures in groups, one_club, one_club[:3], FIXTURES.assign(stage="Final"):
        with pytest.raises(NotEnoughData):
            standings(fixtures)
