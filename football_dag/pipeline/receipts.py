"""Receipts: what each task last did, and from which inputs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from football_dag.lake import storage


@dataclass(frozen=True)
class Part:
    """One league-season of one table: published with a `digest`, or absent for a `reason`."""

    digest: str | None = None
    rows: int = 0
    reason: str | None = None
    warnings: dict[str, int] = field(default_factory=dict)  # offending rows by check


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


def parse_receipt(text: bytes | None) -> Receipt | None:
    try:
        content = json.loads(text or b"")
        parts = {
            table: {key: Part(**part) for key, part in by_key.items()}
            for table, by_key in content["parts"].items()
        }
        return Receipt(**content | {"parts": parts})
    except (ValueError, KeyError, TypeError):
        # Without a readable receipt the task is simply done again.
        return None


def write_receipt(file: Path, receipt: Receipt) -> None:
    storage.write_json(file, asdict(receipt))
