"""From a step's result to Parquet files: naming, typing, checking, and writing aside."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from football_dag.errors import UserError
from football_dag.lake import catalog, storage
from football_dag.lake.catalog import literal
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.receipts import NOT_BUILT, Part, Receipt
from football_dag.lake.schema import KEY_CHECK, PARTITION_COLUMNS, Check, Table
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.versions import hash_of

_ROWS_NAMED = 25
# A column with more values than a league has players is of measurements, and seldom repeats one.
_PARQUET = (
    "format parquet, use_tmp_file false, dictionary_size_limit 2500, write_bloom_filter false"
)
_OUT_OF_ORDER = "the keys do not ascend"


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


class _Draft(NamedTuple):
    file: Path
    rows: int


class _Written(NamedTuple):
    drafts: list[_Draft]
    has_sound_key: bool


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
        self._connection = connection
        self._drafts = drafts
        self._previous = previous
        self._places: dict[Path, Path] = {}  # each file's draft, which a second attempt overwrites

    def draft(
        self, results: dict[Table, Any], members: list[LeagueSeason]
    ) -> Iterator[tuple[Table, LeagueSeason, Part]]:
        # Every table is in place before any is checked, so that a check may read its siblings.
        written = {
            table: self._write_in_order(table, own, members) for table, own in results.items()
        }
        found = {table: self._check(table, own.has_sound_key) for table, own in written.items()}
        for table, (drafts, _) in written.items():
            for member, (draft, count) in zip(members, drafts, strict=True):
                named = {name: name_offenders(rows, member) for name, rows in found[table].items()}
                warnings = {name: text for name, text in named.items() if text}
                part = Part(storage.digest_of(draft), count, warnings=warnings)
                if table.skip_if_empty and not count:
                    part = Part(reason=table.skip_if_empty)
                if part.reason or self._is_published(table, member, part):
                    draft.unlink()
                yield table, member, part

    def _write_in_order(self, table: Table, result: Any, members: list[LeagueSeason]) -> _Written:
        """Rows that are said to be sorted are taken at their word, and sorted if they were not."""
        if not table.key:
            return _Written(self._write(table, result, members, "order by all"), True)
        order = f"order by {', '.join(_key(table))}"
        for sorting in ("", order) if table.is_presorted else (order,):
            try:
                return _Written(self._write(table, result, members, sorting, _guard(table)), True)
            except duckdb.InvalidInputException as error:
                if _OUT_OF_ORDER not in str(error):
                    raise
        return _Written(self._write(table, result, members, order), has_sound_key=False)

    def _write(
        self, table: Table, result: Any, members: list[LeagueSeason], order: str, guard: str = ""
    ) -> list[_Draft]:
        """Each member's draft. The checks can then read the whole under the table's name."""
        if table.split_by and not isinstance(result, dict):
            select = f"from ({self._shaped(table, self._source(result), members)} {order}) {guard}"
            self._connection.execute(f'create temp table "{table.name}" as {select}')
            rows = f'select {_own_columns(table)} from "{table.name}" where'
            return [self._copy(f"{rows} {_is_of(table, each)}", table, each) for each in members]
        drafts, scans = [], []
        for member in members:
            source = self._source(result[member] if table.split_by else result)
            drafts.append(self._write_own(table, source, member, order, guard))
            scan = catalog.scan(table, [drafts[-1].file], with_partition=False)
            scans.append(f"select {_leading(table, member)}* from ({scan})")
        checks = (check for each in self._step.tables for check in each.checks)
        if not guard or any(check.name != KEY_CHECK for check in checks):
            view = f'create temp view "{table.name}" with (defer_binding) as '
            self._connection.execute(view + " union all ".join(scans))
        return drafts

    def _write_own(
        self, table: Table, source: str, member: LeagueSeason, order: str, guard: str
    ) -> _Draft:
        def copy(typed: str) -> _Draft:
            select = f"select {_own_columns(table)} from ({typed} {order}) {guard}"
            return self._copy(select, table, member)

        if not table.split_by and not any(graph.name_lookups(self._step, table)):
            # Asking a query for its columns costs as much as running a small one.
            with suppress(duckdb.BinderException):
                return copy(table.typed(source))
        return copy(self._shaped(table, source, [member]))

    def _source(self, result: Any) -> str:
        if isinstance(result, Select):
            return f"({result.text}\n)"
        self._connection.register("_result", result)
        return "_result"

    def _shaped(self, table: Table, source: str, members: list[LeagueSeason]) -> str:
        """A select of the result with its names looked up, typed as declared."""
        select = f"select * from {source}"
        given = {name.lower() for name in self._connection.sql(select).columns}
        if table.split_by and "league" not in given:
            owners = " union all ".join(f"select {_leading(table, each)}" for each in members)
            select += f", ({owners})"
        for column, kind in graph.name_lookups(self._step, table):
            if column not in given and column.removesuffix("name") + "id" in given:
                select = _with_name(select, column, kind, table.split_by)
                given.add(column)
        if lacking := [column.name for column in table.columns if column.name.lower() not in given]:
            raise UserError(
                f"{table.name} lacks {', '.join(lacking)}, which {self._step.declaration} declares."
            )
        leading = "".join(f"{column}::text as {column}, " for column in table.split_by)
        return table.typed(f"({select})").replace("select ", f"select {leading}", 1)

    def _copy(self, select: str, table: Table, member: LeagueSeason) -> _Draft:
        target = self._lake.table_file(table.name, member)
        if target not in self._places:
            self._places[target] = self._drafts.enter_context(storage.written_aside(target))
        draft = self._places[target]
        copy = f"copy ({select}) to {literal(draft)} ({_PARQUET})"
        [(count,)] = self._connection.execute(copy).fetchall()
        return _Draft(draft, count)

    def _check(self, table: Table, has_sound_key: bool) -> dict[str, list[dict[str, Any]]]:
        found = {}
        for check in table.checks:
            if not (check.name == KEY_CHECK and has_sound_key):
                found[check.name] = offenders(self._connection, check)
                if found[check.name] and check.severity == "error":
                    raise CheckFailed(table, check, found[check.name])
        return found

    def _is_published(self, table: Table, member: LeagueSeason, part: Part) -> bool:
        old = self._previous.part(table.name, member.key) if self._previous else NOT_BUILT
        file = self._lake.table_file(table.name, member)
        return old.digest == part.digest and old.is_whole_at(file)


def offenders(connection: duckdb.DuckDBPyConnection, check: Check) -> list[dict[str, Any]]:
    result = connection.execute(check.query)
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


def _key(table: Table) -> list[str]:
    return [f'"{column}"' for column in (*table.split_by, *table.key)]


def _guard(table: Table) -> str:
    """Comparing neighbours as they pass shows that a key is unique, at next to no cost."""
    falls = "true"
    for column in reversed(_key(table)):
        before = f"lag({column}) over ()"
        falls = f"if({column} = {before}, {falls}, {column} < {before})"
    lacks = " or ".join(f'"{column}" is null' for column in table.key)
    return f"qualify if({falls} or {lacks}, error('{_OUT_OF_ORDER}'), true)"


def _own_columns(table: Table) -> str:
    return f"* exclude ({', '.join(table.split_by)})" if table.split_by else "*"


def _leading(table: Table, member: LeagueSeason) -> str:
    return "".join(f"{literal(getattr(member, name))} as {name}, " for name in table.split_by)


def _is_of(table: Table, member: LeagueSeason) -> str:
    return " and ".join(f"{name} = {literal(getattr(member, name))}" for name in table.split_by)


def _with_name(select: str, column: str, kind: str, split_by: tuple[str, ...]) -> str:
    same = [f'result."{column.removesuffix("name")}id"::text = names.{kind}_id']
    same += (f"result.{each} = names.{each}" for each in split_by)
    return (
        f'select result.*, names.{kind}_name as "{column}" '
        f"from ({select}) as result left join {kind}s as names on {' and '.join(same)}"
    )
