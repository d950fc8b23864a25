"""Who passes to whom, as ratios of passes seen to passes expected, each shrunk towards 1.

The league's roles come first. Teams, opponents, passers, receivers and pairs are measured
against those, so a winger who moves inside takes his own habits along and leaves the wing's behind.
"""

import numpy as np

from football_dag.models.passing.roles import ROLES
from football_dag.models.passing.season import Lineups, of_opponent

MEMORY = 0.96
# Each ratio starts as if this many passes had been expected and seen.
TEAM_PRIOR = 20.0
OPPONENT_PRIOR = 30.0
PLAYER_PRIOR = 40.0
PAIR_PRIOR = 6.0
# With this many matches behind him, a player's links are half his own and half his predecessors'.
NEWCOMER_MATCHES = 2.0


class Habits:
    def __init__(self, teams: int, members: int) -> None:
        # The first axis of each is: seen, expected.
        self._league = np.ones((2, ROLES, ROLES))
        self._team, self._opponent = np.zeros((2, 2, teams, ROLES, ROLES))
        self._pairs = np.zeros((2, teams, members, members))
        self._even = np.zeros((teams, members, members))
        self._roles = np.zeros((teams, members, ROLES))

    def ratios(self, lineups: Lineups, roles: np.ndarray) -> dict[str, np.ndarray]:
        """Each broadcasts to [side, passer, receiver]."""
        league, team, opponent = self._role_ratios(lineups)
        by_role, by_team_role = roles @ league @ roles.mT, roles @ (league * team) @ roles.mT
        seen, expected = self._pairs
        passer = _ratio(seen.sum(axis=2), expected.sum(axis=2), PLAYER_PRIOR)
        receiver = _ratio(
            seen.sum(axis=1), (expected * passer[..., None]).sum(axis=1), PLAYER_PRIOR
        )
        passer, receiver = passer[lineups.players][:, :, None], receiver[lineups.players][:, None]
        seen, expected = seen[lineups.pairs], expected[lineups.pairs] * passer * receiver
        pair = _ratio(seen, expected, PAIR_PRIOR)
        modelled = by_role * passer * receiver * pair
        return {
            "roles": by_role,
            "passer": passer,
            "receiver": receiver,
            "pair": pair,
            "return_pair": pair.mT,
            "team_style": by_team_role / by_role,
            "opponent_style": roles @ opponent @ roles.mT,
            "pair_in_any_role": _ratio(seen / modelled, self._even[lineups.pairs], 3.0),
            "inherited": self._inherited(lineups, roles),
            "familiarity": 1 + expected / (expected + PAIR_PRIOR),
        }

    def learn(
        self, lineups: Lineups, passes: np.ndarray, together: np.ndarray, roles: np.ndarray
    ) -> None:
        """Every expectation is scaled to the side's real total, which is `Volume`'s to explain."""
        even = _scaled(together, passes)
        seen, expected = roles.mT @ passes @ roles, roles.mT @ even @ roles
        self._league += seen.sum(axis=0), expected.sum(axis=0)
        league, team, _ = self._role_ratios(lineups)
        for totals in self._team, self._pairs, self._even[None], self._roles[None]:
            totals[:, lineups.team] *= MEMORY
        self._team[:, lineups.team] += seen, expected * league
        self._opponent[:, of_opponent(lineups.team)] += seen, expected * league * team
        by_role = _scaled(together * (roles @ league @ roles.mT), passes)
        self._pairs[0][lineups.pairs] += passes
        self._pairs[1][lineups.pairs] += by_role
        self._even[lineups.pairs] += even
        self._roles[lineups.players] += roles * together.max(axis=2, keepdims=True)

    def _inherited(self, lineups: Lineups, roles: np.ndarray) -> np.ndarray:
        """A newcomer takes over the links of the absent team-mates who usually play his role."""
        usual = self._roles[lineups.team]
        himself = np.eye(usual.shape[1])[lineups.member]
        is_absent = 1 - lineups.is_starter[:, None] @ himself
        predecessors = roles @ usual.mT * is_absent * (1 - himself)
        predecessors /= predecessors.sum(axis=2, keepdims=True) + 0.2
        experience = self._roles[lineups.players].sum(axis=2, keepdims=True)
        blend = predecessors * NEWCOMER_MATCHES / (experience + NEWCOMER_MATCHES)
        blend += himself * (1 - blend.sum(axis=2, keepdims=True))
        seen, expected = self._pairs[:, lineups.team]
        links = np.log(_ratio(seen, expected, PAIR_PRIOR))
        return np.exp(blend @ links @ blend.mT - himself @ links @ himself.mT)

    def _role_ratios(self, lineups: Lineups) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        team, opponent = self._team[:, lineups.team], self._opponent[:, of_opponent(lineups.team)]
        return (
            self._league[0] / self._league[1],
            _ratio(team[0], team[1], TEAM_PRIOR),
            _ratio(opponent[0], opponent[1], OPPONENT_PRIOR),
        )


def _ratio(seen: np.ndarray, expected: np.ndarray, prior: float) -> np.ndarray:
    return (seen + prior) / (expected + prior)


def _scaled(weights: np.ndarray, passes: np.ndarray) -> np.ndarray:
    total = np.maximum(weights.sum(axis=(1, 2), keepdims=True), 1e-9)
    return weights * (passes.sum(axis=(1, 2), keepdims=True) / total)
