"""The hexagonal cells in front of goal, and the penalty that fuses neighbours."""

import numpy as np

SPACING = 4.0
# Further out, shots are few and alike, and belong to the nearest cell of the rim.
REACH = 28.0


def _centres() -> np.ndarray:
    """Metres out from the goal line and across from its middle."""
    row, column = np.mgrid[0:10, -8:9].reshape(2, -1)
    centres = SPACING * np.column_stack([0.5 + row * np.sqrt(3) / 2, column + row % 2 / 2])
    return centres[np.hypot(*centres.T) <= REACH]


CENTRES = _centres()


def nearest_cell(depth: np.ndarray, offset: np.ndarray) -> np.ndarray:
    closeness = np.column_stack([depth, offset]) @ CENTRES.T
    closeness -= (CENTRES**2).sum(axis=1) / 2
    return closeness.argmax(axis=1)


def _fusion_penalty() -> np.ndarray:
    """The matrix P for which b'Pb is the sum of squared differences between adjacent cells."""
    gaps = np.linalg.norm(CENTRES[:, None] - CENTRES, axis=2)
    adjacent = np.isclose(gaps, SPACING).astype(float)
    return np.diag(adjacent.sum(axis=1)) - adjacent


FUSION = _fusion_penalty()
