"""A cheap look at a bundle's files, for sources that are known by content and not by name."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from football_dag.sources.delivery import Bundle

OPENING_BYTES = 2**14


def openings(bundle: Bundle, suffix: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The first bytes of each file with this suffix."""
    for place, path in bundle.files.items():
        if place.suffix.lower() == suffix:
            with path.open("rb") as file:
                yield place, file.read(OPENING_BYTES)
