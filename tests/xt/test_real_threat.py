"""The manual's table of accuracy, against what the build measures."""

import numpy as np

from tests.figures import assert_stated

BASELINES = ["distance and angle", "each cell's own rate", "the plain chain"]


def test_the_stated_log_losses_are_the_measured_ones(real_lake):
    leagues = real_lake("wyscout", ["xt_scores"]).table("xt_scores", season="2017-18")
    others = real_lake("statsbomb", ["xt_scores"]).table("xt_scores")
    each = [rows for _, rows in leagues.groupby("league")]
    each += [others[others.season == season] for season in ("2022", "2020-21")]
    each = [rows.set_index("baseline").loc[BASELINES] for rows in each]
    table = np.array([[rows.value.iloc[0], *rows.baseline_value] for rows in each])
    assert_stated("| | xT | Curve", table)
    assert (table[:, 0] < 1.003 * table.min(axis=1)).all()
    assert (table[:5, 0] < table[:5, 1]).all()
    is_clear = np.array([rows.difference_high.iloc[:2] < 0 for rows in each])
    assert_stated("in # of the five leagues and each cell's own rate in #,", is_clear[:5].sum(0))
    assert not is_clear[5:].any()


def test_the_world_cups_best_carrier_stands_far_above_the_rest(real_lake):
    players = real_lake("statsbomb", ["player_xt"]).table("player_xt", season="2022")
    best, second = players.query("minutes >= 250").carry_xt_p90.nlargest(2)
    assert_stated("adds # per 90; the article, on its own surface, has over 0.4", best)
    assert best > 1.5 * second
    assert not players.has_inferred_carries.any()


def test_a_players_rate_repeats_in_his_other_matches(real_lake):
    query = """
        with moves as (
            select match_id, player_id, sum(xt) as xt, sum(end_x - start_x) as metres
            from action_xt inner join actions using (match_id, action_id) group by all
        ),
        played as (
            select match_id, player_id, sum(end_minute - start_minute) as spell
            from stints where position != 'GK' group by all
        )
        select player_id, round % 2 as half,
            sum(xt) / sum(spell) as xt, sum(metres) / sum(spell) as metres
        from played left join moves using (match_id, player_id) inner join matches using (match_id)
        group by all having sum(spell) >= 450
    """
    lake = real_lake("wyscout", ["action_xt", "stints", "matches"])
    rates = lake.sql(query, within=lake.league_seasons(season="2017-18"))
    even, odd = (half.set_index("player_id") for _, half in rates.groupby("half"))
    xt, metres = (even[column].corr(odd[column]) for column in ("xt", "metres"))
    assert_stated("xT per 90 correlates at # between", xt)
    assert_stated("plain metres gained at #.", metres)
