"""A cheap look at a bundle's files, for sources that are known by content and not by name."""

import gzip
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from football_dag.sources.delivery import Bundle
from football_dag.sources.unreadable import MALFORMED, Unreadable

OPENING_BYTES = 2**14


def openings(bundle: Bundle, *suffixes: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The first bytes of each file with one of these suffixes."""
    for place, path in bundle.files.items():
        if place.suffix.lower() in suffixes:
            with path.open("rb") as file:
                # Without its zero bytes, the UTF-16 that PowerShell writes looks like the rest.
                yield place, file.read(OPENING_BYTES).replace(b"\0", b"")


def content_of(path: Path, size: int = -1) -> bytes:
    """Packed or not. A broken gzip file has none, and its reader names it."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            return file.read(size)
    except MALFORMED:
        return b""


def holds_an_object(path: Path) -> bool:
    """Whether a JSON file opens as an object and not as a list."""
    return content_of(path, 64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def with_documents_unpacked(bundle: Bundle) -> Bundle:
    """Sources that go by content see through gzip. JSON lists are large, and are read packed."""
    files = dict(bundle.files)
    for place, path in bundle.files.items():
        name = place.name.lower()
        if name.endswith(".xml.gz") or (name.endswith(".json.gz") and holds_an_object(path)):
            del files[place]
            try:
                content = gzip.decompress(path.read_bytes())
                files.setdefault(place.with_suffix(""), spare_file(bundle, content))
            except MALFORMED as error:
                bundle.leave_out(Unreadable(place, error))
    return replace(bundle, files=files)


def spare_file(bundle: Bundle, content: bytes) -> Path:
    """A file that is made from a delivered one, and lasts until it is stored."""
    with tempfile.NamedTemporaryFile(dir=bundle.scratch, suffix=".json", delete=False) as file:
        file.write(content)
    return Path(file.name)
