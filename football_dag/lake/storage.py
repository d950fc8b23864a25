"""Whole-file writes, bulk reads and locks, on a local or shared disk or in an object store."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import xxhash

from football_dag.errors import UserError

T = TypeVar("T")
IN_USE_SECONDS = 5


def locate(location: str | os.PathLike[str]) -> Path:
    """A folder, or an address such as `s3://bucket/lake`, behind pathlib's interface."""
    if not is_remote(location):
        return Path(location).expanduser().absolute()
    # The address is shown in logs and in the UI, so one that may hold a secret is not repeated.
    if not re.fullmatch(r"s3://[\w.-]+(/[^@?*\[#]*)?", str(location)):
        raise UserError(
            "A lake's address is a folder or s3://BUCKET/PREFIX, with none of @ ? * [ # in it. "
            "Credentials go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        )
    try:
        from football_dag.lake.s3.objects import OPTIONS, ObjectPath
    except ModuleNotFoundError as error:
        raise UserError("A lake on S3 needs football-dag's `distributed` extra.") from error
    return cast(Path, ObjectPath(str(location).rstrip("/"), **OPTIONS))


def is_remote(location: str | os.PathLike[str]) -> bool:
    return "://" in str(location)


def user_cache() -> Path:
    """This user's folder for what can be made or fetched again."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "football-dag"


def when_free(file: Path, action: Callable[[], T]) -> T:
    """Wait out a reader or a virus scanner: Windows cannot replace or delete an open file."""
    deadline = time.monotonic() + IN_USE_SECONDS
    while True:
        try:
            return action()
        except PermissionError as error:
            if is_remote(file):
                raise
            if time.monotonic() > deadline:
                raise UserError(
                    f"{file} is open in another program, or you may not change it. "
                    "Close that program, and run the command again."
                ) from error
            time.sleep(0.05)


def read(file: Path) -> bytes | None:
    try:
        return when_free(file, file.read_bytes) if os.name == "nt" else file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def read_all(files: Sequence[Path]) -> list[bytes | None]:
    if not files or not is_remote(files[0]):
        return [read(file) for file in files]
    from football_dag.lake.s3 import documents

    found = documents.read_all([str(file) for file in files])
    return [found.get(str(file)) for file in files]


def read_folder(folder: Path) -> dict[str, bytes]:
    """The files under a folder of JSON files, by their paths as text."""
    if is_remote(folder):
        from football_dag.lake.s3 import documents

        return documents.read_folder(cast(Any, folder))
    return {str(file): content for file in folder.rglob("*.json") if (content := read(file))}


def common_folder(files: Sequence[Path]) -> Path:
    first, last = min(files, key=str), max(files, key=str)
    return next(folder for folder in first.parents if last.is_relative_to(folder))


def versions(files: Sequence[Path]) -> dict[Path, object]:
    """For each of the files that exists, a value that changes when it is replaced."""
    if files and is_remote(files[0]):
        listed = folder_versions(common_folder(files))
        return {file: listed[str(file)] for file in files if str(file) in listed}
    found: dict[Path, object] = {}
    for file in files:
        with suppress(FileNotFoundError):
            status = file.stat()
            found[file] = (status.st_mtime, status.st_size)
    return found


def folder_versions(folder: Path) -> dict[str, object]:
    """As `versions`, for a folder of JSON files, or for any folder in an object store."""
    if is_remote(folder):
        return cast(Any, folder).listing()
    return {str(file): found for file, found in versions(list(folder.rglob("*.json"))).items()}


def existence_in(folder: Path) -> Callable[[Path], bool]:
    """A test for many of a folder's files. An object store is listed once, now, and not again."""
    if not is_remote(folder):
        return Path.exists
    listed = folder_versions(folder)
    return lambda file: str(file) in listed


@contextmanager
def written_aside(target: Path) -> Iterator[Path]:
    """Yield a local file to write. On a clean exit it replaces `target`, whole or not at all.

    The caller holds the target's lock. The draft's name is fixed, so that what a killed writer
    leaves is overwritten by the next. A writer that deletes its draft leaves `target` as it is.
    """
    if is_remote(target):
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, "draft")
            yield draft
            if draft.exists():
                cast(Any, target).fs.put_file(str(draft), str(target))
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_of(target)
    try:
        yield draft
        if draft.exists():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            when_free(target, lambda: draft.replace(target))
    finally:
        draft.unlink(missing_ok=True)


def draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name}.draft")


def is_being_written(target: Path) -> bool:
    """Whether a writer is at work on a local file, or was killed at it."""
    return not is_remote(target) and draft_of(target).exists()


def write_text(target: Path, text: str) -> None:
    with written_aside(target) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(target: Path, value: Any) -> None:
    write_text(target, json.dumps(value, indent=1))


def digest_of(file: Path) -> str:
    """Tells versions of a file apart. SHA-256 would take longer than copying it."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, cast(Any, xxhash.xxh3_128)).hexdigest()[:20]


def remove_file(file: Path) -> None:
    when_free(file, lambda: file.unlink(missing_ok=True))


def remove_tree(folder: Path) -> None:
    with suppress(FileNotFoundError):
        if is_remote(folder):
            cast(Any, folder).fs.rm(str(folder), recursive=True)
        else:
            when_free(folder, lambda: shutil.rmtree(folder))


def locked(root: Path, name: str) -> AbstractContextManager[object]:
    """Wait for a lock that ends with its process or, in an object store, soon after it."""
    file = root / ".locks" / hashlib.sha256(name.encode()).hexdigest()[:20]
    if is_remote(root):
        from football_dag.lake.s3.lease import leased

        return leased(cast(Any, file))
    from filelock import FileLock

    return FileLock(file)
