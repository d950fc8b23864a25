"""What a source module is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.raw import DeliveredFile

__all__ = ["AddOptions", "Bundle", "DeliveredFile", "Delivery", "LeagueSeason"]


@dataclass(frozen=True)
class Bundle:
    """Every file under an added path, with zips unpacked where they stood.

    `files` maps a file's place under `origin` to where it can be read. `scratch` is an empty
    folder that lasts until the files are stored.
    """

    origin: Path
    files: Mapping[PurePosixPath, Path]
    scratch: Path


@dataclass(frozen=True)
class AddOptions:
    """What the user said, for files that do not say it themselves."""

    source: str | None = None
    league: str | None = None
    season: str | None = None


@dataclass(frozen=True)
class Delivery:
    league_season: LeagueSeason
    files: list[DeliveredFile]
