"""Rows of `model_scores`: a model against a baseline on matches that neither saw."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

RESAMPLES = 1000


@dataclass(frozen=True)
class Score:
    """`difference_low` and `_high` bound `value - baseline_value` at 95%."""

    model: str
    protocol: str
    metric: str
    value: float
    baseline: str
    baseline_value: float | None
    n: int
    difference_low: float | None = None
    difference_high: float | None = None
    is_higher_better: bool = False


def paired_score(
    model: str,
    protocol: str,
    metric: str,
    baseline: str,
    *,
    losses: ArrayLike,
    baseline_losses: ArrayLike,
    groups: ArrayLike,
    weights: ArrayLike | None = None,
    root: bool = False,
    is_higher_better: bool = False,
    seed: int = 0,
) -> Score:
    """Mean losses by row, with an interval on their difference from resampling whole `groups`.

    Rows of one match are not independent, so `groups` is usually the match. With `root`, the
    means are square-rooted, which turns squared errors into an RMSE.
    """
    codes, labels = pd.factorize(np.asarray(groups))
    weight = np.ones(len(codes)) if weights is None else np.asarray(weights, float)
    columns = (weight * np.asarray(losses, float), weight * np.asarray(baseline_losses, float))
    totals = np.column_stack([np.bincount(codes, column) for column in (*columns, weight)])
    sums = resampled_sums(totals, seed)
    means = (sums[:, :2] / sums[:, 2:]) ** (0.5 if root else 1)
    low, high = np.quantile(means[1:, 0] - means[1:, 1], [0.025, 0.975])
    value, baseline_value = map(float, means[0])
    score = Score(model, protocol, metric, value, baseline, baseline_value, len(codes))
    if len(labels) > 1:
        score = replace(score, difference_low=float(low), difference_high=float(high))
    return replace(score, is_higher_better=is_higher_better)


def resampled_sums(totals: np.ndarray, seed: int = 0) -> np.ndarray:
    """The sums of the columns of `totals`, and below them those of each resample of its rows.

    Rows are drawn in the order of their values, so that ids and their order have no say.
    """
    totals = totals[np.lexsort(totals.T.astype(np.float32))]
    return np.vstack([totals.sum(axis=0), _times_drawn(len(totals), seed) @ totals.astype(float)])


@lru_cache(maxsize=1)  # A model is scored against several baselines in a row.
def _times_drawn(rows: int, seed: int) -> np.ndarray:
    """[resample, row]"""
    draws = np.random.default_rng(seed).integers(rows, size=(RESAMPLES, rows))
    draws += rows * np.arange(RESAMPLES)[:, None]
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(float)


def score_frame(scores: list[Score]) -> pd.DataFrame:
    return pd.DataFrame(map(asdict, scores), columns=list(Score.__annotations__))
