"""How much of the ball a side will have: a Bayesian linear model of log passes per pair.

log rate = league + keeps[team] + allows[opponent] + venue + difference in log rank
"""

import numpy as np

from football_dag.models.passing.season import Lineups, of_opponent

MEMORY = 0.97
# A side that leads gives up some of the ball, so a win understates how much it can keep.
PER_GOAL_AHEAD = -0.03
# Prior variances, against that of one match. A team that keeps the ball allows the other less.
TEAM_PRIOR = np.array([[1.0, -0.4], [-0.4, 0.64]])
LEAGUE_VENUE_AND_RANK_PRIOR = np.array([1e4, 0.1, 0.3])


class Volume:
    def __init__(self, teams: int) -> None:
        self._teams = teams
        self._prior = np.zeros((2 * teams + 3, 2 * teams + 3))
        self._prior[:-3, :-3] = np.kron(np.linalg.inv(TEAM_PRIOR), np.eye(teams))
        self._prior[-3:, -3:] = np.diag(1 / LEAGUE_VENUE_AND_RANK_PRIOR)
        self._gram = np.zeros_like(self._prior)
        self._moments, self._effects = np.zeros((2, len(self._prior)))
        self._margins, self._matches = np.zeros((2, teams))

    @property
    def league(self) -> float:
        return self._effects[-3]

    def expected(self, lineups: Lineups) -> np.ndarray:
        return self._design(lineups) @ self._effects

    def allowed(self, lineups: Lineups) -> np.ndarray:
        """The opponent's part of `expected`: high against a side that does not press."""
        return self._effects[self._teams + of_opponent(lineups.team)]

    def superiority(self, lineups: Lineups) -> np.ndarray:
        """Goal difference per match less the opponent's, shrunk as if by five draws."""
        margin = (self._margins / (self._matches + 5))[lineups.team]
        return margin - of_opponent(margin)

    def learn(self, lineups: Lineups, log_rate: np.ndarray, goals: np.ndarray) -> None:
        design = self._design(lineups)
        margin = np.nan_to_num(goals - of_opponent(goals))
        when_level = log_rate - PER_GOAL_AHEAD * np.clip(margin, -3, 3)
        self._gram = MEMORY * self._gram + design.T @ design
        self._moments = MEMORY * self._moments + when_level @ design
        self._effects = np.linalg.solve(self._gram + self._prior, self._moments)
        self._margins[lineups.team] += margin
        self._matches[lineups.team] += 1

    def _design(self, lineups: Lineups) -> np.ndarray:
        team = np.eye(self._teams)[lineups.team]
        log_rank = np.log(np.maximum(lineups.rank, 1))
        outranks = np.nan_to_num(of_opponent(log_rank) - log_rank) / 2
        return np.column_stack(
            [team, of_opponent(team), np.ones(len(team)), lineups.venue, outranks]
        )
