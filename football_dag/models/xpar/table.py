"""League tables as they were, and as each match's shots say that they should have been."""

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.forecast.standings import regular_season, standings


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
    results = regular_season(results)
    table = standings(results.assign(is_played=True))
    if 2 * results["draw"].count() < len(results):
        raise NotEnoughData("fewer than half of its matches have shots")
    sides = pd.concat([_side(results, "home", "away"), _side(results, "away", "home")])
    table = table.join(sides.groupby("team_id").sum(), on="team_id")
    return table.assign(
        expected_rank=table["expected_points"].rank(method="first", ascending=False)
    )


def _side(results: pd.DataFrame, own: str, other: str) -> pd.DataFrame:
    scored, conceded = results[f"{own}_goals"], results[f"{other}_goals"]
    points = 3 * (scored > conceded) + (scored == conceded)
    return pd.DataFrame(
        {
            "team_id": results[f"{own}_team_id"],
            "matches_without_shots": results["draw"].isna(),
            "xg_for": results[f"{own}_xg"].fillna(scored),
            "xg_against": results[f"{other}_xg"].fillna(conceded),
            "expected_points": (3 * results[f"{own}_win"] + results["draw"]).fillna(points),
        }
    )
