"""A space in which players who play alike are near.

A player is the square roots of his rates per 90, which makes the noise in counts about even. Then
directions are weighed by how much more they differ between players than between one player's odd
and even matches: Fisher's discriminants, with each player a class.
"""

from dataclasses import dataclass

import numpy as np

DIRECTIONS = 32
# The noise's covariance is drawn towards its diagonal by this many players for each feature.
PRIOR_PLAYERS = 1.0
ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Space:
    centre: np.ndarray
    axes: np.ndarray  # [feature, direction]

    def place(self, rates: np.ndarray) -> np.ndarray:
        return (np.sqrt(rates) - self.centre) @ self.axes


def fit_space(odd: np.ndarray, even: np.ndarray) -> Space:
    """From the same players' rates in two sets of matches, as [player, feature]."""
    odd, even = np.sqrt(odd), np.sqrt(even)
    players, features = odd.shape
    noise = (odd - even).T @ (odd - even) / (2 * players)
    trust = players / (players + PRIOR_PLAYERS * features)
    floor = 0.01 * noise.diagonal().mean() + 1e-12
    noise = trust * noise + np.diag((1 - trust) * noise.diagonal() + floor)
    both = np.concatenate([odd, even])
    whitening = np.linalg.inv(np.linalg.cholesky(noise)).T
    spreads, axes = np.linalg.eigh(np.cov((both @ whitening).T))
    spreads, axes = spreads[::-1][:DIRECTIONS], axes[:, ::-1][:, :DIRECTIONS]
    reliability = 1 - 1 / spreads.clip(1)
    return Space(both.mean(axis=0), whitening @ axes * np.sqrt(reliability))


def nearest(these: np.ndarray, those: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each of `these`, its nearest rows of `those` in order, and their squared distances."""
    count, rows, distances = min(count, len(those)), [], []
    for block in np.split(these, range(ROWS_AT_ONCE, len(these), ROWS_AT_ONCE)):
        apart = (block**2).sum(axis=1)[:, None] + (those**2).sum(axis=1) - 2 * block @ those.T
        near = np.argpartition(apart, count - 1, axis=1)[:, :count]
        near = np.take_along_axis(near, np.take_along_axis(apart, near, 1).argsort(axis=1), 1)
        rows.append(near)
        distances.append(np.take_along_axis(apart, near, 1).clip(0))
    return np.concatenate(rows), np.concatenate(distances)


def in_role_units(places: np.ndarray, roles: np.ndarray, is_regular: np.ndarray) -> np.ndarray:
    """Scaled so that two regulars of one role are, on average, a squared distance of 1 apart."""
    groups = [places[is_regular & (roles == role)] for role in np.unique(roles[is_regular])]
    scatter = sum(((group - group.mean(axis=0)) ** 2).sum() for group in groups)
    return places / np.sqrt(2 * scatter / (is_regular.sum() - len(groups)))


def similarity(squared_distance: np.ndarray) -> np.ndarray:
    """In role units: 1 for the same style, and a half for a typical pair of one role."""
    return 0.5**squared_distance
