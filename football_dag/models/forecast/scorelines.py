"""From each side's expected goals to the chance of every score and result."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

RESULTS = ["home_win", "draw", "away_win"]
# Dixon and Coles (1997): 0-0 and 1-1 come more often than independent counts would have it, and
# 1-0 and 0-1 less. This is minus their rho.
LOW_DRAWS = 0.06
_GOALS = np.arange(21)


def score_chances(expected_goals: ArrayLike) -> np.ndarray:
    """From [match, side] to [match, home goals, away goals]."""
    means = np.asarray(expected_goals, float)[..., None]
    counts = np.cumprod(np.where(_GOALS, means / np.maximum(_GOALS, 1), 1), axis=2)
    counts = counts / counts.sum(axis=2, keepdims=True)
    chances = counts[:, 0, :, None] * counts[:, 1, None, :]
    moved = np.minimum(LOW_DRAWS * chances[:, 1, 1], chances[:, [0, 1], [1, 0]].min(axis=1))
    chances[:, :2, :2] += moved[:, None, None] * np.array([[1, -1], [-1, 1]])
    return chances


def outcomes(expected_goals: ArrayLike) -> pd.DataFrame:
    """Each match's expected goals, the chance of each result, and its likeliest score."""
    means = np.asarray(expected_goals, float)
    chances = score_chances(means).reshape(len(means), len(_GOALS) ** 2)
    home, away = np.divmod(np.arange(chances.shape[1]), len(_GOALS))
    results = chances @ np.column_stack([home > away, home == away, home < away])
    likeliest = chances.argmax(axis=1)
    return pd.DataFrame(results, columns=RESULTS).assign(
        home_expected_goals=means[:, 0],
        away_expected_goals=means[:, 1],
        likeliest_home_goals=home[likeliest],
        likeliest_away_goals=away[likeliest],
    )


def draw_scores(means: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Random scores with those chances, from and to [side, ...]."""
    goals = random.poisson(means)
    is_levelled = random.random(goals.shape[1:]) < LOW_DRAWS * np.where(goals[0], *means[::-1])
    is_levelled &= goals.sum(axis=0) == 1
    goals[0] = np.where(is_levelled, goals[1], goals[0])
    return goals


def ranked_probability_score(chances: ArrayLike, goal_difference: ArrayLike) -> np.ndarray:
    """By match, from [match, result] and the home side's lead. Lower is better."""
    home_win, _, away_win = np.asarray(chances, float).T
    lead = np.asarray(goal_difference, float)
    return ((home_win - (lead > 0)) ** 2 + (away_win - (lead < 0)) ** 2) / 2
