"""From a step's result to Parquet files: naming, typing, checking, and writing aside."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import duckdb

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.catalog import literal
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.schema import Check, Table
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.receipts import Part


class CheckFailed(UserError):
    def __init__(self, table: Table, check: Check, count: int, example: dict[str, Any]) -> None:
        self.name = f"{table.name}.{check.name}"
        super().__init__(
            f"{table.name} fails its check {check.name} ({check.description.strip()}) "
            f"on {count} rows, such as {example}"
        )


class Publisher:
    """Drafts a task's files. They replace the old ones when `drafts` closes without an error."""

    def __init__(
        self, lake: Lake, step: Step, connection: duckdb.DuckDBPyConnection, drafts: ExitStack
    ) -> None:
        self._lake = lake
        self._step = step
        self._connection = connection
        self._drafts = drafts

    def draft(
        self, results: dict[Table, Any], members: list[LeagueSeason]
    ) -> Iterator[tuple[Table, LeagueSeason, Part]]:
        # Every table is in place before any is checked, so that a check may read its siblings.
        for table, result in results.items():
            self._hold(table, result, members)
        for table in results:
            warnings = self._check(table)
            for member in members:
                yield table, member, self._write(table, member, warnings)

    def _hold(self, table: Table, result: Any, members: list[LeagueSeason]) -> None:
        """Keep the result as a DuckDB table, typed as declared and sorted by its key."""
        self._connection.register("_result", result)
        given = self._connection.sql("select * from _result").columns
        select = "select * from _result"
        is_pooled = self._step.scope == "pool"
        if is_pooled and "league" not in given:
            rows = ", ".join(f"({literal(m.league)}, {literal(m.season)})" for m in members)
            select = f"select * from _result, (values {rows}) as members (league, season)"
        for column, kind in graph.name_lookups(self._step, table):
            if column not in given:
                select = _with_name(select, column, kind, is_pooled)
        typed = table.typed(f"({select})")
        if is_pooled:
            typed = typed.replace("select ", "select league::text league, season::text season, ", 1)
        order = ", ".join(f'"{column}"' for column in table.key)
        ordered = f"{typed} order by {order}" if order else typed
        self._connection.execute(f'create temp table "{table.name}" as {ordered}')
        self._connection.unregister("_result")

    def _check(self, table: Table) -> dict[str, int]:
        warnings = {}
        for check in table.checks:
            query = check.query
            if check.name == "key_is_unique" and self._step.scope == "pool":
                query = query.replace("select ", "select league, season, ", 1)
            offenders = self._connection.execute(query)
            rows = offenders.fetchall()
            if rows and check.severity == "error":
                example = dict(zip((c[0] for c in offenders.description), rows[0], strict=True))
                raise CheckFailed(table, check, len(rows), example)
            if rows:
                warnings[check.name] = len(rows)
        return warnings

    def _write(self, table: Table, member: LeagueSeason, warnings: dict[str, int]) -> Part:
        select = f'select * from "{table.name}"'
        if self._step.scope == "pool":
            own = f"league = {literal(member.league)} and season = {literal(member.season)}"
            select = f'select * exclude (league, season) from "{table.name}" where {own}'
        if table.skip_if_empty and not self._connection.execute(f"{select} limit 1").fetchall():
            return Part(reason=table.skip_if_empty)
        target = self._lake.table_file(table.name, member)
        draft = self._drafts.enter_context(storage.written_aside(target))
        copy = f"copy ({select}) to {literal(draft)} (format parquet, use_tmp_file false)"
        [(rows,)] = self._connection.execute(copy).fetchall()
        return Part(storage.digest_of(draft), rows, warnings=warnings)


def _with_name(select: str, column: str, kind: str, is_pooled: bool) -> str:
    condition = f'result."{column.removesuffix("name")}id"::text = names.{kind}_id'
    if is_pooled:
        condition += " and result.league = names.league and result.season = names.season"
    return (
        f'select result.*, names.{kind}_name as "{column}" '
        f"from ({select}) as result left join {kind}s as names on {condition}"
    )
