"""League tables as they were, and as each match's shots say that they should have been."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csgraph

from football_dag.errors import NotEnoughData

MIN_TEAMS = 4
# Postponements, play-offs and curtailed seasons leave teams this far apart in matches played.
MOST_MATCHES_BEHIND, MOST_SHARE_BEHIND = 2, 0.3


def goal_distribution(chances: np.ndarray) -> np.ndarray:
    """For each row of independent chances, the probability of 0, 1, 2... goals."""
    distribution = np.zeros((len(chances), chances.shape[1] + 1))
    distribution[:, 0] = 1
    for chance in chances.T[..., None]:
        distribution = distribution * (1 - chance) + np.roll(distribution, 1, axis=1) * chance
    return distribution


def expected_results(attacks: pd.DataFrame) -> pd.DataFrame:
    """Each match's xG and exact odds, from the match_id, is_home and xg of every attack."""
    matches, match_ids = pd.factorize(attacks["match_id"])
    turns = attacks.groupby(["match_id", "is_home"]).cumcount()
    chances = np.zeros((2, len(match_ids), turns.max() + 1))
    chances[np.where(attacks["is_home"], 0, 1), matches, turns] = attacks["xg"]
    home, away = map(goal_distribution, chances)
    return pd.DataFrame(
        {
            "match_id": match_ids,
            "home_xg": chances[0].sum(axis=1),
            "away_xg": chances[1].sum(axis=1),
            "home_win": (home * (away.cumsum(axis=1) - away)).sum(axis=1),
            "draw": (home * away).sum(axis=1),
            "away_win": (away * (home.cumsum(axis=1) - home)).sum(axis=1),
        }
    )


def league_table(results: pd.DataFrame) -> pd.DataFrame:
    """`results` has each played match's teams and goals, with `expected_results` where known.

    A match without shots counts as it ended, so that both columns of points cover the same matches.
    """
    sides = pd.concat([_side(results, "home", "away"), _side(results, "away", "home")])
    table = sides.groupby("team_id", as_index=False).sum()
    _require_whole_league(table, results)
    table["goal_difference"] = table["goals_for"] - table["goals_against"]
    order = ["points", "goal_difference", "goals_for"]
    table = table.sort_values(order, ascending=False, kind="stable", ignore_index=True)
    return table.assign(
        rank=table.index + 1,
        expected_rank=table["expected_points"].rank(method="first", ascending=False),
    )


def _side(results: pd.DataFrame, own: str, other: str) -> pd.DataFrame:
    scored, conceded = results[f"{own}_goals"], results[f"{other}_goals"]
    points = 3 * (scored > conceded) + (scored == conceded)
    return pd.DataFrame(
        {
            "team_id": results[f"{own}_team_id"],
            "matches": 1,
            "matches_without_shots": results["draw"].isna(),
            "wins": scored > conceded,
            "draws": scored == conceded,
            "losses": scored < conceded,
            "goals_for": scored,
            "goals_against": conceded,
            "points": points,
            "xg_for": results[f"{own}_xg"].fillna(scored),
            "xg_against": results[f"{other}_xg"].fillna(conceded),
            "expected_points": (3 * results[f"{own}_win"] + results["draw"]).fillna(points),
        }
    )


def _require_whole_league(table: pd.DataFrame, results: pd.DataFrame) -> None:
    fewest, most = table["matches"].min(), table["matches"].max()
    if most - fewest > max(MOST_MATCHES_BEHIND, MOST_SHARE_BEHIND * most):
        raise NotEnoughData(
            f"this is a cup or part of a league: its teams have from {fewest} to {most} matches"
        )
    teams = pd.Index(table["team_id"])
    home, away = (teams.get_indexer(results[f"{side}_team_id"]) for side in ("home", "away"))
    meetings = coo_array((np.ones(len(home)), (home, away)), shape=(len(teams), len(teams)))
    if len(teams) < MIN_TEAMS or csgraph.connected_components(meetings, directed=False)[0] > 1:
        raise NotEnoughData("too few of its teams have met to make one league table")
    if 2 * results["draw"].count() < len(results):
        raise NotEnoughData("fewer than half of its matches have shots")
