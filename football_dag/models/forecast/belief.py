"""What is believed of every team at one moment: a Kalman filter for counts.

At each end of the pitch a team has two terms: its *play*, which shows in every shot and pass, and
its *conversion*, which is how far goals run ahead of that play. A side's expected goals are
`exp(goal level + venue * home + its attack's two terms - those of the opponent's defence)`, where
`venue` is 1 at home, -1 away and 0 on neutral ground. Every term wanders as time passes.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

# The league's terms come first, then each team's four, by [play or conversion, attack or defence].
GOAL_LEVEL, PLAY_LEVEL, HOME, TEAMS = range(4)
# How alike the two ends of a team are, in play and in conversion.
ENDS_CORRELATION = np.array([0.78, 0.5])
# Standard deviations of a year's wandering.
LEAGUE_DRIFT, TEAM_DRIFT = 0.04, (0.09, 0.05)


@dataclass(frozen=True)
class Belief:
    """A normal distribution of all the terms."""

    mean: np.ndarray
    covariance: np.ndarray

    @property
    def teams(self) -> np.ndarray:
        """The means by [team, play or conversion, attack or defence]."""
        return self.mean[TEAMS:].reshape(-1, 2, 2)

    def learn(
        self, design: np.ndarray, offset: np.ndarray, counts: np.ndarray, dispersion: np.ndarray
    ) -> "Belief":
        """After counts of mean `exp(design @ terms + offset)` and variance `dispersion * mean`."""
        expected = np.exp(design @ self.mean + offset)
        shared = design @ self.covariance
        doubt = shared @ design.T
        # Linearised at the forecast, a rout would overshoot. A gamma prior says where it will land.
        own = doubt.diagonal()
        ratio = (dispersion + own * counts) / (dispersion + own * expected)
        landing = expected * ratio
        gain = shared.T @ np.linalg.inv(doubt + np.diag(dispersion / landing))
        surprise = np.log(ratio) + counts / landing - 1
        return Belief(self.mean + gain @ surprise, self.covariance - gain @ shared)


@dataclass(frozen=True)
class Terms:
    """The layout of the terms of a league of so many teams."""

    teams: int

    def covariance(self, league_sds: np.ndarray, team_sds: np.ndarray) -> np.ndarray:
        """From standard deviations by [league's term] and by [team, play or conversion]."""
        covariance = np.diag(np.r_[league_sds, team_sds.repeat(2)] ** 2)
        attack = np.arange(TEAMS, len(covariance), 2)
        alike = (ENDS_CORRELATION * team_sds**2).ravel()
        covariance[attack, attack + 1] = covariance[attack + 1, attack] = alike
        return covariance

    @cached_property
    def yearly_drift(self) -> np.ndarray:
        return self.covariance(np.full(TEAMS, LEAGUE_DRIFT), np.tile(TEAM_DRIFT, (self.teams, 1)))

    def edge(self, sides: np.ndarray, is_neutral: np.ndarray) -> np.ndarray:
        """[match, side, term]: venue and play, from the teams' numbers by [match, side]."""
        design = np.zeros((*sides.shape, TEAMS + 4 * self.teams))
        match, side = np.indices(sides.shape)
        design[..., HOME] = np.outer(~is_neutral, [1, -1])
        design[match, side, TEAMS + 4 * sides] = 1
        design[match, side, TEAMS + 4 * sides[:, ::-1] + 1] = -1
        return design

    def goals(self, sides: np.ndarray, is_neutral: np.ndarray) -> np.ndarray:
        """Likewise, all that makes the logarithm of a side's expected goals."""
        design = self.edge(sides, is_neutral)
        design[..., TEAMS + 2 :] += design[..., TEAMS:-2].copy()
        design[..., GOAL_LEVEL] = 1
        return design
