"""The linear model of Perez and Huang, with every feature taken from earlier matches only."""

from dataclasses import dataclass

import numpy as np

from football_dag.models.passing.centrality import betweenness
from football_dag.models.passing.running import RunningMean
from football_dag.models.passing.season import POSITIONS, Lineups, Results, of_opponent

# A team's own weights are pulled towards the shared ones as if by this many pairs.
TEAM_PULL = 100.0


class PaperHistory:
    """The running averages behind the paper's features."""

    def __init__(self, teams: int, members: int) -> None:
        self._pair_totals = np.zeros((teams, members, members))
        self._matches = np.zeros(teams)
        self._positions = RunningMean(teams, len(POSITIONS), len(POSITIONS))
        self._betweenness, self._completion = (RunningMean(teams, members) for _ in range(2))
        self._degree, self._points, self._attempted, self._completed = (
            RunningMean(teams) for _ in range(4)
        )
        self._wins = RunningMean(teams, teams)
        self._rank = np.full(teams, np.nan)

    def features(self, lineups: Lineups) -> dict[str, np.ndarray]:
        """Each broadcasts to [side, passer, receiver]. `pair_mean` is the paper's baseline."""
        team, position = lineups.team, lineups.position
        central, accurate = self._betweenness[lineups.players], self._completion[lineups.players]
        attempted, completed = self._attempted[team], self._completed[team]
        standing = np.where(np.isnan(lineups.rank), self._points[team], -lineups.rank)
        higher = {
            "higher_rank": standing,
            "higher_completion": completed / np.maximum(attempted, 1),
            "more_attempts": attempted,
            "more_failures": attempted - completed,
        }
        of_side = {name: value > of_opponent(value) for name, value in higher.items()} | {
            "mean_degree": self._degree[team],
            "beat_similar_team": self._beat_similar(team, of_opponent(standing)),
        }
        matches = np.maximum(self._matches[team], 1)[:, None, None]
        return {
            "pair_mean": self._pair_totals[lineups.pairs] / matches,
            "position_mean": self._positions[_position_pairs(lineups)],
            "same_position": position[:, :, None] == position[:, None, :],
            "passer_betweenness": central[:, :, None],
            "receiver_betweenness": central[:, None, :],
            "passer_completion": accurate[:, :, None],
            "receiver_completion": accurate[:, None, :],
        } | {name: value[:, None, None] for name, value in of_side.items()}

    def learn(self, lineups: Lineups, results: Results) -> None:
        team, passes, present = lineups.team, results.passes, lineups.member > 0
        made, tried = passes.sum(axis=2), np.nan_to_num(results.attempted)
        margin = results.goals - of_opponent(results.goals)
        self._pair_totals[lineups.pairs] += passes
        self._matches[team] += 1
        self._positions.add(_position_pairs(lineups), passes, lineups.is_pair)
        self._betweenness.add(lineups.players, betweenness(passes, present), present)
        self._completion.add(lineups.players, made / np.maximum(tried, 1), tried)
        self._degree.add(team, made.sum(axis=1) / np.maximum(present.sum(axis=1), 1))
        self._points.add(team, 3 * (margin > 0) + (margin == 0))
        self._attempted.add(team, tried.sum(axis=1))
        self._completed.add(team, made.sum(axis=1))
        self._wins.add((team, of_opponent(team)), margin > 0)
        self._rank[team] = lineups.rank

    def _beat_similar(self, team: np.ndarray, opponent_standing: np.ndarray) -> np.ndarray:
        """Whether a team beat the earlier opponent whose standing is nearest to this one's."""
        standing = np.where(np.isnan(self._rank), self._points[:], -self._rank)
        gaps = np.abs(standing - opponent_standing[:, None])
        similar = np.where(self._wins.weights[team] > 0, gaps, np.inf).argmin(axis=1)
        return self._wins[team, similar] > 0


@dataclass(frozen=True)
class Sample:
    """Pairs, with a column of `features` for each of the paper's features."""

    features: np.ndarray
    team: np.ndarray
    passes: np.ndarray


def predict(train: Sample, test: Sample) -> dict[str, np.ndarray]:
    """Least-squares forecasts with shared and with per-team weights.

    Each is [pair, variant]: a variant without each feature in turn, and last the whole model.
    """
    centre, scale = train.features.mean(axis=0), train.features.std(axis=0)
    scale[scale < 1e-9] = np.inf
    size = len(scale) + 1
    is_used = 1 - np.diag(np.arange(size) < size - 1)

    def terms(sample: Sample, is_chosen: np.ndarray) -> np.ndarray:
        """[term, pair]"""
        chosen = sample.features.T.compress(is_chosen, axis=1)
        return np.vstack([(chosen - centre[:, None]) / scale[:, None], np.ones(chosen.shape[1])])

    def solve(gram: np.ndarray, moments: np.ndarray, prior: np.ndarray, pull: float) -> np.ndarray:
        system = gram * is_used[:, :, None] * is_used[:, None, :] + pull * np.eye(size)
        return np.linalg.solve(system, (moments * is_used + pull * prior)[..., None])[..., 0]

    teams = max(train.team.max(initial=0), test.team.max(initial=0)) + 1
    grams, moments = np.zeros((teams, size, size)), np.zeros((teams, size))
    for team in range(teams):
        known = terms(train, is_past := train.team == team)
        grams[team], moments[team] = known @ known.T, known @ train.passes[is_past]
    weights = solve(grams.sum(axis=0), moments.sum(axis=0), np.zeros(size), pull=1.0)
    shared, per_team = np.empty((2, len(test.team), size))
    for team in range(teams):
        unknown = terms(test, is_coming := test.team == team).T
        own = solve(grams[team], moments[team], weights, TEAM_PULL)
        shared[is_coming], per_team[is_coming] = unknown @ weights.T, unknown @ own.T
    return {"shared": np.maximum(shared, 0), "per_team": np.maximum(per_team, 0)}


def _position_pairs(lineups: Lineups) -> tuple[np.ndarray, ...]:
    return lineups.team[:, None, None], lineups.position[:, :, None], lineups.position[:, None, :]
