"""What `add` has learnt by parsing a folder's files, so that it parses each only once."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from football_dag.lake import storage

SUMMARIES = "summaries"  # the folder in the lake


@dataclass
class Summaries:
    """One folder's, by the digest of each file. They hold for one version of the code."""

    file: Path | None = None
    code_version: Callable[[], str] = str
    _used: dict[str, Any] = field(default_factory=dict)

    def of(self, path: Path, summarise: Callable[[Path], Any]) -> Any:
        """`summarise` depends on nothing but the file's bytes, and gives what JSON can hold."""
        digest = storage.digest_of(path)
        self._used[digest] = self._known[digest] if digest in self._known else summarise(path)
        return self._used[digest]

    def save(self) -> None:
        if self.file and self._used and self._used != self._known:
            with suppress(OSError):  # without them, the next `add` is only slower
                storage.write_text(self.file, json.dumps({self.code_version(): self._used}))

    @cached_property
    def _known(self) -> dict[str, Any]:
        text = storage.read(self.file) if self.file else None
        try:
            return dict(json.loads(text or b"")[self.code_version()])
        except (ValueError, LookupError, TypeError, RecursionError):
            return {}
