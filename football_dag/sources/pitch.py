"""From a provider's 100 by 100 grid to metres.

Plain scaling misplaces the box and the penalty spot, so kloppy's landmarks are used.
"""

from functools import cache
from typing import Literal

import numpy as np
from kloppy.domain import OptaPitchDimensions, Point, WyscoutPitchDimensions
from numpy.typing import ArrayLike, NDArray

from football_dag.sources.tables.columns import PITCH_LENGTH, PITCH_WIDTH

Grid = Literal["opta", "wyscout"]
TICKS = np.linspace(0, 100, 1001)


def to_metres(x: ArrayLike, y: ArrayLike, grid: Grid) -> tuple[NDArray, NDArray]:
    """Positions with the right wing at y = 0. Those past a line are put on it; NaN stays NaN."""
    along, across = _metres_at_ticks(grid)
    return (
        np.interp(np.asarray(x, dtype=float), TICKS, along).round(3),
        np.interp(np.asarray(y, dtype=float), TICKS, across).round(3),
    )


@cache
def _metres_at_ticks(grid: Grid) -> tuple[list[float], list[float]]:
    pitch = OptaPitchDimensions() if grid == "opta" else WyscoutPitchDimensions()
    points = [pitch.to_metric_base(Point(t, t), PITCH_LENGTH, PITCH_WIDTH) for t in TICKS]
    across = [point.y for point in points]
    # Wyscout's y runs from the left wing.
    return [point.x for point in points], across if grid == "opta" else across[::-1]
