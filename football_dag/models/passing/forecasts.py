"""Forecasts for every past match as it would have been made, and for one match on request."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData, UserError
from football_dag.models.passing.counts import History, Regression
from football_dag.models.passing.running import RunningMean
from football_dag.models.passing.season import Season

TOO_EARLY = "a forecast needs an earlier round of the season to learn from"


@dataclass(frozen=True)
class WalkForward:
    """The arrays are [side, passer, receiver], and NaN in the first round."""

    predicted: np.ndarray
    baseline: np.ndarray
    weights: pd.DataFrame
    """matches_seen, feature, weight: the model as it stood before each round and after the last."""
    held_out: slice | None
    frozen: np.ndarray
    """Forecasts for all the sides `held_out`, made before the first of them; elsewhere 0."""


def walk_forward(season: Season, scored_rounds: int = 10) -> WalkForward:
    """Forecast each round from the rounds before it.

    The baseline is the pair's mean in earlier matches of the same kind: both started, or not. A
    pair with no such match gets the mean of all pairs of that kind.
    """
    history, regression = History(season), None
    predicted, baseline = np.full((2, *season.results.passes.shape), np.nan)
    teams, members = season.lineups.squads
    starters, others = (RunningMean(teams, members, members) for _ in range(2))
    held_out, frozen = season.held_out(scored_rounds), np.zeros(predicted.shape)
    weights: list[tuple[int, str, float]] = []
    for sides in season.rounds:
        lineups, results = season.lineups[sides], season.results[sides]
        is_pair, started, pairs = lineups.is_pair, lineups.is_starting_pair, lineups.pairs
        design = history.design(lineups)
        regression = regression or Regression(len(design.names))
        if held_out and sides.start == held_out.start:
            later = season.lineups[held_out]
            frozen[held_out][later.is_pair] = history.design(later).predict(regression.weights)
        if sides.start:
            predicted[sides][is_pair] = design.predict(regression.weights)
            baseline[sides] = np.where(started, starters[pairs], others[pairs])
            regression.learn(design, results.passes[is_pair])
        weights += (
            (sides.stop // 2, *each) for each in zip(design.names, regression.weights, strict=True)
        )
        history.learn(lineups, results)
        starters.add(pairs, results.passes, started)
        others.add(pairs, results.passes, is_pair & ~started)
    table = pd.DataFrame(weights, columns=["matches_seen", "feature", "weight"])
    return WalkForward(predicted, baseline, table, held_out, frozen)


def forecast(season: Season, weights: pd.DataFrame, sides: slice, seen: int) -> np.ndarray:
    """[side, passer, receiver] for some sides, knowing only the first `seen` sides of the season.

    Nothing is fitted: the running rates are added up again, and `weights` are `walk_forward`'s.
    """
    if not seen:
        raise NotEnoughData(f"This match is in the first round, and {TOO_EARLY}.")
    then = weights[weights.matches_seen == seen // 2].set_index("feature").weight
    if then.empty:
        raise UserError("The passing model is older than the matches. Run `football-dag build`.")
    history = History(season)
    for start, stop in pairwise([*(r.start for r in season.rounds if r.start < seen), seen]):
        earlier = slice(start, stop)
        history.learn(season.lineups[earlier], season.results[earlier])
    lineups = season.lineups[sides]
    design = history.design(lineups)
    predicted = np.zeros(lineups.is_pair.shape)
    predicted[lineups.is_pair] = design.predict(then[design.names].to_numpy())
    return predicted
