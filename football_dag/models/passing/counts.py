"""The count model: a Poisson regression that corrects a product of shrunk rates.

    passes = volume x time together x roles x passer x receiver x pair x exp(features . weights)

Everything on the right comes from earlier rounds and the names on the team sheet. The weights start
at zero and are updated after each round, so every forecast is out of sample.
"""

from dataclasses import dataclass

import numpy as np

from football_dag.models.passing import playing_time, roles
from football_dag.models.passing.habits import Habits
from football_dag.models.passing.season import POSITIONS, Lineups, Results, Season, both
from football_dag.models.passing.volume import Volume

FULL_MATCH_MINUTES = 95
# The precision of the prior on each weight.
RIDGE = 250.0
# The running rates grow more reliable as the season goes, so the weights must be free to follow.
MEMORY = 0.9
NEWTON_STEPS = 2


@dataclass(frozen=True)
class Design:
    """One column for each pair of `Lineups.is_pair`."""

    names: list[str]
    features: np.ndarray
    log_rate: np.ndarray

    def predict(self, weights: np.ndarray) -> np.ndarray:
        return np.exp(self.log_rate + weights @ self.features)


class History:
    """The running rates of a season, so far."""

    def __init__(self, season: Season) -> None:
        teams, members = season.lineups.squads
        self._time = playing_time.PlayingTime(teams, members)
        self._volume = Volume(teams)
        self._roles = roles.Roles(teams, members, np.bincount(season.lineups.team).max())
        self._habits = Habits(teams, members)

    def learn(self, lineups: Lineups, results: Results) -> None:
        together = playing_time.together(lineups, results)
        played = roles.observed(lineups, results)
        exposure = together.sum(axis=(1, 2)) * results.minutes / FULL_MATCH_MINUTES
        rate = (results.passes.sum(axis=(1, 2)) + 1) / (exposure + 1)
        self._time.learn(lineups, results)
        self._volume.learn(lineups, np.log(rate), results.goals)
        self._roles.learn(lineups, results, played)
        self._habits.learn(lineups, results.passes, together, played)

    def design(self, lineups: Lineups) -> Design:
        together = self._time.expected_together(lineups)
        role = self._roles.expected(lineups)
        ratios = self._habits.ratios(lineups, role)
        rate = ratios["roles"] * ratios["passer"] * ratios["receiver"] * ratios["pair"]
        # Only starters set the scale: who will come on is not known at kick-off.
        starters = together * lineups.is_starting_pair
        passer, receiver, eleven = (_mean(rate, starters, axes) for axes in (2, 1, (1, 2)))
        volume = self._volume.expected(lineups)[:, None, None]
        logged = ratios | {
            "time_together": together,
            "eleven": eleven,
            "passer_in_eleven": passer / eleven,
            "receiver_in_eleven": receiver / eleven,
        }
        features = {name: np.log(value) for name, value in logged.items()}
        features["rate_squared"] = np.log(rate) ** 2 / 3
        features |= self._context(lineups, volume) | _substitutes(lineups, role)
        is_pair = lineups.is_pair
        columns = [np.broadcast_to(value, is_pair.shape)[is_pair] for value in features.values()]
        log_rate = volume + np.log(together * rate / eleven)
        return Design(list(features), np.array(columns, float), log_rate[is_pair])

    def _context(self, lineups: Lineups, volume: np.ndarray) -> dict[str, np.ndarray]:
        """The kind of match changes who has the ball: unpressed, defenders keep it."""
        keeper, defender, forward = (
            (lineups.position == POSITIONS.index(name)) * 1.0 for name in ("GK", "DF", "FW")
        )
        dominance = volume - self._volume.league
        room = self._volume.allowed(lineups)[:, None, None]
        return {
            "intercept": np.ones(1),
            "from_keeper": keeper[:, :, None],
            "to_keeper": keeper[:, None],
            "superiority": self._volume.superiority(lineups)[:, None, None] / 3,
            "dominance": dominance,
            "dominance_with_keeper": dominance * _count(keeper),
            "dominance_with_defenders": dominance * _count(defender),
            "dominance_to_forward": dominance * forward[:, None],
            "room_with_keeper": room * _count(keeper),
            "room_between_defenders": room * both(defender),
        }


class Regression:
    """Poisson weights, updated a round at a time; the earlier rounds are kept as a normal prior."""

    def __init__(self, size: int) -> None:
        self.weights = np.zeros(size)
        self._precision = RIDGE * np.eye(size)

    def learn(self, design: Design, passes: np.ndarray) -> None:
        weights, features = self.weights, design.features
        self._precision = MEMORY * self._precision + (1 - MEMORY) * RIDGE * np.eye(len(weights))
        for _ in range(NEWTON_STEPS):
            expected = design.predict(weights)
            # A Newton step from far too low a forecast would overshoot without bound.
            curvature = (features * np.maximum(expected, passes / 4)) @ features.T
            slope = features @ (passes - expected) - self._precision @ (weights - self.weights)
            weights = weights + np.linalg.solve(self._precision + curvature, slope)
        self.weights, self._precision = weights, self._precision + curvature


def _substitutes(lineups: Lineups, role: np.ndarray) -> dict[str, np.ndarray]:
    substitute = 1.0 - lineups.is_starter
    return {
        "substitutes": _count(substitute),
        "both_substitutes": both(substitute),
        # A substitute seldom plays beside the starter in his own role: he replaces him.
        "likely_replacement": (_count(substitute) == 1) * np.sqrt(role @ role.mT),
    }


def _count(is_one: np.ndarray) -> np.ndarray:
    """How many of each pair are."""
    return is_one[:, :, None] + is_one[:, None]


def _mean(values: np.ndarray, weights: np.ndarray, axis: int | tuple[int, int]) -> np.ndarray:
    """A weighted mean of ratios, which is 1 where nothing has weight."""
    total = (values * weights).sum(axis=axis, keepdims=True)
    return (total + 1e-9) / (weights.sum(axis=axis, keepdims=True) + 1e-9)
