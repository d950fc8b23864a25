"""A grid of threat values, read at any point of the pitch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from football_dag import pitch
from football_dag.models.xt.play import OpenPlay, open_play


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

    def at(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Interpolate between cell centres; beyond the outermost ones the surface is flat."""
        from football_dag.models.xt.loops import heights

        places = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
        return heights(self._padded, *map(np.ravel, places)).reshape(places[0].shape)

    def rate(self, actions: pd.DataFrame | OpenPlay) -> np.ndarray:
        """Per action: threat at its end less threat at its start; NaN unless a completed move."""
        from football_dag.models.xt.loops import rises

        play = open_play(actions)
        places = play.start_x, play.start_y, play.end_x, play.end_y
        return rises(self._padded, play.is_completed, *places)

    @cached_property
    def _padded(self) -> np.ndarray:
        return np.ascontiguousarray(np.pad(self.values, (0, 1)), float)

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
