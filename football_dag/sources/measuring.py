"""Telling whether two files say the same of a match, while reading as little as possible."""

import codecs
import gzip
import json
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import xxhash

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.sources.delivery import Content, DeliveredFile
from football_dag.sources.unreadable import MALFORMED

Contents = Mapping[tuple[str, str], Content]
_UNREADABLE = "unreadable "
_WHOLE_FILE = ("", "")


def digest_of_bytes(content: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(content)


def digest_of_value(value: object) -> str:
    return digest_of_bytes(json.dumps(value, sort_keys=True, default=str).encode())


def unpacked(path: Path) -> bytes:
    content = path.read_bytes()
    content = gzip.decompress(content) if path.suffix == ".gz" else content
    return content.removeprefix(codecs.BOM_UTF8)


def is_unreadable(content: Content | None) -> bool:
    return content is not None and content.digest.startswith(_UNREADABLE)


class Measurer:
    """Hashes every delivered file, and looks inside a file only when asked, and then once."""

    def __init__(self, files: Iterable[DeliveredFile]) -> None:
        paths = list(dict.fromkeys(file.path for file in files))
        self._modified = {path: path.stat().st_mtime_ns for path in paths}
        with ThreadPoolExecutor(4) as readers:
            self.digests = dict(zip(paths, readers.map(storage.digest_of, paths), strict=True))
        self._contents: dict[str, Contents | None] = {}

    def check_unchanged(self, path: Path) -> None:
        if path.stat().st_mtime_ns != self._modified[path]:
            raise UserError(f"{path} changed while it was copied. Add it again.")

    def contents(self, like: DeliveredFile, path: Path, digest: str) -> Contents | None:
        """What a file of the same kind as `like` holds. None if it cannot be read."""
        if digest not in self._contents:
            self._contents[digest] = None
            with suppress(*MALFORMED):
                self._contents[digest] = (like.contents or _whole_file)(path)
        return self._contents[digest]

    def content(
        self, like: DeliveredFile, path: Path, digest: str, match_id: str, part: str
    ) -> Content | None:
        """None if the file lacks that part of that match."""
        contents = self.contents(like, path, digest)
        if contents is None:
            return Content(_UNREADABLE + digest)
        return contents.get((match_id, part)) or contents.get(_WHOLE_FILE)


def _whole_file(path: Path) -> Contents:
    content = unpacked(path).strip()
    if content[:1] not in b"[{":
        return {_WHOLE_FILE: Content(digest_of_bytes(b"\n".join(content.splitlines())))}
    value = json.loads(content)
    rows = len(value) if isinstance(value, list) else None
    return {_WHOLE_FILE: Content(digest_of_value(value), rows)}
