"""The count model, the paper's linear models and the baselines, on the later matches."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.passing import linear
from football_dag.models.passing.forecasts import WalkForward
from football_dag.models.passing.running import RunningMean
from football_dag.models.passing.season import Season, of_opponent
from football_dag.models.scoring import Score, paired_score, score_frame

ALL_PAIRS = "walk-forward, all pairs"
STARTERS = "walk-forward, pairs of starters"
PAPER = "paper's: history frozen, pairs with a pass"
MEAN, SHRUNK = "pair's running mean", "shrunk mean, adjusted for the opponent"
# Matches of the team's mean in a pair's, and of the league's in an opponent's.
PRIOR_MATCHES = 2


@dataclass(frozen=True)
class Evaluation:
    scores: pd.DataFrame
    feature_worth: pd.DataFrame


def evaluate(season: Season, walk: WalkForward, seed: int = 0) -> Evaluation:
    if walk.held_out is None:
        raise NotEnoughData("scores need two rounds to learn from and two later matches")
    cut, end = walk.held_out.start, walk.held_out.stop
    lineups, passes = season.lineups, season.results.passes
    names, running, frozen = _paper_features(season, walk.held_out)
    side = np.arange(len(passes))[:, None, None]
    train = lineups.is_pair & (side >= season.rounds[1].start) & (side < cut)
    test = lineups.is_pair & (side >= cut)
    paper_test = test & (side < end) & (passes > 0)

    def sample(features: np.ndarray, rows: np.ndarray) -> linear.Sample:
        chosen = features.reshape(len(features), -1).compress(rows.ravel(), axis=1)
        return linear.Sample(chosen.T, lineups.team.repeat(rows.sum(axis=(1, 2))), passes[rows])

    on_all = linear.predict(sample(running, train), sample(running, test))
    on_paper = linear.predict(sample(running, train & (passes > 0)), sample(frozen, paper_test))
    counts = _given_a_pass(walk.frozen, season, walk, train)
    protocols = [
        (ALL_PAIRS, test, walk.predicted, walk.baseline, on_all),
        (STARTERS, test & lineups.is_starting_pair, walk.predicted, walk.baseline,
         {kind: each[lineups.is_starting_pair[test]] for kind, each in on_all.items()}),
        (PAPER, paper_test, counts, frozen[names.index("pair_mean")], on_paper),
    ]  # fmt: skip
    shrunk = _shrunk_means(season)
    scores: list[Score] = []
    worth = []
    for protocol, rows, count, mean, linears in protocols:
        errors = {kind: (each - passes[rows][:, None]) ** 2 for kind, each in linears.items()}
        losses = {f"passing_linear_{kind}": each[:, -1] for kind, each in errors.items()}
        losses["passing"] = (count - passes)[rows] ** 2
        losses[MEAN] = (mean - passes)[rows] ** 2
        if protocol != PAPER:
            losses[SHRUNK] = (shrunk - passes)[rows] ** 2
        if rows.any():
            scores += _scores(protocol, losses, np.nonzero(rows)[0] // 2, seed)
            worth += [_worth(protocol, kind, names, each) for kind, each in errors.items()]
    return Evaluation(score_frame(scores), pd.concat(worth, ignore_index=True))


def _paper_features(season: Season, held_out: slice) -> tuple[list[str], np.ndarray, np.ndarray]:
    """[feature, side, passer, receiver], as they stood before each round and before `held_out`."""
    history = linear.PaperHistory(*season.lineups.squads)
    names = list(history.features(season.lineups[:2]))
    running, frozen = np.zeros((2, len(names), *season.results.passes.shape))

    def fill(features: np.ndarray, sides: slice) -> None:
        for column, values in enumerate(history.features(season.lineups[sides]).values()):
            features[column, sides] = values

    for sides in season.rounds:
        fill(running, sides)
        if sides.start == held_out.start:
            fill(frozen, held_out)
        history.learn(season.lineups[sides], season.results[sides])
    return names, running, frozen


def _shrunk_means(season: Season) -> np.ndarray:
    """The strongest simple forecast: a pair's mean, steadied, times what the opponent allows."""
    teams, members = season.lineups.squads
    pairs, sides = RunningMean(2, teams, members, members), RunningMean(2, teams)
    allowed, usual = np.ones((2, teams))
    predicted = np.zeros(season.results.passes.shape)
    for each in season.rounds:
        lineups, passes = season.lineups[each], season.results.passes[each]
        cells = np.broadcast_arrays(lineups.is_starting_pair.astype(int), *lineups.pairs)
        pair, side, opponent = tuple(cells), tuple(cells[:2]), of_opponent(lineups.team)
        mean = (pairs.totals[pair] + PRIOR_MATCHES * sides[side]) / (
            pairs.weights[pair] + PRIOR_MATCHES
        )
        predicted[each] = mean * (allowed / usual)[opponent, None, None]
        if each.start:
            made, expected = ((n * lineups.is_pair).sum(axis=(1, 2)) for n in (passes, mean))
            allowed[opponent] += made / np.maximum(expected, 1) / PRIOR_MATCHES
            usual[opponent] += 1 / PRIOR_MATCHES
        pairs.add(pair, passes, lineups.is_pair)
        sides.add(side, passes, lineups.is_pair)
    return predicted


def _given_a_pass(
    expected: np.ndarray, season: Season, walk: WalkForward, train: np.ndarray
) -> np.ndarray:
    """The mean of a negative binomial count that is known not to be zero.

    The paper scores only such pairs, and trains on them. The dispersion is that of the earlier
    forecasts' errors; it is far larger for substitutes.
    """
    dispersion = np.zeros(expected.shape)
    for kind in season.lineups.is_starting_pair, ~season.lineups.is_starting_pair:
        mean, passes = walk.predicted[train & kind], season.results.passes[train & kind]
        excess = ((passes - mean) ** 2 - mean).sum() / ((mean**2).sum() or 1)
        dispersion[kind] = max(excess, 1e-3)
    return expected / np.maximum(1 - (1 + dispersion * expected) ** (-1 / dispersion), 1e-12)


def _scores(
    protocol: str, losses: dict[str, np.ndarray], matches: np.ndarray, seed: int
) -> list[Score]:
    contests = [(model, MEAN) for model in losses if model not in (MEAN, SHRUNK)]
    contests += [("passing", each) for each in ("passing_linear_shared", SHRUNK) if each in losses]
    return [
        paired_score(
            model,
            protocol,
            "mse",
            baseline,
            losses=losses[model],
            baseline_losses=losses[baseline],
            groups=matches,
            seed=seed,
        )
        for model, baseline in contests
    ]


def _worth(protocol: str, kind: str, names: list[str], errors: np.ndarray) -> pd.DataFrame:
    *without, whole = errors.mean(axis=0)
    table = pd.DataFrame({"feature": names, "mse_increase": np.array(without) - whole})
    return table.assign(protocol=protocol, weights=kind, mse=whole)
