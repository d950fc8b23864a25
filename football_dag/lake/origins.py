"""Where the lake's data came from, so that a refresh can go back there."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from football_dag.lake import storage
from football_dag.lake.raw import Damage, warn_once


@dataclass(frozen=True)
class Origin:
    """A followed folder or download.

    `kind` is `folder` (`location` is its path) or `download` (`location` is the source), and
    `options` are the keyword arguments to repeat. `state` tells whether a folder has changed,
    and `problems` are what was wrong with it in that state.
    """

    kind: str
    location: str
    options: dict[str, Any] = field(default_factory=dict)
    state: str = field(default="", compare=False)
    problems: list[str] = field(default_factory=list, compare=False)

    def __post_init__(self) -> None:
        is_typed = isinstance(self.location, str) and isinstance(self.options, dict)
        if self.kind not in ("folder", "download") or not is_typed:
            raise ValueError(self)
        self.options.pop("base_url", None)  # format 1 saved it, though it is for one command


@dataclass
class _Record:
    followed: list[Origin] = field(default_factory=list)
    removed: set[str] = field(default_factory=set)


class Origins:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._file = root / "origins.json"
        self._spare = root / "ledgers" / "origins.json"

    def followed(self) -> list[Origin]:
        return self._read().followed

    def removed(self) -> set[str]:
        """The keys of league-seasons that a refresh must not bring back."""
        return self._read().removed

    def follow(self, origin: Origin) -> None:
        record = _parse(self._file) or _Record()
        if any(asdict(each) == asdict(origin) for each in record.followed):
            return
        for damage in self.damage() if not _parse(self._spare) else ():
            warn_once(damage.message)  # the last chance, as the file is now written afresh
        with self._changing() as record:
            record.followed = [*(each for each in record.followed if each != origin), origin]

    def forget(self, location: str) -> None:
        with self._changing() as record:
            record.followed = [each for each in record.followed if each.location != location]

    def set_removed(self, keys: Iterable[str], is_removed: bool) -> None:
        keys = set(keys)
        if is_removed or keys & self.removed():
            with self._changing() as record:
                record.removed = record.removed | keys if is_removed else record.removed - keys

    def mend(self) -> None:
        if self.damage() and _parse(self._spare):
            with self._changing():
                pass

    def damage(self) -> list[Damage]:
        if _parse(self._file):
            return []
        if _parse(self._spare):
            cure = "its spare copy is read instead. `football-dag refresh` writes it again"
        elif self._file.exists():
            cure = "nothing is followed. Add or fetch again each origin that should be"
        else:
            return []
        fault = "damaged" if self._file.exists() else "missing"
        return [Damage(self._file, None, f"{self._file} is {fault}, so {cure}.")]

    def _read(self) -> _Record:
        return _parse(self._file) or _parse(self._spare) or _Record()

    @contextmanager
    def _changing(self) -> Iterator[_Record]:
        with storage.locked(self._root, "origins"):
            record = self._read()
            yield record
            content = asdict(record) | {"removed": sorted(record.removed)}
            for file in (self._spare, self._file):
                storage.write_json(file, content)


def _parse(file: Path) -> _Record | None:
    try:
        content = json.loads(storage.read(file) or b"")
        return _Record([Origin(**each) for each in content["followed"]], set(content["removed"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
