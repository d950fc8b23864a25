import numpy as np
import pandas as pd
import pytest

from football_dag.models.forecast.squads import POSITIONS, RESERVE_KEEPER, squads_of

FIRST_TEAM = ["GK1", "DF1", "DF2", "DF3", "DF4", "MF1", "MF2", "MF3", "FW1", "FW2", "FW3"]


def squad_after(*changes, sent_off=(), last=None):
    """Each match is the first team with some changes. MF1 makes a third of its progress."""
    rows = pd.DataFrame(
        {"match_id": str(n), "kickoff": pd.Timestamp(2020, 1, n + 1), "player_id": change.get(p, p)}
        for n, change in enumerate(changes)
        for p in FIRST_TEAM
    )
    rows = rows.assign(
        team_id="team",
        player_name=rows.player_id,
        position=rows.player_id.str[:2],
        is_starter=True,
        is_sent_off=rows.player_id.isin(sent_off) & (rows.kickoff == rows.kickoff.max()),
        time_share=1.0,
        chances=np.nan,
        progress=np.where(rows.player_id == "MF1", 5.0, 1.0),
    )
    for player_id, values in (last or {}).items():
        rows.loc[rows.index[rows.player_id == player_id][-1], list(values)] = list(values.values())
    return squads_of(rows, rows[:0])["team"]


def newcomers(squad, ruled_in=(), ruled_out=()):
    seen = len(squad.match_ids)
    eleven = squad.changed(seen, squad.likely_eleven(seen), ruled_in, ruled_out)
    assert eleven.sum() == 11
    return set(squad.player_ids[eleven]) - set(FIRST_TEAM)


@pytest.mark.parametrize(("missed", "expected"), [(1, set()), (2, set()), (3, {"GK2", "FW4"})])
def test_a_rested_regular_returns_and_an_absent_one_does_not(missed, expected):
    assert newcomers(squad_after(*[{}] * 15, *[{"GK1": "GK2", "FW1": "FW4"}] * missed)) == expected


@pytest.mark.parametrize(("is_starter", "expected"), [(False, "FW"), (True, "DF")])
def test_a_player_keeps_the_position_that_he_last_started_in(is_starter, expected):
    squad = squad_after({}, {}, {}, last={"FW1": {"position": "DF", "is_starter": is_starter}})
    assert POSITIONS[squad.position_at(3)[squad.player_ids.get_loc("FW1")]] == expected


def test_a_red_card_bans_unless_he_is_named():
    squad = squad_after({"DF1": "DF5"}, {}, {}, sent_off=["DF2"])
    assert newcomers(squad) == {"DF5"}
    assert newcomers(squad, ruled_in=["DF2"]) == set()


def test_a_stand_in_is_whoever_stood_in_before():
    squad = squad_after({"DF1": "DF5"}, {}, {"DF4": "DF6"}, {}, {}, {})
    assert newcomers(squad, ruled_out=["DF1"]) == {"DF5"}
    assert newcomers(squad, ruled_out=["DF4"]) == {"DF6"}
    assert newcomers(squad, ruled_out=["GK1"]) == {RESERVE_KEEPER}


def test_an_eleven_is_worth_less_without_those_who_do_most():
    squad = squad_after({"MF3": "MF4"}, *[{}] * 12)

    def worth(*out):
        return squad.worth(13, squad.changed(13, squad.likely_eleven(13), [], out))

    assert worth() == pytest.approx(0, abs=0.01)
    assert worth("MF1") + 0.1 < worth("MF2") < worth()
