"""A folder of generated files that other people's files may share."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake import storage

MANIFEST = ".football-dag-report.json"
_BEING_WRITTEN = ""


def is_writable(root: Path) -> bool:
    return storage.is_remote(root) or not root.exists() or os.access(root, os.W_OK)


class Folder:
    """Its manifest lists what was written here, and nothing else is ever replaced or removed.

    In a folder that `is_ours`, or whose manifest is there but damaged, a file that has the name of
    one of ours is taken for it.
    """

    def __init__(self, root: Path, *, is_ours: bool = False) -> None:
        if root.is_file():
            raise UserError(f"{root} is a file, and the report needs a folder.")
        self.root = root
        listed = self._read_manifest()
        self._digests = listed or {}
        self._is_ours = is_ours or listed is None
        self._wanted: set[str] = set()
        self._exists = storage.existence_in(root)

    def keep(self, path: str) -> bool:
        """Leave a file from an earlier run as it is. False if it is missing, or has changed."""
        self._wanted.add(path)
        file, digest = self.root / path, self._digests.get(path)
        if not digest or not self._exists(file):
            return False
        # An object store writes a file whole or not at all, and reading each would be slow.
        return storage.is_remote(file) or _digest(file.read_bytes()) == digest

    def write(self, files: Mapping[str, str]) -> None:
        """Write those that changed."""
        contents = {path: text.encode() for path, text in files.items()}
        digests = {path: _digest(content) for path, content in contents.items()}
        changed = [p for p in files if not self.keep(p) or self._digests[p] != digests[p]]
        if not self._is_ours:
            self._refuse_to_replace({p: digests[p] for p in changed if p not in self._digests})
        if changed:
            # Claimed first, so that a run that is killed leaves nothing that looks foreign.
            self._record(dict.fromkeys(changed, _BEING_WRITTEN))
            for path in changed:
                _replace(self.root / path, contents[path])
            self._record(digests)

    def write_alone(self, path: str, text: str) -> None:
        """Write a file that is to be sent, and so must not lie among a whole report's."""
        if self._digests.keys() - {path}:
            raise UserError(f"{self.root} holds a whole report. Choose another folder.")
        self.write({path: text})

    def remove_outdated(self) -> None:
        """Remove what earlier runs wrote and this one did not, unless someone has edited it."""
        outdated = self._digests.keys() - self._wanted
        for path in outdated:
            file, digest = self.root / path, self._digests.pop(path)
            if file.is_file() and digest in (_BEING_WRITTEN, _digest(file.read_bytes())):
                file.unlink()
        if outdated:
            self._remove_empty_folders(outdated)
            self._record({})

    def _refuse_to_replace(self, digests: Mapping[str, str]) -> None:
        for path, digest in digests.items():
            file = self.root / path
            if self._exists(file) and _digest(file.read_bytes()) != digest:
                raise UserError(
                    f"{file} is not from an earlier report, and would be replaced. "
                    "Move it, or choose another folder."
                )

    def _remove_empty_folders(self, paths: Iterable[str]) -> None:
        folders = {parent for path in paths for parent in Path(path).parents[:-1]}
        for folder in (self.root / each.as_posix() for each in sorted(folders, reverse=True)):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()

    def _record(self, digests: Mapping[str, str]) -> None:
        self._digests |= digests
        storage.write_json(self.root / MANIFEST, dict(sorted(self._digests.items())))

    def _read_manifest(self) -> dict[str, str] | None:
        """None if it is damaged."""
        try:
            listed = dict(json.loads((self.root / MANIFEST).read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError):
            return None
        # A report that was sent to someone must not be able to name files outside itself.
        return {p: d for p, d in listed.items() if not Path(p).anchor and ".." not in Path(p).parts}


def _replace(file: Path, content: bytes) -> None:
    if not storage.is_remote(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)  # a copy of the folder may share it through a hard link
    file.write_bytes(content)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
