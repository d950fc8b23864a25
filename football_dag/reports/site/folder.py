"""A folder of generated files that other people's files may share."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake import storage

MANIFEST = ".football-dag-report.json"
_BEING_WRITTEN = ""


class Folder:
    """Its manifest lists what was written here, and nothing else is ever replaced or removed."""

    def __init__(self, root: Path) -> None:
        if root.is_file():
            raise UserError(f"{root} is a file, and the report needs a folder.")
        self.root = root
        self._digests = self._read_manifest()
        self._wanted: set[str] = set()
        self._exists = storage.existence_in(root)

    def keep(self, path: str) -> bool:
        """Leave a file from an earlier run as it is. False if there is none."""
        self._wanted.add(path)
        return bool(self._digests.get(path)) and self._exists(self.root / path)

    def write(self, files: Mapping[str, str]) -> None:
        """Write those that changed."""
        contents = {path: text.encode() for path, text in files.items()}
        digests = {path: _digest(content) for path, content in contents.items()}
        changed = [p for p in files if not self.keep(p) or self._digests[p] != digests[p]]
        self._refuse_to_replace({p: digests[p] for p in changed if p not in self._digests})
        if changed:
            # Claimed first, so that a run that is killed leaves nothing that looks foreign.
            self._record(dict.fromkeys(changed, _BEING_WRITTEN))
            for path in changed:
                (self.root / path).parent.mkdir(parents=True, exist_ok=True)
                (self.root / path).write_bytes(contents[path])
            self._record(digests)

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

    def _read_manifest(self) -> dict[str, str]:
        try:
            listed = dict(json.loads((self.root / MANIFEST).read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError) as error:
            raise UserError(f"{self.root / MANIFEST} is damaged. Remove it.") from error
        # A report that was sent to someone must not be able to name files outside itself.
        return {p: d for p, d in listed.items() if not Path(p).anchor and ".." not in Path(p).parts}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
