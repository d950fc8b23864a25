import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from football_dag.settings.section import Section

Chance = Annotated[float, Field(ge=0, le=1)]
Grid = tuple[tuple[Chance, ...], ...]


class XtSettings(Section):
    """Expected threat."""

    x_bins: int = Field(16, ge=4, le=32, description="Cells along the pitch.")
    y_bins: int = Field(12, ge=2, le=24, description="Cells across the pitch.")
    grid: Grid | None = Field(
        None,
        description="Your own surface, used in place of a fitted one: the path of a JSON file, "
        "from the lake's folder, that lists rows from left wing to right, each from own goal on.",
    )

    @field_validator("grid", mode="before")
    @classmethod
    def _read_grid(cls, value: Any, info: ValidationInfo) -> Any:
        """The setting holds the file's values, so that editing the file rebuilds the tables."""
        if not isinstance(value, str):
            return value
        file = Path(value).expanduser()
        if not file.is_absolute():
            file = (info.context or {}).get("lake", Path()) / value
        try:
            rows = json.loads(file.read_bytes())
        except (OSError, ValueError) as error:
            raise ValueError(f"{file} cannot be read as JSON: {error}") from error
        if not isinstance(rows, list):
            raise ValueError(f"{file} must hold a list of rows of numbers")
        return rows

    @field_validator("grid")
    @classmethod
    def _check_grid(cls, rows: Grid | None) -> Grid | None:
        if rows is None:
            return None
        if len(rows) < 2 or len({len(row) for row in rows}) > 1:
            raise ValueError("the grid needs two rows or more, all of one length")
        if len(rows[0]) < len(rows) or sum(row[-1] - row[0] for row in rows) <= 0:
            raise ValueError("each row of the grid must run the pitch's length, from own goal on")
        return rows
