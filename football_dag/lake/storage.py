"""Whole-file writes and locks, on a local or shared disk or in an object store."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast


def locate(location: str | os.PathLike[str]) -> Path:
    """A folder, or an address such as `s3://bucket/lake`, behind pathlib's interface."""
    if not is_remote(location):
        return Path(location).expanduser().absolute()
    from upath import UPath

    # Other machines write to the same store, so a remembered listing would be wrong.
    return cast(Path, UPath(str(location), use_listings_cache=False))


def is_remote(location: str | os.PathLike[str]) -> bool:
    return "://" in str(location)


@contextmanager
def written_aside(target: Path) -> Iterator[Path]:
    """Yield a local file to write. On a clean exit it replaces `target`, whole or not at all.

    The caller holds the target's lock. The draft's name is fixed, so that what a killed writer
    leaves is overwritten by the next.
    """
    if is_remote(target):
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, "draft")
            yield draft
            cast(Any, target).fs.put_file(str(draft), str(target))
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.draft")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(target: Path, text: str) -> None:
    with written_aside(target) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(target: Path, value: Any) -> None:
    write_text(target, json.dumps(value, indent=1))


def digest_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:20]


def remove_tree(folder: Path) -> None:
    with suppress(FileNotFoundError):
        if is_remote(folder):
            cast(Any, folder).fs.rm(str(folder), recursive=True)
        else:
            shutil.rmtree(folder)


@contextmanager
def locked(root: Path, name: str) -> Iterator[None]:
    """Wait for a lock that ends with its process. An object store has no locks."""
    if is_remote(root):
        yield
        return
    from filelock import FileLock

    with FileLock(root / ".locks" / hashlib.sha256(name.encode()).hexdigest()[:20]):
        yield
