"""Opening a folder, file or zip as one set of files, within limits."""

import gzip
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from football_dag.errors import UserError
from football_dag.sources.delivery import Bundle

MOST_FILES = 500_000
MOST_UNPACKED_BYTES = 64 * 2**30
MOST_FILE_BYTES = 2 * 2**30
DEEPEST_FOLDER = 32
DEEPEST_ZIP = 3
# Match files pack to about a twentieth of their size.
HIGHEST_PACKING_RATIO = 200
_ALWAYS_UNPACKED_BYTES = 2**26
_HIGHEST_POSSIBLE_RATIO = 1032  # of deflate
_DATA_SUFFIXES = {".json", ".xml", ".html", ".csv", ".tsv", ".txt", ".parquet", ".xlsx"}


@contextmanager
def open_bundle(path: Path) -> Iterator[Bundle]:
    with tempfile.TemporaryDirectory(prefix="football-dag-") as scratch:
        unpacker = _Unpacker(Path(scratch, "unpacked"))
        for place, file in walk(path):
            unpacker.take(place, file, depth=0)
        Path(scratch, "spare").mkdir()
        files = dict(sorted(unpacker.files.items()))
        yield Bundle(path, files, Path(scratch, "spare"), unpacker.problems)


def walk(path: Path) -> Iterator[tuple[PurePosixPath, Path]]:
    """The visible files under a path. Lakes are passed over, as one may lie inside it."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    if path.is_file():
        yield PurePosixPath(path.name), path
    count, visited = 0, set()
    for folder, subfolders, names in os.walk(path, followlinks=True):
        place = PurePosixPath(Path(folder).relative_to(path).as_posix())
        if "lake.json" in names or os.path.realpath(folder) in visited:
            subfolders.clear()
            continue
        visited.add(os.path.realpath(folder))
        count += len(names)
        _check_extent(path, count, len(place.parts))
        subfolders[:] = sorted(filter(_is_visible, subfolders))
        files = (Path(folder, name) for name in sorted(filter(_is_visible, names)))
        yield from ((place / file.name, file) for file in files if file.is_file())


def _is_visible(name: str) -> bool:
    # Besides dot files: a spreadsheet's lock file, and the Finder's additions to a zip.
    return not name.startswith((".", "~$", "__MACOSX"))


def _check_extent(path: object, files: int, depth: int) -> None:
    if files > MOST_FILES:
        raise UserError(f"{path} holds more than the limit of {MOST_FILES:,} files.")
    if depth > DEEPEST_FOLDER:
        raise UserError(f"{path} has folders nested deeper than the limit of {DEEPEST_FOLDER}.")


def _may_be_data(place: PurePosixPath) -> bool:
    return PurePosixPath(place.name.lower().removesuffix(".gz")).suffix in _DATA_SUFFIXES


def _check_packing(place: PurePosixPath, unpacked_bytes: int, packed_bytes: int) -> None:
    if unpacked_bytes > max(_ALWAYS_UNPACKED_BYTES, HIGHEST_PACKING_RATIO * packed_bytes):
        limit = HIGHEST_PACKING_RATIO
        raise UserError(f"{place} unpacks to more than the limit of {limit} times its size.")


def _gunzipped_bytes(place: PurePosixPath, file: Path, packed_bytes: int) -> int:
    """gzip's own note of the size may lie, so it is counted. Any other file has none."""
    size = 0
    if packed_bytes * _HIGHEST_POSSIBLE_RATIO > _ALWAYS_UNPACKED_BYTES:
        # Whoever reads a broken one names it.
        with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(file) as stream:
            while size <= MOST_FILE_BYTES and (piece := stream.read(2**20)):
                size += len(piece)
                _check_packing(place, size, packed_bytes)
    return size


class _Unpacker:
    def __init__(self, scratch: Path) -> None:
        self.files: dict[PurePosixPath, Path] = {}
        self.problems: list[str] = []
        self._scratch = scratch
        self._bytes = 0
        self._members = 0

    def take(self, place: PurePosixPath, file: Path, depth: int) -> None:
        if place.suffix.lower() != ".zip":
            size = file.stat().st_size
            if size <= MOST_FILE_BYTES and _may_be_data(place):
                size = max(size, self._count(place, _gunzipped_bytes(place, file, size)))
            # A folder may hold a zip beside what was unpacked from it, and then edited.
            if self._fits(place, size) and (depth == 0 or place not in self.files):
                self.files[place] = file
            return
        if depth == DEEPEST_ZIP:
            raise UserError(f"{place}: zips are nested deeper than the limit of {DEEPEST_ZIP}.")
        before = self.files.copy()
        try:
            with zipfile.ZipFile(file) as archive:
                members = self._safe_members(place, archive, file.stat().st_size)
                folder = self._scratch / str(self._members)
                for inner, member in members:
                    target = folder / inner
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as packed, target.open("wb") as unpacked:
                        shutil.copyfileobj(packed, unpacked, 2**20)
                    self.take(place.parent / inner, target, depth + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            self.files = before
            self.problems.append(
                f"{place} cannot be read as a zip: it is cut short, damaged or encrypted."
            )

    def _fits(self, place: PurePosixPath, size: int) -> bool:
        """A video that lies among the files is nobody's fault."""
        if size > MOST_FILE_BYTES and _may_be_data(place):
            limit = MOST_FILE_BYTES >> 30
            self.problems.append(f"{place} is larger than the limit of {limit} GB a file.")
        return size <= MOST_FILE_BYTES

    def _count(self, place: PurePosixPath, unpacked_bytes: int) -> int:
        self._bytes += unpacked_bytes
        if self._bytes > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES >> 30
            raise UserError(f"{place} unpacks to more than the limit of {limit} GB.")
        return unpacked_bytes

    def _safe_members(
        self, place: PurePosixPath, archive: zipfile.ZipFile, packed_bytes: int
    ) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
        """Judge the whole archive by its directory, before a byte is unpacked."""
        members = []
        for member in archive.infolist():
            name = PureWindowsPath(member.filename)  # splits on both kinds of slash
            if name.anchor or ".." in name.parts:
                raise UserError(f"{place} holds a path that leads outside it: {member.filename}")
            self._members += 1
            _check_extent(place, self._members, len(name.parts))
            if not member.is_dir() and all(map(_is_visible, name.parts)):
                members.append((PurePosixPath(*name.parts), member))
        _check_packing(place, sum(member.file_size for _, member in members), packed_bytes)
        members = [each for each in members if self._fits(place / each[0], each[1].file_size)]
        self._count(place, sum(member.file_size for _, member in members))
        return members
