"""Where the lake's data came from, so that a refresh can go back there."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from football_dag.lake import storage


@dataclass(frozen=True)
class Origin:
    """A followed folder or download.

    `kind` is `folder` (`location` is its path) or `download` (`location` is the source), and
    `options` are the keyword arguments to repeat. `state` tells whether a folder has changed.
    """

    kind: str
    location: str
    options: dict[str, Any] = field(default_factory=dict)
    state: str = field(default="", compare=False)


class Origins:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._file = root / "origins.json"

    def followed(self) -> list[Origin]:
        return [Origin(**origin) for origin in self._read()["followed"]]

    def removed(self) -> set[str]:
        """The keys of league-seasons that a refresh must not bring back."""
        return set(self._read()["removed"])

    def follow(self, origin: Origin) -> None:
        with storage.locked(self._root, "origins"):
            others = [each for each in self.followed() if each != origin]
            self._write([*others, origin], self.removed())

    def set_removed(self, keys: Iterable[str], is_removed: bool) -> None:
        with storage.locked(self._root, "origins"):
            removed = self.removed()
            changed = removed | set(keys) if is_removed else removed - set(keys)
            if changed != removed:
                self._write(self.followed(), changed)

    def _read(self) -> dict:
        content = storage.read(self._file)
        return {"followed": [], "removed": []} if content is None else json.loads(content)

    def _write(self, followed: list[Origin], removed: set[str]) -> None:
        content = {"followed": [asdict(each) for each in followed], "removed": sorted(removed)}
        storage.write_json(self._file, content)
