"""A grid of threat values, read at any point of the pitch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from football_dag import pitch
from football_dag.models.xt.play import OpenPlay, open_play

# Arithmetic on blocks of this many actions stays in the processor's cache, and is twice as fast.
BLOCK = 12_000


@dataclass(frozen=True)
class Surface:
    """Threat at cell centres: `values[x_bin, y_bin]`, attacking towards the last `x_bin`."""

    values: np.ndarray

    @classmethod
    def from_frame(cls, grid: pd.DataFrame) -> "Surface":
        """From the rows of one `xt_grid`."""
        return cls(grid.pivot(index="x_bin", columns="y_bin", values="xt").to_numpy())

    @classmethod
    def from_rows(cls, rows: ArrayLike) -> "Surface":
        """From a grid as it is drawn: attacking to the right, with the left wing on top."""
        return cls(np.asarray(rows, float)[::-1].T.copy())

    def at(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Interpolate between cell centres; beyond the outermost ones the surface is flat."""
        length, width = self.values.shape
        along = np.clip(x * (length / pitch.LENGTH) - 0.5, 0, length - 1)
        across = np.clip(y * (width / pitch.WIDTH) - 0.5, 0, width - 1)
        x_bin, y_bin = np.floor(along), np.floor(across)
        along -= x_bin
        across -= y_bin
        cell = (x_bin * width + y_bin).astype(np.intp)
        level, slope_x, slope_y, twist = (plane.take(cell, mode="clip") for plane in self._planes)
        twist *= across
        twist += slope_x
        twist *= along
        return level + slope_y * across + twist

    @cached_property
    def _planes(self) -> tuple[np.ndarray, ...]:
        """From each cell centre to the next ones: level + slope_x u + slope_y v + twist u v."""
        level = self.values
        slope_x = np.diff(level, axis=0, append=level[-1:])
        slope_y = np.diff(level, axis=1, append=level[:, -1:])
        return level, slope_x, slope_y, np.diff(slope_x, axis=1, append=slope_x[:, -1:])

    def rate(self, actions: pd.DataFrame | OpenPlay) -> np.ndarray:
        """Per action: threat at its end less threat at its start; NaN unless a completed move."""
        play = open_play(actions)
        gains = np.full(len(play.match), np.nan)
        for first in range(0, len(gains), BLOCK):
            rows = first + np.flatnonzero(play.is_completed[first : first + BLOCK])
            before = self.at(play.start_x.take(rows), play.start_y.take(rows))
            gains[rows] = self.at(play.end_x.take(rows), play.end_y.take(rows)) - before
        return gains

    def to_frame(self) -> pd.DataFrame:
        """One row per cell, with its centre in metres."""
        x_bin, y_bin = np.indices(self.values.shape).reshape(2, -1)
        x, y = cell_centres(self.values.shape)
        return pd.DataFrame(
            {"x_bin": x_bin, "y_bin": y_bin, "x": x, "y": y, "xt": self.values.ravel()}
        )


def cell_centres(shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    x_bin, y_bin = np.indices(shape).reshape(2, -1)
    return (x_bin + 0.5) * pitch.LENGTH / shape[0], (y_bin + 0.5) * pitch.WIDTH / shape[1]


def cell_of(x: np.ndarray, y: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """The cell of each point, numbered as `values.ravel()`."""
    length, width = shape
    x_bin = np.clip(x * (length / pitch.LENGTH), 0, length - 1).astype(np.int32)
    y_bin = np.clip(y * (width / pitch.WIDTH), 0, width - 1).astype(np.int32)
    return x_bin * width + y_bin
