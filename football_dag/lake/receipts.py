"""Receipts: what each task last did, and from which inputs."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.partitions import LeagueSeason, Pool
from football_dag.lake.schema import Table


@dataclass(frozen=True)
class Part:
    """One league-season of one table: published with a `digest`, or absent for a `reason`."""

    digest: str | None = None
    rows: int = 0
    reason: str | None = None
    warnings: dict[str, str] = field(default_factory=dict)  # the offending rows, by check
    stamp: str = field(default="", compare=False)

    def is_whole_at(self, file: Path, known_version: object = None) -> bool:
        """As `describes`, for the file as it is now unless its version is already known."""
        return self.describes(file, known_version or storage.versions([file]).get(file))

    def describes(self, file: Path, version: object) -> bool:
        """Whether a file is as it was published. Only one that has been touched is read."""
        if version is None:
            return False
        try:
            return self.stamp == stamp_of(file, version) or storage.digest_of(file) == self.digest
        except OSError:
            return False


NOT_BUILT = Part(reason="it is not built")


@dataclass(frozen=True)
class Receipt:
    """After a failure, `error` says why and `parts` are still the last good ones."""

    fingerprint: str
    parts: dict[str, dict[str, Part]]  # by table, then by league-season
    finished_at: float
    cpu_seconds: float = 0.0
    error: str | None = None
    failed_check: str | None = None
    is_pending: bool = False  # its files are being put in place, or its build died doing so
    match_stamps: dict[str, str] = field(default_factory=dict)  # a reader's, for keeping its rows

    def part(self, table: str, key: str) -> Part:
        return NOT_BUILT if self.is_pending else self.parts.get(table, {}).get(key, NOT_BUILT)


def receipt_file(root: Path, step_name: str, unit: LeagueSeason | Pool | None) -> Path:
    return root / f"receipts/{unit.key if unit else 'lake'}/{step_name}.json"


def unit_of(scope: str, league_season: LeagueSeason) -> LeagueSeason | Pool | None:
    """What a step of that scope runs on, when it makes a league-season's tables."""
    return league_season if scope == "league" else league_season.pool if scope == "pool" else None


def stamp_of(file: Path, version: Any) -> str:
    # An object's tag comes from its contents, and so survives a copy of the lake.
    return str(version[0] if storage.is_remote(file) else version)


def refuse_damaged(
    root: Path, table: Table, files: Mapping[LeagueSeason, Path], versions: Mapping[Path, object]
) -> None:
    """Raise if a file on disk is not the one that the last build published."""
    if storage.is_remote(root):
        return  # a query would cost a request for each receipt; builds and `status` do look
    read = cache(lambda file: parse_receipt(storage.read(file)))
    for league_season, file in files.items():
        receipt = read(receipt_file(root, table.step_name, unit_of(table.scope, league_season)))
        part = receipt.part(table.name, league_season.key) if receipt else NOT_BUILT
        if part.digest and not part.describes(file, versions.get(file)):
            fault = "is damaged" if file in versions else "has lost its file"
            raise UserError(
                f"The table {table.name} of {league_season.key} {fault}. "
                "`football-dag build` makes it again."
            )


def parse_receipt(text: bytes | None) -> Receipt | None:
    try:
        content = json.loads(text or b"")
        parts = {
            table: {key: Part(**part) for key, part in by_key.items()}
            for table, by_key in content["parts"].items()
        }
        return Receipt(**content | {"parts": parts})
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        # Without a readable receipt the task is simply done again.
        return None


def write_receipt(file: Path, receipt: Receipt) -> None:
    storage.write_json(file, asdict(receipt))
