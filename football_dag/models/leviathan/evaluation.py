"""How good the ratings are: forecasts of later matches, and agreement from year to year."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from football_dag.models.leviathan.model import Leviathan
from football_dag.models.scoring import Score, paired_score

FORECAST_PROTOCOL = "fitted to the season's midpoint, scored on the rest"
MIN_PLAYERS = 30


def split_at_midpoint(segments: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each league's matches up to its median kick-off, and those after it."""
    matches = segments.drop_duplicates(["league", "match_id"])
    midpoints = matches.groupby("league")["kickoff"].median()
    is_later = segments["kickoff"] > segments["league"].map(midpoints)
    return segments[~is_later], segments[is_later]


def score_forecasts(
    model: Leviathan, baselines: Mapping[str, Leviathan], later: pd.DataFrame, seed: int = 0
) -> list[Score]:
    """The error in each side's xG for the match, given who played and how the score went."""

    def squared_errors(fitted: Leviathan) -> np.ndarray:
        errors = fitted.predict(later) - later[["home_xg", "away_xg"]]
        return errors.groupby([later["league"], later["match_id"]]).sum().to_numpy().ravel() ** 2

    ours = squared_errors(model)
    return [
        paired_score(
            *("leviathan", FORECAST_PROTOCOL, "RMSE of team xG per match", name),
            losses=ours,
            baseline_losses=squared_errors(baseline),
            groups=np.arange(len(ours)) // 2,
            root=True,
            seed=seed,
        )
        for name, baseline in baselines.items()
    ]


def score_stability(now: pd.DataFrame, before: pd.DataFrame, seed: int = 0) -> list[Score]:
    """Correlations between two seasons of the chained_net, separate_net and raw_net by player_id.

    Chained ratings agree partly because one is the other's prior; separate fits share nothing.
    """
    now, before = now.set_index("player_id").align(before.set_index("player_id"), "inner", axis=0)
    if len(now) < MIN_PLAYERS:
        return []

    def agreement(column: str) -> pd.Series:
        first, second = (each[column] - each[column].mean() for each in (now, before))
        return first * second / (first.std(ddof=0) * second.std(ddof=0))

    protocols = {"chained_net": "seasons chained", "separate_net": "seasons fitted separately"}
    return [
        paired_score(
            *("leviathan", protocol, "year-to-year correlation of net", "raw on-pitch xG"),
            losses=agreement(column),
            baseline_losses=agreement("raw_net"),
            groups=now.index,
            is_higher_better=True,
            seed=seed,
        )
        for column, protocol in protocols.items()
    ]
