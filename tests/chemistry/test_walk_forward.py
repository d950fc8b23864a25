"""Rate elevens on New Year's Eve, then see how the elevens that were fielded afterwards did."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import football_dag
from football_dag.models.chemistry.squad import Squad
from football_dag.pipeline.rewinding import rewind
from tests.figures import assert_stated

DAY = date(2018, 1, 1)
STARTERS = """
    select match_id, team_id, list(player_id) as ids
    from stints inner join matches using (match_id)
    where is_starter and kickoff >= ? group by all
"""
RESULTS = """
    select match_id, team_id, opponent_id, xg - xg_against as xg, goals - goals_against as goals
    from team_match_stats where is_home and kickoff >= ?
"""


def rated_elevens(then, starters):
    """Four ratings of each eleven. A newcomer counts as the mean of those who played little."""
    players = then.sql(
        "select player_profiles.*, xpar_p90, false as has_left "
        "from player_profiles inner join xpar using (league, season, team_id, player_id) "
        "where season = '2017-18'"
    )
    pairs = then.table("pair_chemistry", season="2017-18")
    terms = then.table("win_model", season="2017-18")
    price = terms.value[terms.term == "points_per_goal"].iloc[0]
    newcomer = players.xpar_p90[players.minutes < 300].mean()
    for team_id, own in players.groupby("team_id"):
        squad = Squad(own, pairs[pairs.team_id == team_id], points_per_goal=price)
        for match_id, ids in starters[starters.team_id == team_id][["match_id", "ids"]].to_numpy():
            known = np.flatnonzero(squad.ids.isin(ids))
            among, own_value = np.ix_(known, known), squad.own_value[known].sum()
            synergy = squad.value[among].sum() / 2 - own_value * (len(known) - 1) / 10
            yield {
                "match_id": match_id,
                "team_id": team_id,
                "value": (own_value + synergy + newcomer * (11 - len(known))) / price,
                "xpar": (own_value + newcomer * (11 - len(known))) / price,
                "chemistry": 55 * squad.chemistry[among].sum() / (len(known) * (len(known) - 1)),
                "minutes": squad.minutes[known].sum() / squad.minutes.sum(),
            }


@pytest.fixture(scope="module")
def fits(real_lake, lakes_folder):
    """The slope and t of each outcome on each rating, with a term for every club and for home."""
    lake, folder = real_lake("wyscout", ["team_match_stats"]), lakes_folder / "wyscout-to-new-year"
    if not folder.exists():
        rewind(lake, DAY, folder, build=False)
    football_dag.build(folder, select=["xpar", "pair_chemistry"], season="2017-18")
    elevens = rated_elevens(football_dag.Lake(folder), lake.sql(STARTERS, [DAY]))
    elevens, results = (
        pd.DataFrame(elevens).set_index(["match_id", "team_id"]),
        lake.sql(RESULTS, [DAY]),
    )
    home, away = (
        elevens.loc[pd.MultiIndex.from_frame(results[["match_id", side]])]
        for side in ("team_id", "opponent_id")
    )
    clubs = pd.get_dummies(results.team_id, dtype=float) - pd.get_dummies(results.opponent_id)
    controls = clubs.assign(home=1).to_numpy(float)
    within = np.eye(len(results)) - controls @ np.linalg.pinv(controls)
    found = {}
    for rating in elevens:
        x = within @ (home[rating].to_numpy() - away[rating].to_numpy())
        for outcome in ("xg", "goals"):
            y = within @ results[outcome].to_numpy(float)
            slope = x @ y / (x @ x)
            error = np.sqrt(((y - slope * x) ** 2).sum() / (within.trace() - 1) / (x @ x))
            found[rating, outcome] = {"slope": slope, "t": slope / error, "n": len(y)}
    return pd.DataFrame(found).T


def test_within_a_team_the_elevens_that_were_rated_higher_did_better(fits):
    assert 0.7 < fits.slope["value", "xg"] < 1.3
    for outcome, least in (("xg", 3.3), ("goals", 2.2)):
        t = fits.t.xs(outcome, level=1)
        assert t["value"] > max(least, t["minutes"], t["chemistry"])
    t = fits.t.unstack().loc[["value", "xpar", "minutes", "chemistry"], ["xg", "goals"]]
    assert_stated("| Rating of the eleven", fits.slope["value", "xg"], t)
    assert_stated("the elevens fielded in the # matches of 2018", fits.n.max())
