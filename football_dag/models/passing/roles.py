"""Who will play where. A team sheet names eleven players, not which of them is the left back.

A player's role is a distribution over places on the pitch or, where the source has no locations,
just his position.
"""

import numpy as np

from football_dag.models.passing.season import POSITIONS, Lineups, Results

# Metres ahead of the team's centre, to the left of the middle, and from the middle either way.
_CENTRAL = [(-17, 0, 6), (-5, 0, 12), (4, 0, 15), (13, 0, 21)]
_LEFT = [(-15, 14, 15), (-2, 26, 26), (-3, 9, 14), (4, 14, 18), (12, 21, 23), (16, 7, 14)]
PLACES = np.array([*_CENTRAL, *_LEFT, *((x, -y, width) for x, y, width in _LEFT)])
ROLES = len(POSITIONS) + len(PLACES)
PLACE_RADIUS = 4.0
TEAM_DEPTH = 12.0

MEMORY = 0.86
# An earlier match counts this much more for each of today's starters who started it.
LIKENESS = 1.5
PRIOR_MATCHES = 0.04
BALANCING_STEPS = 12


class Roles:
    def __init__(self, teams: int, members: int, matches: int) -> None:
        self._played = np.zeros((teams, members, matches, ROLES))
        self._started = np.zeros((teams, members, matches))
        self._experience = np.zeros((teams, members, 1))
        self._shapes = np.zeros((teams, matches, ROLES))
        self._matches = np.zeros(teams, int)
        self._by_position = 1e-3 * np.eye(len(POSITIONS), ROLES)

    def expected(self, lineups: Lineups) -> np.ndarray:
        """[side, player, role]: each player's habit, adjusted until the eleven fill the shape."""
        starts = lineups.is_starter[..., None]
        so_far = self._matches.max()
        age = self._matches[lineups.team, None] - np.arange(so_far)
        in_common = (self._started[:, :, :so_far][lineups.players] * starts).sum(axis=1)
        relevance = _shares((age > 0) * MEMORY ** np.abs(age) * LIKENESS**in_common)[:, None]
        played = self._played[:, :, :so_far][lineups.players]
        experience = np.minimum(self._experience[lineups.players], 4)
        habit = _shares((relevance[:, None] @ played)[:, :, 0]) * experience
        roles = _shares(habit + PRIOR_MATCHES * _shares(self._by_position)[lineups.position])
        shape = relevance @ self._shapes[lineups.team, :so_far]
        for _ in range(BALANCING_STEPS):
            shortage = (shape + 0.1) / (starts.mT @ roles + 0.1)
            roles = _shares(np.where(starts, roles * shortage, roles))
        return roles

    def learn(self, lineups: Lineups, results: Results, roles: np.ndarray) -> None:
        played = roles * np.diff(results.spell)
        match = self._matches[lineups.team]
        self._played[(*lineups.players, match[:, None])] = played
        self._started[(*lineups.players, match[:, None])] = lineups.is_starter
        self._experience[lineups.players] += np.diff(results.spell)
        self._shapes[lineups.team, match] = played.sum(axis=1)
        self._matches[lineups.team] += 1
        np.add.at(self._by_position, lineups.position, played)


def observed(lineups: Lineups, results: Results) -> np.ndarray:
    """[side, player, role], from where each had the ball, with all teams stretched to one depth."""
    is_placed = np.isfinite(results.spot).all(axis=2) & (lineups.position != POSITIONS.index("GK"))
    weight = _shares(np.diff(results.spell)[..., 0] * is_placed)
    x, y, width = np.moveaxis(np.nan_to_num(results.spot), 2, 0)
    x = x - (weight * x).sum(axis=1, keepdims=True)
    depth = np.maximum(np.sqrt((weight * x**2).sum(axis=1, keepdims=True)), 1)
    spots = np.stack([x * TEAM_DEPTH / depth, y - 34, width], axis=2)
    # The squared distance, less a part that is the same for every place.
    misfit = ((PLACES**2).sum(axis=1) - 2 * spots @ PLACES.T) / (2 * PLACE_RADIUS**2)
    places = _shares(np.exp(misfit.min(axis=2, keepdims=True) - misfit))
    positions = np.eye(len(POSITIONS))[lineups.position]
    return np.dstack([positions * ~is_placed[..., None], places * is_placed[..., None]])


def _shares(amounts: np.ndarray) -> np.ndarray:
    return amounts / np.maximum(np.einsum("...i->...", amounts), 1e-30)[..., None]
