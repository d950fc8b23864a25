"""A cheap look at a bundle's files, for sources that are known by content and not by name."""

import gzip
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from football_dag.sources.delivery import Bundle
from football_dag.sources.unreadable import MALFORMED

OPENING_BYTES = 2**14


def openings(bundle: Bundle, *suffixes: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The first bytes of each file with one of these suffixes."""
    for place, path in bundle.files.items():
        if place.suffix.lower() in suffixes:
            with path.open("rb") as file:
                # Without its zero bytes, the UTF-16 that PowerShell writes looks like the rest.
                yield place, file.read(OPENING_BYTES).replace(b"\0", b"")


def holds_an_object(path: Path) -> bool:
    """Whether a JSON file, packed or not, opens as an object and not as a list."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            return file.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    except MALFORMED:
        return False


def spare_file(bundle: Bundle, content: bytes) -> Path:
    """A file that is made from a delivered one, and lasts until it is stored."""
    with tempfile.NamedTemporaryFile(dir=bundle.scratch, suffix=".json", delete=False) as file:
        file.write(content)
    return Path(file.name)
