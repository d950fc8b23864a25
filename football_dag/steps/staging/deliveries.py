"""Choosing among deliveries: the latest readable one of a match wins, and wins whole."""

import glob
import json
import re
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from football_dag.errors import UserError
from football_dag.lake.catalog import literal
from football_dag.lake.raw import RawFile

_FOLDER = Path(__file__).parent

# Valid JSON can be cut short too. A second half this brief was not played out, or not recorded.
EVENTS_FLAW = """
    case
        when count(distinct team_id) < 2 then 'it has events of one side only'
        when not coalesce(bool_or(period_id = 1), false) then 'it has no first half'
        when not coalesce(bool_or(period_id = 2 and time_seconds >= 30 * 60), false)
            then 'its events stop well before full time'
    end
"""


@dataclass(frozen=True)
class Fault:
    """Why a file could not be used, and for which matches; none means all of them."""

    file: RawFile
    cause: str
    keys: frozenset[str]

    def __str__(self) -> str:
        return f"{self.file.role} file {self.file.name} cannot be used: {self.cause}"


@dataclass
class Reading:
    """The keys (match ids, say) that were read into a table, and the faults met on the way."""

    keys: set[str] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)


class Reader:
    """Reads a provider's files into temporary tables, each with the SQL file of its name.

    Such a query reads the variable `paths`, and gives `first_file + file_index` as `file_id`.
    """

    def __init__(self, connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
        self._connection = connection
        self._folder = folder
        self._files: list[RawFile] = []
        connection.execute((_FOLDER / "macros.sql").read_text("utf-8"))

    def select(self, name: str) -> duckdb.DuckDBPyRelation:
        return self._connection.sql(self._query(name))

    def read(
        self,
        table: str,
        files: Iterable[RawFile],
        key: str,
        may_hold: Callable[[RawFile], Set[str]] | None = None,
        flaw: str = "null",
    ) -> Reading:
        """Keep each key's rows from the latest file in which they are sound.

        `may_hold` says which keys a file can have, so that a superseded one is never parsed.
        `flaw` is an aggregate over a key's rows that says what is wrong with them, or null.
        """
        self._set_files([str(_FOLDER / "no_rows.json")])
        self._connection.execute(f"create temp table {table} as {self._query(table)}")
        reading = Reading()
        waiting = sorted(files, key=lambda file: (-file.delivery, file.name))
        while batch := _next_batch(waiting, reading.keys, may_hold):
            first_file = len(self._files)
            for file, cause in self._insert(table, batch):
                wanted = frozenset(may_hold(file) - reading.keys if may_hold else ())
                reading.faults.append(Fault(file, cause, wanted))
            self._keep_sound_and_new(table, key, flaw, first_file, reading)
        return reading

    def _query(self, name: str) -> str:
        return (self._folder / f"{name}.sql").read_text("utf-8")

    def _set_files(self, paths: list[str]) -> None:
        self._set("paths", [glob.escape(path) for path in paths], "text[]")
        self._set("first_file", len(self._files), "integer")

    def _set(self, variable: str, value: object, sql_type: str) -> None:
        # A bound parameter would make DuckDB import pandas, which costs more than a league's parse.
        self._connection.execute(
            f"set variable {variable} = {literal(json.dumps(value))}::json::{sql_type}"
        )

    def _insert(self, table: str, batch: list[RawFile]) -> list[tuple[RawFile, str]]:
        """Parse the files together, halving a batch that fails until the broken ones are alone."""
        self._set_files([file.path for file in batch])
        try:
            self._connection.execute(f"insert into {table} {self._query(table)}")
        except (duckdb.InvalidInputException, duckdb.DataError, duckdb.IOException) as error:
            if half := len(batch) // 2:
                return self._insert(table, batch[:half]) + self._insert(table, batch[half:])
            batch[0].location.stat()  # a store that cannot be reached is no fault of the file
            return [(batch[0], _cause(error, batch[0]))]
        self._files += batch
        return []

    def _keep_sound_and_new(
        self, table: str, key: str, flaw: str, first_file: int, reading: Reading
    ) -> None:
        found = self._connection.execute(
            f"select file_id, {key}, {flaw} from {table} "
            f"where file_id >= {first_file} and {key} is not null group by 1, 2 order by 1, 2"
        ).fetchall()
        rejected = []
        for file_id, value, cause in found:
            is_new = str(value) not in reading.keys
            if is_new and cause:
                reading.faults.append(Fault(self._files[file_id], cause, frozenset([str(value)])))
            if is_new and not cause:
                reading.keys.add(str(value))
            else:
                rejected.append([file_id, value])
        if rejected:
            self._set("rejected", rejected, "bigint[][]")
            self._connection.execute(
                f"delete from {table} "
                f"where [file_id, {key}] in (select unnest(getvariable('rejected')))"
            )

    def problems(
        self, listed: Set[str], events: Reading, *others: Reading
    ) -> duckdb.DuckDBPyRelation:
        """What the faults mean for each match. Only a match without events is set aside."""
        rows = {
            (key, "excluded", "it has events but is not listed") for key in events.keys - listed
        }
        explained: set[str] = set()
        for reading in (events, *others):
            for fault in reading.faults:
                for key in fault.keys or listed:
                    if reading is events and key not in events.keys:
                        rows.add((key, "excluded", str(fault)))
                        explained.add(key)
                    elif key in reading.keys:
                        rows.add((key, "warning", f"{fault}; an earlier delivery is used"))
                    else:
                        rows.add((key, "warning", str(fault)))
        missing = listed - events.keys - explained
        rows |= {(key, "excluded", "no events were delivered for it") for key in missing}
        self._set("problems", sorted(rows), "text[][]")
        return self._connection.sql(
            "select problem[1] as match_id, problem[2] as severity, problem[3] as reason "
            "from unnest(getvariable('problems')) as problems (problem)"
        )


def require(reading: Reading, expected: str) -> None:
    """Fail the league-season for want of a file that all its matches need."""
    if not reading.keys:
        raise UserError(f"The {reading.faults[0]}." if reading.faults else f"Add its {expected}.")


def _next_batch(
    waiting: list[RawFile], done: Set[str], may_hold: Callable[[RawFile], Set[str]] | None
) -> list[RawFile]:
    """Take from `waiting` the latest file that may hold each key still wanted."""
    batch, deferred = [], []
    claimed: set[str] = set()
    for file in waiting:
        wanted = may_hold(file) - done if may_hold else {""}
        if wanted & claimed:
            deferred.append(file)
        elif wanted:
            batch.append(file)
            claimed |= wanted
    waiting[:] = deferred
    return batch


def _cause(error: duckdb.Error, file: RawFile) -> str:
    """The first sentence of DuckDB's message, without the file's place in the lake."""
    message = str(error).replace(file.path, file.name).replace(f' in file "{file.name}"', "")
    return re.split(r"\.\s|\n", message.partition("Error: ")[2])[0].rstrip(". ")
