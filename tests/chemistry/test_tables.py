"""The tables on the simulated leagues: planted truth, and sums that must agree."""

import numpy as np
import pytest

from football_dag.simulation import planted_truth


@pytest.fixture(scope="module")
def truth():
    return planted_truth()


def beats_shuffles(found, planted):
    """By half as much again as the best of 200 is expected to reach: 2.75 standard errors."""
    return np.corrcoef(found, planted)[0, 1] > 1.5 * 2.75 / np.sqrt(len(found) - 1)


def test_xt_recovers_planted_progression(demo, truth):
    players = demo.sql(
        "select player_id, sum(xt) / sum(passes) as xt from player_xt "
        "group by all having sum(minutes) > 900 order by all"
    ).merge(truth.players)
    surplus = players.xt - players.groupby("position").xt.transform("mean")
    # By rank, since each club's planted outlet stands far out for another reason.
    assert beats_shuffles(surplus.rank(), players.progression.rank())


def test_jxt_beyond_the_predicted_recovers_planted_chemistry(demo, truth):
    pairs = demo.sql(
        "select player_a_id as passer_id, player_b_id as receiver_id, "
        "avg(jxt_p90 - predicted_jxt_p90) as surplus "
        "from pair_chemistry where shared_minutes > 600 group by all order by all"
    ).merge(truth.pairs)
    assert beats_shuffles(pairs.surplus, pairs.chemistry)


def test_players_add_up_to_the_moves(demo):
    players, moves = (
        demo.sql(f"select sum(xt) from {t}").iloc[0, 0] for t in ("player_xt", "action_xt")
    )
    assert players == pytest.approx(moves)


def test_shared_minutes_equal_those_of_the_segments(demo):
    segments = demo.sql(
        """
        select sum((end_minute - start_minute) * (
            home_players * (home_players - 1) + away_players * (away_players - 1)) / 2)
        from segments
        """
    )
    assert demo.table("jxt_pairs").shared_minutes.sum() == pytest.approx(segments.iloc[0, 0])


def test_what_one_team_creates_another_concedes(demo):
    zones = demo.table("team_threat_zones").groupby(["league", "season", "x_bin", "y_bin"])
    means = zones[["created_xt_p90", "conceded_xt_p90", "league_xt_p90"]].mean()
    np.testing.assert_allclose(means.created_xt_p90, means.conceded_xt_p90, rtol=0.02)
    np.testing.assert_allclose(means.created_xt_p90, means.league_xt_p90, rtol=0.02)


def test_chemistry_blends_each_half_with_the_prediction_that_did_not_see_it(demo):
    halves = demo.sql(
        """
        select
            any_value(chemistry) as chemistry,
            avg(
                (90 * coalesce(jxt, 0)
                 + 1800 * if(is_odd_round, reverse_jxt_p90, p.predicted_jxt_p90))
                / (coalesce(seen.shared_minutes, 0) + 1800)
            ) as expected
        from chemistry_predictions as p
        cross join (values (true), (false)) as rounds(is_odd_round)
        left join jxt_alternate as seen
            using (league, season, team_id, player_a_id, player_b_id, is_odd_round)
        join pair_chemistry using (league, season, team_id, player_a_id, player_b_id)
        group by league, season, team_id, player_a_id, player_b_id
        """
    )
    assert len(halves) > 5000
    np.testing.assert_allclose(halves.chemistry, halves.expected, atol=1e-9)
