"""From a step's result to Parquet files: naming, typing, checking, and writing aside."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from football_dag.errors import UserError
from football_dag.lake import catalog, storage
from football_dag.lake.catalog import literal
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.receipts import NOT_BUILT, Part, Receipt
from football_dag.lake.schema import PARTITION_COLUMNS, Check, Table
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.versions import hash_of

_ROWS_NAMED = 25
# The columns by which a result is split among its league-seasons.
_SPLIT_BY = {"league": (), "pool": PARTITION_COLUMNS[1:], "lake": PARTITION_COLUMNS}


class CheckFailed(UserError):
    def __init__(self, table: Table, check: Check, offenders: list[dict[str, Any]]) -> None:
        self.name = f"{table.name}.{check.name}"
        super().__init__(
            f"{table.name} fails its check {check.name} ({check.description.strip()}) "
            f"on {len(offenders)} rows, such as {_row(offenders[0])}"
        )


@dataclass(frozen=True)
class Select:
    """A SQL model's result. As text it is bound once more, and as a relation three times."""

    text: str


class Publisher:
    """Drafts a task's files. They replace the old ones when `drafts` closes without an error.

    A file that `previous` published is left alone if its draft has the same bytes.
    """

    def __init__(
        self,
        lake: Lake,
        step: Step,
        connection: duckdb.DuckDBPyConnection,
        drafts: ExitStack,
        previous: Receipt | None,
    ) -> None:
        self._lake = lake
        self._step = step
        self._split_by = _SPLIT_BY[step.scope]
        self._connection = connection
        self._drafts = drafts
        self._previous = previous

    def draft(
        self, results: dict[Table, Any], members: list[LeagueSeason]
    ) -> Iterator[tuple[Table, LeagueSeason, Part]]:
        # Every table is in place before any is checked, so that a check may read its siblings.
        written = {table: self._write(table, result, members) for table, result in results.items()}
        found = {table: self._check(table) for table in results}
        for table, drafts in written.items():
            for member, (draft, count) in zip(members, drafts, strict=True):
                named = {name: name_offenders(rows, member) for name, rows in found[table].items()}
                warnings = {name: text for name, text in named.items() if text}
                part = Part(storage.digest_of(draft), count, warnings=warnings)
                if table.skip_if_empty and not count:
                    part = Part(reason=table.skip_if_empty)
                if part.reason or self._is_published(table, member, part):
                    draft.unlink()
                yield table, member, part

    def _write(
        self, table: Table, result: Any, members: list[LeagueSeason]
    ) -> list[tuple[Path, int]]:
        """Each member's draft and its rows. The whole can then be read under the table's name."""
        if isinstance(result, Select):
            source = f"({result.text}\n)"
        else:
            source = "_result"
            self._connection.register(source, result)
        select, name = self._shaped(table, source, members), f'"{table.name}"'
        if split := ", ".join(self._split_by):
            self._connection.execute(f"create temp table {name} as {select}")
            rows = f"select * exclude ({split}) from {name} where"
            return [self._copy(f"{rows} {self._is_of(each)}", table, each) for each in members]
        draft, count = self._copy(select, table, *members)
        scan = catalog.scan(table, [draft], with_partition=False)
        self._connection.execute(f"create temp view {name} with (defer_binding) as {scan}")
        return [(draft, count)]

    def _shaped(self, table: Table, source: str, members: list[LeagueSeason]) -> str:
        """A select of the result, typed as declared and sorted by its key."""
        select = f"select * from {source}"
        given = {name.lower() for name in self._connection.sql(select).columns}
        if self._split_by and "league" not in given:
            rows = ", ".join(self._partition(member) for member in members)
            select += f", (values {rows}) as members ({', '.join(self._split_by)})"
        for column, kind in graph.name_lookups(self._step, table):
            if column not in given and column.removesuffix("name") + "id" in given:
                select = _with_name(select, column, kind, self._split_by)
                given.add(column)
        if lacking := [column.name for column in table.columns if column.name.lower() not in given]:
            raise UserError(
                f"{table.name} lacks {', '.join(lacking)}, which {self._step.declaration} declares."
            )
        leading = "".join(f"{column}::text as {column}, " for column in self._split_by)
        typed = table.typed(f"({select})").replace("select ", f"select {leading}", 1)
        return f"{typed} order by {', '.join(self._key(table)) if table.key else 'all'}"

    def _key(self, table: Table) -> list[str]:
        return [f'"{column}"' for column in (*self._split_by, *table.key)]

    def _partition(self, member: LeagueSeason) -> str:
        return f"({', '.join(literal(getattr(member, column)) for column in self._split_by)})"

    def _is_of(self, member: LeagueSeason) -> str:
        return " and ".join(f"{c} = {literal(getattr(member, c))}" for c in self._split_by)

    def _copy(self, select: str, table: Table, member: LeagueSeason) -> tuple[Path, int]:
        target = self._lake.table_file(table.name, member)
        draft = self._drafts.enter_context(storage.written_aside(target))
        copy = f"copy ({select}) to {literal(draft)} (format parquet, use_tmp_file false)"
        [(count,)] = self._connection.execute(copy).fetchall()
        return draft, count

    def _check(self, table: Table) -> dict[str, list[dict[str, Any]]]:
        found = {}
        for check in table.checks:
            if check.name != "key_is_unique" or self._breaks_key(table):
                found[check.name] = offenders(self._connection, self._step, check)
                if found[check.name] and check.severity == "error":
                    raise CheckFailed(table, check, found[check.name])
        return found

    def _breaks_key(self, table: Table) -> bool:
        """Sorted rows need only be compared with their neighbours, at a fifth of the cost."""
        repeats = " and ".join(f"{column} = lag({column}) over ()" for column in self._key(table))
        lacks = " or ".join(f'"{column}" is null' for column in table.key)
        query = f'select 1 from "{table.name}" qualify {repeats} or {lacks}'
        return bool(self._connection.execute(query).fetchall())

    def _is_published(self, table: Table, member: LeagueSeason, part: Part) -> bool:
        old = self._previous.part(table.name, member.key) if self._previous else NOT_BUILT
        file = self._lake.table_file(table.name, member)
        return old.digest == part.digest and old.is_whole_at(file)


def offenders(
    connection: duckdb.DuckDBPyConnection, step: Step, check: Check
) -> list[dict[str, Any]]:
    query = check.query
    if check.name == "key_is_unique":
        leading = "".join(f"{column}, " for column in _SPLIT_BY[step.scope])
        query = query.replace("select ", f"select {leading}", 1)
    result = connection.execute(query)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def name_offenders(rows: list[dict[str, Any]], member: LeagueSeason) -> str:
    """A league-season's offending rows, one to a line. A row that names none counts for all."""
    partition = {column: getattr(member, column) for column in PARTITION_COLUMNS}
    lines = sorted(_row(row) for row in rows if partition | row == row | partition)
    hidden = len(lines) - _ROWS_NAMED
    return "\n".join(lines[:_ROWS_NAMED] + ([f"and {hidden} more"] if hidden > 0 else []))


def folder_part(lake: Lake, step: Step) -> Part:
    """The files that a step wrote for itself, known by their names, sizes and times."""
    folder = (lake.root / str(step.writes)).parent
    if storage.is_remote(folder):
        found = storage.folder_versions(folder)
    else:
        files = [Path(parent, name) for parent, _, names in os.walk(folder) for name in names]
        found = {str(file): version for file, version in storage.versions(files).items()}
    listing = sorted((name.removeprefix(str(folder)), version) for name, version in found.items())
    return Part(hash_of(listing), len(listing))


def is_intact(
    lake: Lake,
    step: Step,
    receipt: Receipt,
    members: Sequence[LeagueSeason],
    known_versions: Mapping[Path, object],
) -> bool:
    """Whether all that a task published is still there, unchanged."""
    if step.writes:
        return receipt.part(step.name, "lake") == folder_part(lake, step)
    for table in step.tables:
        for member in members:
            if (part := receipt.part(table.name, member.key)).digest:
                file = lake.table_file(table.name, member)
                if not part.is_whole_at(file, known_versions.get(file)):
                    return False
    return True


def _row(row: dict[str, Any]) -> str:
    return ", ".join(f"{column} {value}" for column, value in row.items())


def _with_name(select: str, column: str, kind: str, split_by: tuple[str, ...]) -> str:
    same = [f'result."{column.removesuffix("name")}id"::text = names.{kind}_id']
    same += (f"result.{each} = names.{each}" for each in split_by)
    return (
        f'select result.*, names.{kind}_name as "{column}" '
        f"from ({select}) as result left join {kind}s as names on {' and '.join(same)}"
    )
