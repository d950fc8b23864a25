"""What a step sees: its declared inputs as DuckDB views, the settings and a seed."""

import zlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import duckdb

from football_dag.lake import catalog, schema
from football_dag.lake.lake import Parameters
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.raw import RawFile
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.plan import Plan, Task

if TYPE_CHECKING:
    import pandas as pd

# By table name: a DataFrame, an Arrow table or a DuckDB relation. A table that is left out, or
# given as a string that says why, is skipped.
Outputs = Mapping[str, Any]


class Inputs:
    """The views have `source`, `league` and `season` in a pool's step, and not in a league's."""

    def __init__(
        self,
        plan: Plan,
        task: Task,
        members: list[LeagueSeason],
        connection: duckdb.DuckDBPyConnection,
    ) -> None:
        self.members = members
        self.connection = connection
        self.settings = plan.settings
        self.root = plan.lake.root
        self.seed = zlib.crc32(task.key.encode())
        self._plan = plan
        self._task = task
        self._create_views()

    def table(self, name: str, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """An input in the order of its key."""
        selected = ", ".join(f'"{column}"' for column in columns) if columns else "*"
        return self.sql(f'select {selected} from "{name}"')

    def sql(self, query: str, params: Parameters = None) -> "pd.DataFrame":
        return self.connection.execute(query, params).df()

    def earlier(self, name: str, *, latest: bool = False) -> "pd.DataFrame":
        """A table's rows from the earlier pools of the series, or from the last that has any."""
        view = f'"earlier_{name}"'
        last = f" where pool_year = (select max(pool_year) from {view})"
        return self.sql(f"select * from {view}{last if latest else ''}")

    def carried(self, name: str) -> "pd.DataFrame":
        """The last earlier pool's table, which each of its league-seasons holds a copy of."""
        return self.sql(
            f"""
            select * exclude (source, league, season, pool_year) from "earlier_{name}"
            qualify dense_rank() over (order by pool_year desc, league, season) = 1
            order by all
            """
        )

    def missing(self) -> dict[str, str]:
        """The optional inputs that a league-season lacks, each with the reason."""
        names = self._task.step.optional_inputs
        parts = ((name, self._plan.part(name, self.members[0])) for name in names)
        return {name: part.reason for name, part in parts if part.reason}

    def raw_files(self, role: str | None = None) -> list[RawFile]:
        """The stored files of one role or of all, the earliest delivery first."""
        files = (file for member in self.members for file in self._plan.lake.raw.files(member))
        return [file for file in files if role in (None, file.role)]

    def _create_views(self) -> None:
        step = self._task.step
        needs = graph.needs(step, self.members[0].provider)
        is_pooled = step.scope == "pool"
        for name in needs.stored:
            self._view(name, self._scan(name, self.members, is_pooled))
        for name in step.earlier:
            scan = self._scan(name, self._plan.earlier_members(self._task), True)
            self._view(f"earlier_{name}", f"select *, season[:4]::int as pool_year from ({scan})")
        for each in (*needs.views, step):
            self._set_variables(each)
        for view in needs.views:
            self._create_ephemeral(view)

    def _scan(self, name: str, members: list[LeagueSeason], with_partition: bool) -> str:
        published = (member for member in members if self._plan.part(name, member).digest)
        files = [self._plan.lake.table_file(name, member) for member in published]
        return catalog.scan(schema.tables()[name], files, with_partition=with_partition)

    def _set_variables(self, step: Step) -> None:
        for section in step.settings:
            for name, value in getattr(self.settings, section).model_dump(mode="json").items():
                self.connection.execute(f"set variable {section}_{name} = ?", [value])

    def _create_ephemeral(self, step: Step) -> None:
        body = step.body(self.members[0].provider)
        for table in step.tables:
            select = table.typed(f"({body.read_text('utf-8')}\n)") if body else table.empty()
            self._view(table.name, select)

    def _view(self, name: str, select: str) -> None:
        self.connection.execute(f'create or replace view "{name}" as {select}')
