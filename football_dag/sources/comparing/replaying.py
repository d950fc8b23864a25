"""Making a league-season's ledger from its manifest and files, for format 1 or after damage."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from importlib import import_module
from pathlib import Path, PurePosixPath

from football_dag.errors import UserError
from football_dag.lake.ledger import FACTS, LISTING, HeldMatch, History, Ledger, Version
from football_dag.lake.manifest import Entry
from football_dag.lake.raw import RawStore
from football_dag.sources import layout
from football_dag.sources.delivery import AddOptions, Bundle, Content, Fixture, LeagueSeason
from football_dag.sources.registry import find_deliveries
from football_dag.sources.unreadable import MALFORMED

ORIGIN_LETTERS = 8
Listed = list[tuple[Fixture, list[str]]]


def ledger_of(raw: RawStore, league_season: LeagueSeason) -> Ledger:
    """The stored ledger, else one under which a build reads just what it does now."""
    if ledger := raw.ledger(league_season.key):
        return ledger
    ledger = Ledger(league_season)
    if not (manifest := raw.read_manifest(league_season)):
        return ledger
    ledger.files = [entry.file for entry in manifest.entries]
    # Lists come first, as other files go by them; and a bare fixture never replaced a match.
    numbered = sorted(enumerate(manifest.entries), key=lambda each: _turn(each[1]))
    for number, entry in numbered:
        listed = _listed(raw, league_season, entry) if _turn(entry) < 2 else []
        holds = entry.holds or _format_1_holdings(ledger, entry, listed)
        fixtures = {fixture.match_id: fixture for fixture, _ in listed}
        origins = [entry.origin[:ORIGIN_LETTERS]] if entry.origin else []
        version = Version(entry.file.digest, None, number, origins)
        if not holds and _turn(entry) == 2:
            name = f"{entry.file.role}/{entry.file.name}"
            ledger.shared.setdefault(name, History()).take(version)
        for part, match_ids in holds.items():
            for match_id in match_ids:
                _put(ledger, match_id, part, version, fixtures.get(match_id))
    for match_id, facts in manifest.amendments.items():
        _amend(ledger.matches[match_id], facts)
    for match_id in manifest.left_out:
        ledger.matches[match_id] = HeldMatch(_unknown(match_id), left_out="removed")
    return ledger


def _turn(entry: Entry) -> int:
    role = entry.file.role
    is_list = role in ("matches", "match") or role.endswith("_sheet")
    return 0 if role == "fixture" else 1 if is_list or LISTING in (entry.holds or ()) else 2


def _format_1_holdings(ledger: Ledger, entry: Entry, listed: Listed) -> dict[str, list[str]]:
    role, name = entry.file.role, entry.file.name
    holds = defaultdict(list)
    for fixture, parts in listed:
        if role == "match" and fixture.match_id in ledger.matches:  # it replaced a match whole
            for part, history in ledger.matches[fixture.match_id].parts.items():
                if part not in (*parts, *FACTS):
                    history.drop()
        for part in parts:
            holds[part].append(fixture.match_id)
    if role.endswith("_sheet"):
        return holds or {LISTING: [name.rpartition("/")[0]]}
    if role.endswith("_events"):
        return {"events": [name.rpartition("/")[0]]}
    if role in ("events", "lineups") and ledger.league_season.provider == "statsbomb":
        return {role: [name.partition(".")[0]]}
    if role == "events":
        return {role: [key for key, match in ledger.matches.items() if match.fixture.has_begun]}
    return holds


def _listed(raw: RawStore, league_season: LeagueSeason, entry: Entry) -> Listed:
    """The matches of a stored list, with their parts in it. A damaged one has none."""
    file = entry.file
    with tempfile.TemporaryDirectory() as scratch, suppress(*MALFORMED, OSError, UserError):
        path = Path(scratch, PurePosixPath(file.location).name)
        path.write_bytes(raw.path(league_season, file).read_bytes())
        if path.suffix == ".parquet":
            import pyarrow.parquet as pq

            from football_dag.sources.tables.records import fixtures_and_parts

            return list(fixtures_and_parts(pq.read_table(path)))
        if file.role == "matches":
            accounts = import_module(f"football_dag.sources.{league_season.provider}.accounts")
            return [(fixture, [LISTING]) for fixture in accounts.fixtures(layout.load(path))]
        return list(_recognised(path, file.name, league_season))
    return []


def _recognised(
    path: Path, name: str, league_season: LeagueSeason
) -> Iterator[tuple[Fixture, list[str]]]:
    bundle = Bundle(path, {PurePosixPath(name): path}, path.parent)
    options = AddOptions(league_season.source, league_season.league_name, league_season.season)
    for delivery in find_deliveries(bundle, options):
        yield from ((match.fixture, list(match.parts)) for match in delivery.matches)


def _put(
    ledger: Ledger, match_id: str, part: str, version: Version, fixture: Fixture | None
) -> None:
    match = ledger.matches.setdefault(match_id, HeldMatch(_unknown(match_id)))
    history = match.parts.setdefault(part, History())
    history.versions = [each for each in history.versions if each.seen_in != version.seen_in]
    history.take(replace(version, origins=list(version.origins)))
    if fixture and part == LISTING:
        match.fixture = fixture
        for name in FACTS:
            note_fact(match, name, list(version.origins))


def note_fact(match: HeldMatch, name: str, origins: list[str]) -> None:
    """Put in force what the match's fixture says."""
    history, content = match.parts.setdefault(name, History()), Content(match.fixture.fact(name))
    history.versions = [each for each in history.versions if each.content != content]
    history.take(Version(content=content, origins=origins))


def _amend(match: HeldMatch, facts: dict) -> None:
    if kickoff := facts.get("kickoff"):
        facts = facts | {"kickoff": datetime.fromisoformat(kickoff)}
    match.fixture = replace(match.fixture, **facts)
    match.amended = [name for name, fields in FACTS.items() if fields[0] in facts]
    for name in match.amended:
        note_fact(match, name, [])


def _unknown(match_id: str) -> Fixture:
    """A match whose list is lost. Whatever next comes under its id is taken for it."""
    return Fixture(match_id, None, "unknown", "", None, "", None, None, None)
