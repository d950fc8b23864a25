"""What a source module is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from football_dag.lake.ledger import Content, DeliveredFile, Fixture
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.summaries import Summaries

__all__ = [
    "AddOptions",
    "Bundle",
    "Content",
    "DeliveredFile",
    "DeliveredMatch",
    "Delivery",
    "Fixture",
    "LeagueSeason",
]


@dataclass(frozen=True)
class Bundle:
    """Every file under an added path, with zips unpacked where they stood.

    `files` maps a file's place under `origin` to where it can be read. `scratch` is an empty
    folder that lasts until the files are stored.
    """

    origin: Path
    files: Mapping[PurePosixPath, Path]
    scratch: Path
    problems: list[str] = field(default_factory=list)
    summaries: Summaries = field(default_factory=Summaries)

    def leave_out(self, problem: object) -> None:
        """Name a file that cannot be used, and why. Its neighbours are still added."""
        self.problems.append(str(problem))


@dataclass(frozen=True)
class AddOptions:
    """What the user said, for files that do not say it themselves."""

    source: str | None = None
    league: str | None = None
    season: str | None = None


@dataclass(frozen=True)
class DeliveredMatch:
    """One account of a match, from the file that messages call `place`.

    `parts` says which file holds each part of it: `listing` (sides, date and score), and such
    others as `events` or `shots`. A part that is left out keeps what the lake has.
    """

    fixture: Fixture
    place: str
    parts: Mapping[str, DeliveredFile]


@dataclass(frozen=True)
class Delivery:
    """`files` are of no one match, as a list of players is.

    With `is_incidental`, it revises a league-season that the lake has, and never starts one;
    `lacks` then says why, unless that is not worth a word.
    """

    league_season: LeagueSeason
    files: list[DeliveredFile] = field(default_factory=list)
    matches: list[DeliveredMatch] = field(default_factory=list)
    is_incidental: bool = False
    lacks: str = ""
