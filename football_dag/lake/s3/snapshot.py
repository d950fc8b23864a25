"""The store as one DuckDB connection sees it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import duckdb
from fsspec import AbstractFileSystem
from fsspec.spec import AbstractBufferedFile

from football_dag.lake.s3.objects import store

_BLOCK_BYTES = 1024 * 1024


@contextmanager
def attached(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """Let DuckDB read the store. A fault of the store's is raised even if a step has caught it.

    Otherwise a passing outage could be taken for a broken file, and a match set aside for good.
    """
    snapshot = _Snapshot()
    connection.register_filesystem(snapshot)
    try:
        yield
    finally:
        if snapshot.faults:
            raise snapshot.faults[0]


class _Snapshot(AbstractFileSystem):
    """DuckDB asks about a file and opens it many times for one query, and the store is asked once.

    A small file is kept whole, and a large one is read in ranges. The store refuses a read once
    the object is replaced, so two versions never mix.
    """

    protocol = "s3"
    cachable = False

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[OSError] = []
        self._objects: dict[str, dict[str, Any]] = {}

    def glob(self, path: str, maxdepth: int | None = None, **options: Any) -> list[str]:
        """The lake always names its files, and allows no pattern's characters in them."""
        return [path]

    def info(self, path: str, **options: Any) -> dict[str, Any]:
        return {"name": path, "type": "file", "size": self._object(path)["ContentLength"]}

    def modified(self, path: str) -> datetime:
        return self._object(path)["LastModified"]

    def cat_file(self, path: str, start: int, end: int, **options: Any) -> bytes:
        known = self._object(path)
        end = min(end, known["ContentLength"])
        part = {"IfMatch": known["ETag"], "Range": f"bytes={start}-{end - 1}"}
        return self._fetch(path, end - start, **part)["Body"] if start < end else b""

    def _open(self, path: str, *arguments: Any, **options: Any) -> io.IOBase:
        if (whole := self._object(path)["Body"]) is not None:
            return io.BytesIO(whole)
        return AbstractBufferedFile(self, path, block_size=_BLOCK_BYTES, size=self.size(path))

    def _object(self, path: str) -> dict[str, Any]:
        path = self._strip_protocol(path)
        if path not in self._objects:
            self._objects.setdefault(path, self._fetch(path, _BLOCK_BYTES))
        return self._objects[path]

    def _fetch(self, path: str, most_bytes: int, **request: str) -> dict[str, Any]:
        try:
            return store().fetch(path, most_bytes, **request)
        except Exception as error:
            self.faults.append(OSError(f"s3://{path} cannot be read: {error}"))
            raise
