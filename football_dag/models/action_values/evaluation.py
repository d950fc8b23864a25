"""Whether the chances foretell goals, and whether players' values repeat."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from football_dag.models.action_values.model import Rating
from football_dag.models.action_values.play import Play
from football_dag.models.scoring import Score, resampled_sums

PROTOCOL = "folds by match: does the team score within ten actions, a shot's own result known"
BINS = 256
"""Chances are ranked in this many bands, which makes resampling cheap."""


def scores_soon(play: Play) -> np.ndarray:
    """Whether the acting team scores within the horizon, by a shot or an own goal."""
    by_shot = play.following(play.is_goal)[0]
    return play.is_goal | (by_shot + play.following(play.is_own_goal)[1] > 0)


def score(plays: Sequence[Play], ratings: Sequence[Rating], seed: int = 0) -> list[Score]:
    """The area under the ROC curve, against the ball's place alone. None without a goal."""
    rows = []
    for play, rating in zip(plays, ratings, strict=True):
        scores, chances = scores_soon(play), (rating.chance, rating.chance_from_place)
        rows.append(np.hstack([_counts(play, scores, chance) for chance in chances]))
    sums = resampled_sums(np.vstack(rows), seed).reshape(-1, 2, 2, BINS)
    if not sums[0, 0, 1].any():
        return []
    blanks, goals = sums[:, :, 0], sums[:, :, 1]
    pairs = blanks.sum(axis=2) * goals.sum(axis=2)
    areas = (goals * (blanks.cumsum(axis=2) - blanks / 2)).sum(axis=2) / np.maximum(pairs, 1)
    low, high = np.quantile(areas[1:, 0] - areas[1:, 1], [0.025, 0.975])
    value, baseline = areas[0]
    name = "where the ball is and who has it"
    count = sum(len(play.match) for play in plays)
    return [Score("action values", PROTOCOL, "AUC", value, name, baseline, count, low, high, True)]


def steadiness(appearances: pd.DataFrame, least_minutes: float = 450) -> tuple[float, float]:
    """The correlation of outfield players' value per 90 between their teams' alternate matches.

    It is given over all players, and within positions. `appearances` has the columns of
    `player_match_stats`.
    """
    rounds = appearances.groupby("team_id")["kickoff"].rank(method="dense")
    outfield = appearances.assign(half=rounds % 2).query("position != 'GK'")
    totals = outfield.groupby(["player_id", "position", "half"])[["action_value", "minutes"]].sum()
    totals = totals[totals["minutes"] >= least_minutes]
    rates = (totals["action_value"] / totals["minutes"]).unstack().dropna()
    within = rates - rates.groupby("position").transform("mean")
    return float(rates[0].corr(rates[1])), float(within[0].corr(within[1]))


def _counts(play: Play, scores: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """By match, how many actions without and with a goal fall in each band of chance."""
    bands = (np.log(chance.clip(1e-4, 0.99), dtype=np.float32) / np.log(1e4) + 1) * (BINS - 1)
    bands = np.where(play.is_goal, BINS - 1, bands.astype(np.int32))
    cells = (2 * play.match + scores) * BINS + bands
    return np.bincount(cells, minlength=2 * BINS * (play.match[-1] + 1)).reshape(-1, 2 * BINS)
