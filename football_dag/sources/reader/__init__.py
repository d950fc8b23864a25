"""Choosing among deliveries: the latest readable one of a match wins, and wins whole."""

import glob
import json
import os
import re
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import duckdb

from football_dag.errors import UserError
from football_dag.lake.catalog import literal
from football_dag.lake.raw import RawFile

MayHold = Callable[[RawFile], Set[str]]
_FOLDER = Path(__file__).parent
_TAIL_BYTES = 4096
_MALFORMED = (duckdb.InvalidInputException, duckdb.DataError, duckdb.IOException)

# Valid JSON can be cut short too. A second half this brief was not played out, or not recorded.
EVENTS_FLAW = """
    case
        when min(team_id) is not distinct from max(team_id) then 'it has events of one side only'
        when min(period_id) != 1 then 'it has no first half'
        when coalesce(max(if(period_id = 2, time_seconds, 0)), 0) < 30 * 60
            then 'its events stop well before full time'
    end
"""
_NO_SHOTS = """
    case
        when count(*) filter ({is_shot}) = 0 and list_contains(getvariable('spare'), {key}::text)
            then 'it has no shots'
    end
"""


@dataclass(frozen=True)
class Fault:
    """What is wrong with a file, and which matches that touches; none means all of them."""

    reason: str
    keys: frozenset[str]


@dataclass
class Reading:
    """The keys (match ids, say) that were read into a table, and the faults met on the way."""

    keys: set[str] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)
    unreadable: dict[RawFile, Fault] = field(default_factory=dict)

    def reject(self, file: RawFile, cause: str, keys: Iterable[str]) -> Fault:
        fault = Fault(f"{file.role} file {file.name} cannot be used: {cause}", frozenset(keys))
        self.faults.append(fault)
        return fault

    def expect(self, keys: Set[str], reason: str) -> None:
        """Give a reason, with `{}` for the key, to each key that is missing without one."""
        missing = set(keys) - self.keys - self.faulty()
        self.faults += [Fault(reason.format(key), frozenset([key])) for key in missing]

    def faulty(self) -> set[str]:
        return set().union(*(fault.keys for fault in self.faults))

    def require(self, name: str) -> None:
        """Fail the league-season for want of a file that all its matches need."""
        if not self.keys:
            cause = self.faults[0].reason if self.faults else f"{name} is missing or empty"
            raise UserError(f"Its {cause}. Add the folder again with a whole copy.")


class Reader:
    """Reads a provider's files into temporary tables, each with the SQL file of its name.

    Such a query reads the variable `paths`, and gives `first_file + file_index` as `file_id`.
    """

    def __init__(self, connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
        self._connection = connection
        self._folder = folder
        self._parsed: list[RawFile] = []
        connection.execute((_FOLDER / "macros.sql").read_text("utf-8"))

    def select(self, name: str) -> duckdb.DuckDBPyRelation:
        return self._connection.sql(self._query(name))

    def read(
        self,
        table: str,
        files: Iterable[RawFile],
        key: str,
        may_hold: MayHold | None = None,
        flaw: str = "null",
        is_shot: str = "true",
        kept: Set[str] = frozenset(),
    ) -> Reading:
        """Keep each key's rows from the latest file in which they are sound.

        `may_hold` says which keys a file can have, so that a superseded one is never parsed.
        `flaw` is an aggregate over a key's rows that says what is wrong with them, or null.
        Rows of which none `is_shot` are taken only for want of an earlier file.
        The `kept` keys count as read.
        """
        self._set_files([str(_FOLDER / "no_rows.json")])
        self._connection.execute(f"create temp table {table} as {self._query(table)}")
        reading = Reading(set(kept))
        may_hold = may_hold and _within_holdings(may_hold)
        waiting = sorted(files, key=lambda file: (-file.delivery, file.name))
        while batch := _next_batch(waiting, reading.keys, may_hold):
            wanted = {file: may_hold(file) - reading.keys if may_hold else () for file in batch}
            first_file = len(self._parsed)
            causes = {
                file: "it is cut short, or not a JSON list"
                for file in batch
                if _lacks_its_end(file)
            }
            causes |= self._insert(table, [file for file in batch if file not in causes])
            spare = set().union(*map(may_hold, waiting)) if may_hold else set()
            self._set("spare", sorted(spare), "text[]")
            verdict = f"coalesce({flaw}, {_NO_SHOTS.format(key=key, is_shot=is_shot)})"
            with_rows = self._keep_sound_and_new(table, key, verdict, first_file, reading)
            for file in batch:
                if file in causes or (may_hold and file not in with_rows):
                    cause = causes.get(file, f"it holds no {file.role}")
                    reading.unreadable[file] = reading.reject(file, cause, wanted[file])
        return reading

    def number_rows(self, table: str) -> None:
        """Make the view `numbered_<table>`. Its `place` is in the match, whatever else was read."""
        self._connection.execute(
            f"""
            create temp view numbered_{table} as
            select own.*, own.rowid - openings.first_row as place from {table} as own
            inner join (select match_id, min(rowid) as first_row from {table} group by all)
                as openings using (match_id)
            """
        )

    def problems(
        self, listed: Set[str], events: Reading, *others: Reading
    ) -> duckdb.DuckDBPyRelation:
        """What the faults mean for each match. Only one without events is set aside."""
        unlisted = events.keys - listed
        rows = {(key, "excluded", "it has events but is not listed") for key in unlisted}
        for reading in (events, *others):
            for fault in reading.faults:
                for key in fault.keys or listed:
                    if key in reading.keys:
                        rows.add((key, "warning", f"{fault.reason}; an earlier delivery is used"))
                    else:
                        rows.add(
                            (key, "excluded" if reading is events else "warning", fault.reason)
                        )
        self._set("problems", sorted(rows), "text[][]")
        return self._connection.sql(
            "select problem[1] as match_id, problem[2] as severity, problem[3] as reason "
            "from unnest(getvariable('problems')) as problems (problem)"
        )

    def _query(self, name: str) -> str:
        return (self._folder / f"{name}.sql").read_text("utf-8")

    def _set_files(self, paths: list[str]) -> None:
        self._set("paths", [glob.escape(path) for path in paths], "text[]")
        self._set("first_file", len(self._parsed), "integer")

    def _set(self, variable: str, value: object, sql_type: str) -> None:
        # A bound parameter would make DuckDB import pandas, which costs as much as the parse.
        text = literal(json.dumps(value))
        self._connection.execute(f"set variable {variable} = {text}::json::{sql_type}")

    def _insert(self, table: str, batch: list[RawFile]) -> dict[RawFile, str]:
        """Parse the files together, halving a batch that fails until the broken ones are alone."""
        if not batch:
            return {}
        self._set_files([file.path for file in batch])
        try:
            self._connection.execute(f"insert into {table} {self._query(table)}")
        except _MALFORMED as error:
            if half := len(batch) // 2:
                return self._insert(table, batch[:half]) | self._insert(table, batch[half:])
            batch[0].location.stat()  # a store that cannot be reached is no fault of the file
            return {batch[0]: _cause(error)}
        self._parsed += batch
        return {}

    def _keep_sound_and_new(
        self, table: str, key: str, flaw: str, first_file: int, reading: Reading
    ) -> set[RawFile]:
        """Judge the rows of the files just parsed, and say which of those files had any."""
        found = self._connection.execute(
            f"select file_id, {key}, {flaw} from {table} "
            f"where file_id >= {first_file} and {key} is not null group by 1, 2 order by 1, 2"
        ).fetchall()
        rejected = []
        for file_id, value, cause in found:
            is_new = str(value) not in reading.keys and self._parsed[file_id].holds(str(value))
            if is_new and not cause:
                reading.keys.add(str(value))
                continue
            rejected.append([file_id, value])
            if is_new:
                reading.reject(self._parsed[file_id], cause, [str(value)])
        if rejected:
            self._set("rejected", rejected, "bigint[][]")
            self._connection.execute(
                f"delete from {table} "
                f"where [file_id, {key}] in (select unnest(getvariable('rejected')))"
            )
        return {self._parsed[file_id] for file_id in {row[0] for row in found}}


def files_by_key(files: Iterable[RawFile], may_hold: MayHold) -> dict[str, list[str]]:
    """For each key, the digests of the files that it may be read from, in their order."""
    found: dict[str, list[str]] = {}
    for file in files:
        for key in filter(file.holds, may_hold(file)):
            found.setdefault(key, []).append(file.digest)
    return found


def _within_holdings(may_hold: MayHold) -> MayHold:
    return cache(lambda file: frozenset(filter(file.holds, may_hold(file))))


def _next_batch(waiting: list[RawFile], done: Set[str], may_hold: MayHold | None) -> list[RawFile]:
    """Take from `waiting` the latest file that may hold each key still wanted."""
    batch, deferred = [], []
    claimed: set[str] = set()
    for file in waiting:
        wanted = may_hold(file) - done if may_hold else {"any"}
        if wanted & claimed:
            deferred.append(file)
        elif wanted:
            batch.append(file)
        claimed |= wanted
    waiting[:] = deferred
    return batch


def _lacks_its_end(file: RawFile) -> bool:
    """DuckDB takes a list that breaks off after a comma for a whole one. gzip has its own check."""
    if file.name.endswith(".gz"):
        return False
    with file.location.open("rb") as stream:
        stream.seek(max(stream.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        return not stream.read().rstrip().endswith(b"]")


def _cause(error: duckdb.Error) -> str:
    """What DuckDB's message comes to, as a clause."""
    message = str(error)
    number = re.search(r"record/value (\d+)", message)
    where = f" near entry {number[1]}" if number else ""
    if "UTF-8" in message:
        return "it is not UTF-8 text"
    if "Malformed JSON" in message:
        return f"its JSON is broken{where}"
    if isinstance(error, duckdb.IOException):
        return "it is cut short, or not packed as its name says"
    if value := re.search(r'(?:numerical:|string|format:) ["\']([^"\'\n]{0,40})["\']', message):
        return f"the value “{value[1]}”{where} is not written as the provider writes it"
    return f"it is not laid out as the provider's own files are{where and ',' + where}"
