"""From a step's result to Parquet files: naming, typing, checking, and writing aside."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.catalog import literal
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.receipts import Part, Receipt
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


class Publisher:
    """Drafts a task's files. They replace the old ones when `drafts` closes without an error."""

    def __init__(
        self, lake: Lake, step: Step, connection: duckdb.DuckDBPyConnection, drafts: ExitStack
    ) -> None:
        self._lake = lake
        self._step = step
        self._split_by = _SPLIT_BY[step.scope]
        self._connection = connection
        self._drafts = drafts

    def draft(
        self, results: dict[Table, Any], members: list[LeagueSeason]
    ) -> Iterator[tuple[Table, LeagueSeason, Part]]:
        # Every table is in place before any is checked, so that a check may read its siblings.
        for table, result in results.items():
            self._hold(table, result, members)
        for table in results:
            found = {c: offenders(self._connection, self._step, c) for c in table.checks}
            for check, rows in found.items():
                if rows and check.severity == "error":
                    raise CheckFailed(table, check, rows)
            for member in members:
                named = {check.name: name_offenders(rows, member) for check, rows in found.items()}
                warnings = {name: text for name, text in named.items() if text}
                yield table, member, self._write(table, member, warnings)

    def _hold(self, table: Table, result: Any, members: list[LeagueSeason]) -> None:
        """Keep the result as a DuckDB table, typed as declared and sorted by its key."""
        self._connection.register("_result", result)
        given = {name.lower() for name in self._connection.sql("select * from _result").columns}
        select = "select * from _result"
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
        order = ", ".join(f'"{column}"' for column in table.key) or "all"
        self._connection.execute(f'create temp table "{table.name}" as {typed} order by {order}')
        self._connection.unregister("_result")

    def _partition(self, member: LeagueSeason) -> str:
        return f"({', '.join(literal(getattr(member, column)) for column in self._split_by)})"

    def _write(self, table: Table, member: LeagueSeason, warnings: dict[str, str]) -> Part:
        select = f'select * from "{table.name}"'
        if split := ", ".join(self._split_by):
            own = " and ".join(f"{c} = {literal(getattr(member, c))}" for c in self._split_by)
            select = f'select * exclude ({split}) from "{table.name}" where {own}'
        if table.skip_if_empty and not self._connection.execute(f"{select} limit 1").fetchall():
            return Part(reason=table.skip_if_empty)
        target = self._lake.table_file(table.name, member)
        draft = self._drafts.enter_context(storage.written_aside(target))
        copy = f"copy ({select}) to {literal(draft)} (format parquet, use_tmp_file false)"
        [(rows,)] = self._connection.execute(copy).fetchall()
        return Part(storage.digest_of(draft), rows, warnings=warnings)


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
                version = known_versions.get(file) or storage.versions([file]).get(file)
                if not part.describes(file, version):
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
