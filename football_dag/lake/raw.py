"""The raw store: delivered files, unchanged, with a ledger and a manifest for each league-season.

The manifest is made from the ledger, and either stands in for the other if it is damaged.
"""

import logging
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.ledger import Ledger, StoredFile
from football_dag.lake.manifest import Manifest, manifest_text, parse_manifest
from football_dag.lake.partitions import LeagueSeason, slugify

# Every stored file is dated 1 January 2000, so that any write to it shows without reading it.
_SEAL = 946_684_800
_ADD_AGAIN = "Add its files again, or run `football-dag refresh` if they are followed."


@dataclass(frozen=True)
class RawFile:
    """A stored file. A higher `delivery` is later."""

    role: str
    name: str
    delivery: int
    digest: str
    location: Path
    parts: Mapping[str, Set[str]] | None = field(default=None, compare=False)
    known: Set[str] = field(default=frozenset(), compare=False, repr=False)

    @property
    def path(self) -> str:
        return str(self.location)

    def holds(self, match_id: str, part: str | None = None) -> bool:
        """Whether a match that is in this file is to be read from it.

        One that no delivery listed is, so that the reader can name it.
        """
        if self.parts is None or match_id not in self.known:
            return True
        return any(match_id in own for name, own in self.parts.items() if part in (None, name))


@dataclass(frozen=True)
class Damage:
    """A file that cannot be rebuilt. `message` names it, with the cure."""

    file: Path
    league_season_key: str | None
    message: str


@cache
def warn_once(message: str) -> None:
    logging.getLogger(__name__).warning("Warning: %s", message)


class RawStore:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._is_remote = storage.is_remote(root)

    def league_seasons(self) -> list[LeagueSeason]:
        found = []
        for key, text in self._manifest_texts().items():
            if not (manifest := _parse(key, text)):
                manifest = self._from_ledger(key)
                warn_once(self._manifest_damage(key).message)
            if manifest:
                found.append(manifest.league_season)
        return sorted(found)

    def manifests(self) -> dict[str, bytes]:
        return storage.read_folder(self._root / "manifests")

    def manifest(self, league_season: LeagueSeason) -> Path:
        return self._file("manifests", league_season.key)

    def read_manifest(self, league_season: LeagueSeason) -> Manifest | None:
        key = league_season.key
        return _parse(key, storage.read(self.manifest(league_season))) or self._from_ledger(key)

    def state(self, league_season: LeagueSeason) -> bytes:
        """Changes whenever what a build would read does, by a delivery or by damage."""
        if not (manifest := self.read_manifest(league_season)):
            return b""
        lost = () if self._is_remote else self._lost(manifest)
        return manifest.text + "".join(damage.file.name for damage in lost).encode()

    def files(self, league_season: LeagueSeason) -> list[RawFile]:
        """The files to read, the earliest delivery first. A lost one fails the league-season."""
        if not (manifest := self.read_manifest(league_season)):
            return []
        entries = manifest.entries
        if not self._is_remote:
            entries = [each for each in entries if self._is_whole(league_season, each.file)]
            if len(entries) < len(manifest.entries) and (lost := list(self._lost(manifest))):
                raise UserError(lost[0].message + _and_more(len(lost) - 1))
        holdings = (ids for each in manifest.entries for ids in (each.holds or {}).values())
        known = frozenset(manifest.left_out).union(*holdings)
        files = []
        for file, holds in ((each.file, each.holds) for each in entries):
            parts = {part: frozenset(ids) for part, ids in holds.items()} if holds else None
            path = self.path(league_season, file)
            files.append(
                RawFile(file.role, file.name, file.delivery, file.digest, path, parts, known)
            )
        return files

    def path(self, league_season: LeagueSeason, file: StoredFile) -> Path:
        return self._root / f"raw/{league_season.key}/{file.location}"

    def wholeness(self, league_season: LeagueSeason) -> Callable[[StoredFile], bool]:
        """A test of stored files. An object store is listed once, and trusted for the contents."""
        if not self._is_remote:
            return partial(self._is_whole, league_season)
        exists = storage.existence_in(self._root / "raw" / league_season.key)
        return lambda file: exists(self.path(league_season, file))

    def _is_whole(self, league_season: LeagueSeason, file: StoredFile) -> bool:
        """A file is read only if its date has changed, as in a copy of the lake, and then once."""
        path = f"{self._root}/raw/{league_season.key}/{file.location}"  # pathlib would triple this
        try:
            status = os.stat(path)  # noqa: PTH116
            if file.size not in (None, status.st_size):
                return False
            return status.st_mtime == _SEAL or _has_digest(path, status.st_mtime, file.digest)
        except OSError:
            return False

    def damage(self) -> list[Damage]:
        texts = self._manifest_texts()
        if not self._is_remote:
            raw = self._root / "raw"
            folders = (each.relative_to(raw).as_posix() for each in raw.glob("*/*/*/"))
            texts = dict.fromkeys(folders, b"") | texts
        found = []
        for key, text in sorted(texts.items()):
            if not (manifest := _parse(key, text)):
                manifest = self._from_ledger(key)
                found.append(self._manifest_damage(key))
            found += self._lost(manifest) if manifest else ()
        return found

    def ledger(self, key: str) -> Ledger | None:
        """None if it is damaged, or of format 1, which kept none."""
        text = storage.read(self._file("ledgers", key))
        try:
            return None if text is None else _ledger_format().validate_json(text)
        except (ValueError, UserError):
            return None

    def copy_in(
        self,
        source: Path,
        league_season: LeagueSeason,
        file: StoredFile,
        check: Callable[[Path], None],
    ) -> None:
        """`check` sees the source once it is copied, and raises if the copy is not to be kept."""
        with storage.written_aside(self.path(league_season, file)) as draft:
            shutil.copyfile(source, draft)
            check(source)
            _seal(draft)

    def write(self, ledger: Ledger) -> None:
        """The caller has copied the files in. Until this, the delivery has not happened."""
        texts = {
            "ledgers": _ledger_format().dump_json(ledger, exclude_defaults=True),
            "manifests": manifest_text(ledger),
        }
        for folder, text in texts.items():
            if storage.read(file := self._file(folder, ledger.league_season.key)) != text:
                storage.write_text(file, text.decode())

    def remove(self, league_season: LeagueSeason) -> None:
        for folder in ("ledgers", "manifests"):
            storage.remove_file(self._file(folder, league_season.key))
        storage.remove_tree(self._root / "raw" / league_season.key)

    def _file(self, folder: str, key: str) -> Path:
        return self._root / folder / f"{key}.json"

    def _manifest_texts(self) -> dict[str, bytes]:
        """By key. One that is lost is empty."""
        texts = self.manifests()
        if not self._is_remote:
            ledgers = self._root.glob("ledgers/*/*/*.json")
            texts = dict.fromkeys(map(str, ledgers), b"") | texts
        keys = ("/".join(Path(file).with_suffix("").parts[-3:]) for file in texts)
        return {key: text for key, text in zip(keys, texts.values(), strict=True) if "." not in key}

    def _from_ledger(self, key: str) -> Manifest | None:
        ledger = self.ledger(key)
        return _parse(key, manifest_text(ledger)) if ledger else None

    def _manifest_damage(self, key: str) -> Damage:
        file = self._file("manifests", key)
        fault = f"{file} is {'damaged' if file.exists() else 'missing'}"
        if self.ledger(key):
            cure = "so its ledger is read instead. `football-dag refresh` writes it again."
        else:
            cure = f"so {key} is left out. {_ADD_AGAIN}"
        return Damage(file, key, f"{fault}, {cure}")

    def _lost(self, manifest: Manifest) -> Iterator[Damage]:
        league_season = manifest.league_season
        is_whole = self.wholeness(league_season)
        for file in (entry.file for entry in manifest.needed):
            if not is_whole(file):
                path = self.path(league_season, file)
                fault = "damaged" if path.exists() else "missing"
                yield Damage(
                    path,
                    league_season.key,
                    f"The lake's copy of the {file.role} file {file.name} of {league_season.key} "
                    f"is {fault} ({path}). {_ADD_AGAIN}",
                )


def location_of(role: str, name: str, digest: str) -> str:
    ending = ".".join(slugify(part) for part in Path(name).name.split(".")[-3:])
    return f"{role}/{digest}-{ending}"


def _parse(key: str, text: bytes | None) -> Manifest | None:
    manifest = parse_manifest(text) if text else None
    return manifest if manifest and manifest.league_season.key == key else None


@cache
def _has_digest(path: str, modified: float, digest: str) -> bool:
    if is_whole := storage.digest_of(Path(path)) == digest:
        _seal(Path(path))
    return is_whole


def _seal(file: Path) -> None:
    with suppress(OSError):  # a read-only lake is read through every time
        os.utime(file, (_SEAL, _SEAL))


def _and_more(count: int) -> str:
    return f" Other such files: {count}." if count else ""


@cache
def _ledger_format() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(Ledger)
