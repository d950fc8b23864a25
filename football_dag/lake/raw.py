"""The raw store: every delivered file, unchanged, with a manifest for each league-season."""

import json
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.ledger import DeliveredFile
from football_dag.lake.partitions import LeagueSeason, slugify

_COPIERS = 4


@dataclass(frozen=True)
class RawFile:
    """A stored file. A higher `delivery` is later."""

    role: str
    name: str
    delivery: int
    digest: str
    location: Path

    @property
    def path(self) -> str:
        return str(self.location)


class RawStore:
    def __init__(self, root: Path) -> None:
        self._root = root

    def league_seasons(self) -> list[LeagueSeason]:
        listed = (json.loads(each)["league_season"] for each in self.manifests().values())
        return sorted(LeagueSeason(**each) for each in listed)

    def manifests(self) -> dict[str, bytes]:
        return storage.read_folder(self._root / "manifests")

    def manifest(self, league_season: LeagueSeason) -> Path:
        return self._root / "manifests" / f"{league_season.key}.json"

    def files(self, league_season: LeagueSeason) -> list[RawFile]:
        """Every stored file, the earliest delivery first."""
        entries = _entries(self.manifest(league_season))
        folder = self._folder(league_season)
        return [
            RawFile(e["role"], e["name"], e["delivery"], e["digest"], folder / e["location"])
            for e in entries
        ]

    def store(
        self,
        league_season: LeagueSeason,
        files: Sequence[DeliveredFile],
        origin: str = "",
        is_refresh: bool = False,
    ) -> int:
        """Copy in the files that are new or revised, as one delivery, and count them.

        In a refresh, an origin's old copy of a file does not undo another origin's revision.
        """
        with storage.locked(self._root, league_season.key):
            manifest = self.manifest(league_season)
            entries = _entries(manifest)
            latest = {(entry["role"], entry["name"]): entry for entry in entries}
            seen = {entry["digest"] for entry in entries}
            writers: dict[str, object] = {entry["location"]: None for entry in entries}
            delivery = 1 + max((entry["delivery"] for entry in entries), default=0)

            def take(file: DeliveredFile) -> dict | None:
                modified = file.path.stat().st_mtime_ns
                digest = storage.digest_of(file.path)
                if last := latest.get((file.role, file.name)):
                    is_outdated = is_refresh and digest in seen and last["origin"] != origin
                    if is_outdated or last["digest"] == digest:
                        return None
                location = _location(file, digest)
                # Two copies of one file share a place, and only the first may write to it.
                if writers.setdefault(location, file) is file:
                    _copy(file, modified, self._folder(league_season) / location)
                entry = {"role": file.role, "name": file.name, "delivery": delivery}
                return entry | {"digest": digest, "origin": origin, "location": location}

            with ThreadPoolExecutor(_COPIERS) as copiers:
                arrived = list(filter(None, copiers.map(take, dict.fromkeys(files))))
            # The manifest comes last: until it is written, the delivery has not happened.
            if arrived:
                content = {"league_season": asdict(league_season), "files": entries + arrived}
                storage.write_json(manifest, content)
            return len(arrived)

    def remove(self, league_season: LeagueSeason) -> None:
        with storage.locked(self._root, league_season.key):
            self.manifest(league_season).unlink(missing_ok=True)
            storage.remove_tree(self._folder(league_season))

    def _folder(self, league_season: LeagueSeason) -> Path:
        return self._root / "raw" / league_season.key


def _location(file: DeliveredFile, digest: str) -> str:
    name = ".".join(slugify(part) for part in Path(file.name).name.split(".")[-3:])
    return f"{file.role}/{digest}-{name}"


def _copy(file: DeliveredFile, modified: int, target: Path) -> None:
    with storage.written_aside(target) as draft:
        shutil.copyfile(file.path, draft)
        if file.path.stat().st_mtime_ns != modified:
            raise UserError(f"{file.path} changed while it was copied. Add it again.")


def _entries(manifest: Path) -> list[dict]:
    content = storage.read(manifest)
    return [] if content is None else json.loads(content)["files"]
