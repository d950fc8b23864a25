"""Finding a provider's JSON files in a bundle, at any depth."""

import gzip
import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from football_dag.errors import UserError
from football_dag.sources.delivery import Bundle
from football_dag.sources.unreadable import MALFORMED, cause

T = TypeVar("T")

# From a file that is cut short or badly packed, to JSON of another shape.
_UNREADABLE = (OSError, *MALFORMED)


def json_files(bundle: Bundle, stem: str, folder: str = "") -> list[PurePosixPath]:
    """The JSON files, packed or not, whose stem and last folders fit these patterns."""
    pattern = re.compile(rf"(.*/)?{folder}{stem}\.json(\.gz)?")
    return [place for place in bundle.files if pattern.fullmatch(str(place))]


def stem_of(place: PurePosixPath) -> str:
    return place.name.partition(".")[0]


def nearest(places: Iterable[PurePosixPath], to: PurePosixPath) -> PurePosixPath | None:
    """Of several files with one purpose, the one that shares the most folders with `to`."""

    def closeness(place: PurePosixPath) -> tuple[int, int]:
        return len(set(place.parents) & set(to.parents)), -len(place.parts)

    return max(places, key=closeness, default=None)


def load(path: Path) -> Any:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return json.load(file)


def moment(text: str | None) -> datetime | None:
    """A date and time as the provider gives it, and None for anything else."""
    try:
        return datetime.fromisoformat(text or "").replace(tzinfo=None)
    except ValueError:
        return None


def competitions(bundle: Bundle, listing: PurePosixPath) -> list[dict[str, Any]]:
    """The entries of the nearest `competitions.json`, if there is one."""
    place = nearest(json_files(bundle, "competitions"), listing)
    try:
        return [dict(entry) for entry in load(bundle.files[place])] if place else []
    except _UNREADABLE as error:
        raise UserError(
            f"{place} cannot be read: {cause(error)}. Mend it or leave it out."
        ) from error


def read_each(
    bundle: Bundle, listings: list[PurePosixPath], read: Callable[[PurePosixPath], T]
) -> Iterator[T]:
    """Read lists of matches. A broken one is left out by name."""
    for listing in listings:
        try:
            yield read(listing)
        except _UNREADABLE as error:
            bundle.leave_out(f"{listing} is not a readable list of matches: {cause(error)}.")
        except UserError as error:
            bundle.leave_out(f"{listing}: {error}")
