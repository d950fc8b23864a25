"""The signs of a good player, and the weights that they are given."""

import numpy as np
import pandas as pd
import pytest

from football_dag.models import leviathan
from football_dag.models.leviathan import records
from football_dag.models.leviathan.records import RATES, SIGNS, keep_records
from tests.leviathan.planted import OPENING_DAY, planted_players, season


def appearances(**spells):
    """Each player's club in each of ten rounds, or a dot for a round that he missed."""
    spells |= {"always_a": "a" * 10, "always_b": "b" * 10}
    rows = [
        (f"{team}{day}", OPENING_DAY + pd.Timedelta(days=day), team, player)
        for player, teams in spells.items()
        for day, team in enumerate(teams)
        if team != "."
    ]
    frame = pd.DataFrame(rows, columns=["match_id", "kickoff", "team_id", "player_id"])
    return frame.assign(league="l", role="striker", is_starter=True, minutes=95.0, npxg=0.0)


def test_a_recent_choice_counts_for_more():
    signs = keep_records(appearances(early="aaaaaaaa..", late="..aaaaaaaa")).signs["selection"]
    assert signs["early"] < signs["late"] < signs["always_a"]


def test_selection_excuses_a_long_absence_and_follows_a_transfer(monkeypatch):
    monkeypatch.setattr(records, "SELECTION_HALF_LIFE", np.inf)
    played = appearances(rotated="a.a.a.a.a.", injured="aaa.....aa", sold="aaaaabbbbb")
    totals = keep_records(played).totals.set_index("player_id")
    found = totals.loc[["rotated", "injured", "sold"], ["picked", "chances"]]
    np.testing.assert_allclose(found, [[5, 10], [5, 8], [10, 10]])


def test_a_rate_is_counted_from_his_roles_and_shrunk_by_his_minutes(monkeypatch):
    monkeypatch.setattr(records, "CLUB_CONTEXT", 0)
    played = appearances(back="a" * 10, keeper="a" * 10)
    played["npxg"] = played["player_id"].map({"always_a": 0.6, "always_b": 0.2}).fillna(0.1)
    played["role"] = played["player_id"].map({"back": "full_back", "keeper": "goalkeeper"})
    signs = keep_records(played.fillna({"role": "striker"})).signs
    expected = 10 * 0.2 / (950 / 90 + RATES["npxg"].matches)
    assert signs["npxg"].to_dict() == pytest.approx(
        {"always_a": expected, "always_b": -expected, "back": 0, "keeper": 0}
    )
    assert not signs["xa"].any()


def test_a_substitute_is_set_against_substitutes_and_a_club_explains_half_of_its_lead():
    played = appearances(sub_a="a" * 10, sub_b="b" * 10)
    played["is_starter"] = ~played["player_id"].str.startswith("sub")
    played["npxg"] = np.where(played["is_starter"], 0.2, 0.4) * played["team_id"].map(
        {"a": 1.5, "b": 0.5}
    )
    excess = keep_records(played).totals.set_index("player_id")["npxg"]
    assert excess.to_dict() == pytest.approx(
        {"always_a": 0.5, "always_b": -0.5, "sub_a": 1, "sub_b": -1}
    )


def test_an_earlier_season_counts_for_less_and_outlives_an_absence():
    first = keep_records(appearances(away="a" * 10)).totals
    totals = keep_records(appearances(), first).totals.set_index("player_id")["picked"]
    assert 0 < totals["away"] < first["picked"].max()
    assert totals["always_a"] > first["picked"].max() + totals["away"] / 2


def test_an_eleven_is_judged_by_what_was_known_before_the_match():
    played = appearances(sometimes="aa.a..aaa.")
    changed = played.assign(npxg=np.where(played["match_id"] == "a6", 1.0, 0.0))
    changed.loc[(changed["match_id"] == "a6") & (changed["player_id"] == "always_a"), "npxg"] = -1
    before, after = (
        keep_records(each).changes["npxg"].groupby("match_id").sum() for each in (played, changed)
    )
    assert set(before.index[(before - after).abs() > 1e-12]) == {"a7", "a8", "a9"}


def test_a_shooter_who_adds_nothing_earns_no_weight_from_his_own_luck():
    rng, weights = np.random.default_rng(0), None
    for _ in range(6):
        players = planted_players(rng, teams=14, spread=1e-6)
        players["appetite"] = rng.lognormal(0, 1, len(players))
        weights = leviathan.expect(*season(rng, players), weights=weights).weights
    npxg = weights.set_index("sign").loc["npxg"]
    information = npxg["information"][list(SIGNS).index("npxg")]
    assert abs(npxg["score"]) < 2.5 * information**0.5
    assert npxg["weight"] < npxg["usual_weight"] / 2
