"""A league-season's manifest: the part of its ledger that a build reads."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Any

import xxhash

from football_dag.errors import UserError
from football_dag.lake.ledger import FACTS, Ledger, StoredFile
from football_dag.lake.partitions import LeagueSeason


@dataclass(frozen=True)
class Entry:
    """`holds` has the matches to read from the file, by part. None means all that it has."""

    file: StoredFile
    holds: dict[str, list[str]] | None
    origin: str  # only format 1 keeps it here


@dataclass(frozen=True)
class Manifest:
    """`amendments` overrule listings, by match. `left_out` matches are read from no file."""

    league_season: LeagueSeason
    entries: list[Entry]
    amendments: dict[str, dict[str, Any]]
    left_out: list[str]
    text: bytes

    @cached_property
    def needed(self) -> list[Entry]:
        """The entries that are not wholly superseded."""
        latest: dict[object, int] = {}
        for number, entry in enumerate(self.entries):
            if entry.holds is None:
                latest[entry.file.role, entry.file.name] = number
            for part, match_ids in (entry.holds or {}).items():
                latest |= {(part, match_id, None): number for match_id in match_ids}
        return [self.entries[number] for number in sorted(set(latest.values()))]


def manifest_text(ledger: Ledger) -> bytes:
    holds: dict[int, dict[str, list[str]] | None] = {}
    for file, part, match_id in sorted(ledger.holdings()):
        own = holds[file] = holds.get(file) or {}
        own.setdefault(part, []).append(match_id)
    for history in ledger.shared.values():
        holds |= dict.fromkeys(history.files())
    content = {
        "league_season": asdict(ledger.league_season),
        "files": [vars(ledger.files[file]) | {"holds": holds[file]} for file in sorted(holds)],
        "amendments": {
            match_id: {
                name: getattr(match.fixture, name) for fact in match.amended for name in FACTS[fact]
            }
            for match_id, match in sorted(ledger.matches.items())
            if match.amended
        },
        "left_out": sorted(ledger.matches.keys() - ledger.held().keys()),
    }
    return json.dumps(content | {"checksum": _checksum(content)}, default=str).encode()


@lru_cache(maxsize=4096)
def parse_manifest(text: bytes) -> Manifest | None:
    """None for one that is damaged. Format 1 has only the league-season and the files."""
    try:
        content = json.loads(text)
        is_format_1 = content.keys() == {"league_season", "files"}
        if not is_format_1 and content.pop("checksum") != _checksum(content):
            return None
        entries = [_entry(**each) for each in content["files"]]
        # In format 1, Wyscout's API was read as one of the feeds.
        if is_format_1 and {each.file.role for each in entries} == {"wyscout-api_sheet"}:
            content["league_season"]["provider"] = "wyscout"
        return Manifest(
            LeagueSeason(**content["league_season"]),
            entries,
            content.get("amendments", {}),
            content.get("left_out", []),
            text,
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, UserError):
        return None


def _entry(holds: Any = None, origin: str = "", **fields: Any) -> Entry:
    file = StoredFile(**fields)
    # A damaged file is written again at its location, so that must lie within the lake.
    if ".." in file.location.split("/") or PurePosixPath(file.location).is_absolute():
        raise ValueError(file.location)
    return Entry(file, holds, origin)


def _checksum(content: dict[str, Any]) -> str:
    return xxhash.xxh3_64_hexdigest(json.dumps(content, default=str).encode())
