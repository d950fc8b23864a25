"""The paper's five rules, on a few actions written by hand."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from football_dag.models.got.touches import ACTION_COLUMNS, KINDS, stretches

MIDFIELD, AREA, JUST_OUTSIDE, WING = (50, 34), (90, 34), (77.5, 34), (90, 5)
THREAT = 12


def act(seconds, player, place=MIDFIELD, type_name="pass", period=1):
    """Players 1 to 11 are ours, in those slots; 99 is an opponent, and None is unidentified."""
    team = "them" if player == 99 else "us"
    return period, team, player and str(player), type_name, seconds / 60, *place


def process(*rows, outcome="threat", match_id="m", spells=None):
    actions = pd.DataFrame(rows, columns=ACTION_COLUMNS[1:])
    lineups = pd.DataFrame(
        spells or [(str(slot), slot, 0.0, 90.0) for slot in range(1, 12)],
        columns=["player_id", "slot", "start_minute", "end_minute"],
    ).assign(match_id=match_id, team_id="us")
    return (
        stretches(actions.assign(match_id=match_id), lineups, outcome).get("us", {}).get(match_id)
    )


def slots(stretch):
    return (stretch.dimensions + 1).tolist()


def gaps(stretch):
    return np.diff(stretch.times).round(6).tolist()


def test_a_reception_carry_and_pass_are_one_touch_with_or_without_the_carry():
    carried = process(act(0, 5), act(1, 4, type_name="dribble"), act(4, 4), act(6, 7))
    plain = process(act(0, 5), act(4, 4), act(6, 7))
    assert slots(carried) == slots(plain) == [5, 4, 7]
    assert gaps(carried) == gaps(plain) == [4, 2]


def test_a_touch_in_the_area_is_a_threat_and_not_the_players():
    stretch = process(act(0, 7), act(2, 9, AREA, type_name="shot"))
    assert (slots(stretch), gaps(stretch)) == ([7, THREAT], [2])


def test_a_carry_into_the_area_is_a_touch_and_then_a_threat():
    stretch = process(act(0, 11, WING, "dribble"), act(2, 11, AREA, type_name="shot"))
    assert slots(stretch) == [11, THREAT]


def test_a_failed_cross_is_no_threat():
    assert slots(process(act(0, 2, WING, "cross"), act(1, 99))) == [2]


def test_nothing_is_recorded_until_the_ball_is_two_metres_clear_of_the_area():
    stretch = process(
        act(0, 7),
        act(2, 9, AREA),
        act(5, 8, JUST_OUTSIDE),
        act(9, 10, AREA),
        act(12, 4),
        act(13, 9, AREA),
    )
    assert (slots(stretch), gaps(stretch)) == ([7, THREAT, 4, THREAT], [2, 3, 1])


def test_a_rebound_is_the_same_threat_but_a_clearance_ends_it():
    def after(opponents_place):
        rows = act(0, 9, AREA), act(1, 99, opponents_place), act(2, 10, AREA)
        return slots(process(*rows))

    assert after((10, 34)) == [THREAT]
    assert after(MIDFIELD) == [THREAT, THREAT]


def test_the_opponents_possession_becomes_a_seeded_pause_of_twelve_seconds():
    rows = [act(100 * turn + lag, who) for turn in range(2000) for lag, who in ((0, 4), (9, 99))]
    pauses = np.diff(process(*rows).times)
    assert pauses.mean() == pytest.approx(12, abs=0.5)
    assert pauses.std() == pytest.approx(6 * np.sqrt(2), abs=0.5)
    assert np.array_equal(pauses, np.diff(process(*rows).times))
    assert not np.array_equal(pauses, np.diff(process(*rows, match_id="another").times))


def test_crossed_set_pieces_credit_nobody():
    for type_name in ("corner_crossed", "freekick_crossed"):
        stretch = process(act(0, 4), act(30, 7, WING, type_name), act(32, 5, AREA))
        assert slots(stretch) == [4, THREAT]


def test_an_unknown_player_makes_no_touch_and_joins_no_two():
    assert slots(process(act(0, 4), act(1, None), act(2, 4))) == [4, 4]


def test_a_substitute_takes_over_the_slot_even_slightly_early():
    spells = [("9", 9, 0.0, 60.0), ("14", 9, 60.0, 90.0), ("4", 4, 0.0, 90.0)]
    assert slots(process(act(0, 9), act(5, 4), act(3590, 14), spells=spells)) == [9, 4, 9]


def test_ball_losses_as_the_outcome():
    stretch = process(
        act(0, 7),
        act(2, 9, AREA),
        act(3, 99),
        act(9, 10, AREA, type_name="shot"),
        act(40, 99),
        act(50, 4),
        act(60, 99, period=2),
        outcome="ball_loss",
    )
    assert slots(stretch) == [7, 9, 12, 10, 4]


places = st.tuples(st.floats(0, 105), st.floats(0, 68))
any_action = st.tuples(
    st.floats(0, 30),
    st.sampled_from([1, 4, 9, 99, None]),
    places | st.just((np.nan, np.nan)),
    st.sampled_from([*KINDS, "foul", "corner_crossed"]),
)


@given(
    st.lists(any_action, max_size=30), st.sampled_from(["threat", "ball_loss"]), st.floats(0.01, 9)
)
def test_any_play_gives_rising_times_that_a_cut_divides(rows, outcome, cut):
    seconds = np.cumsum([row[0] for row in rows])
    later = [act(time, *row[1:]) for time, row in zip(seconds, rows, strict=True)]
    stretch = process(act(0, 5), *later, outcome=outcome)
    parts = stretch.between(0, cut), stretch.between(cut, 90)
    assert slots(parts[0]) + slots(parts[1]) == slots(stretch)
    for each in (stretch, *parts):
        assert (np.diff([0, *each.times, each.horizon]) > 0).all()
