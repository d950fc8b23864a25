"""How long two players will share the pitch, from when each usually comes and goes."""

import numpy as np

from football_dag.models.passing.season import POSITIONS, Lineups, Results

PHASES = np.linspace(0, 1, 9)
MEMORY = 0.95
# A player's habits are mixed with this many matches of his position's.
PRIOR_MATCHES = 3.0
# Before anything is known: the share of a match that a substitute and a starter play.
FIRST_GUESS = np.array([[0.25], [0.9]])


class PlayingTime:
    """The chance that a player is on in each phase of a match, as a substitute and as a starter."""

    def __init__(self, teams: int, members: int) -> None:
        self._on = np.zeros((teams, members, 2, len(PHASES) - 1))
        self._matches = np.zeros((teams, members, 2, 1))
        self._position_on = np.tile(FIRST_GUESS, (len(POSITIONS), 1, len(PHASES) - 1))
        self._position_matches = np.ones((len(POSITIONS), 2, 1))

    def expected_together(self, lineups: Lineups) -> np.ndarray:
        """[side, passer, receiver], as a share of the match."""
        starts = lineups.is_starter.astype(int)
        usual = (self._position_on / self._position_matches)[lineups.position, starts]
        own = (*lineups.players, starts)
        on = (self._on[own] + PRIOR_MATCHES * usual) / (self._matches[own] + PRIOR_MATCHES)
        return on @ on.mT / on.shape[2]

    def learn(self, lineups: Lineups, results: Results) -> None:
        came, went = results.spell[..., :1], results.spell[..., 1:]
        on = np.diff(np.clip(PHASES, came, went)) / np.diff(PHASES)
        starts, present = lineups.is_starter.astype(int), lineups.member[..., None] > 0
        for totals, new in (self._on, on), (self._matches, present):
            totals[lineups.team] *= MEMORY
            totals[(*lineups.players, starts)] += new
        np.add.at(self._position_on, (lineups.position, starts), on)
        np.add.at(self._position_matches, (lineups.position, starts), present)


def together(lineups: Lineups, results: Results) -> np.ndarray:
    """The share of the match that each pair really had."""
    came, went = results.spell[..., 0], results.spell[..., 1]
    overlap = np.minimum(went[:, :, None], went[:, None]) - np.maximum(
        came[:, :, None], came[:, None]
    )
    return np.maximum(overlap, 0) * lineups.is_pair
