"""What a step sees: its declared inputs as DuckDB views, the settings and a seed."""

import warnings
import zlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import duckdb

from football_dag.lake import storage
from football_dag.lake.catalog import literal
from football_dag.lake.lake import Parameters
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.raw import RawFile, RawStore
from football_dag.pipeline.keeping import Keeper
from football_dag.pipeline.order import Order

if TYPE_CHECKING:
    import pandas as pd

# By table name: a DataFrame, an Arrow table or a DuckDB relation, or in a pooled step one of them
# for each member. A table that is left out, or given as a string that says why, is skipped.
Outputs = Mapping[str, Any]

# The types that reach pandas through Arrow as they do from DuckDB, each with its type given nulls.
_PLAIN_TYPES = {
    "VARCHAR": None,
    "DOUBLE": None,
    "FLOAT": None,
    "TIMESTAMP": None,
    "BOOLEAN": "boolean",
    "TINYINT": "Int8",
    "SMALLINT": "Int16",
    "INTEGER": "Int32",
    "BIGINT": "Int64",
}


class Inputs:
    """The views have `source`, `league` and `season`, unless the step is for one league-season."""

    def __init__(self, order: Order, connection: duckdb.DuckDBPyConnection) -> None:
        self.keeper = Keeper(connection, order.recipe)
        self.members = order.members
        self.connection = connection
        self.settings = order.settings
        self.root = storage.locate(order.location)
        self.seed = zlib.crc32(order.task.key.encode())
        self._missing = order.missing
        self._files = order.files
        for name, value in order.variables.items():
            if isinstance(value, list | dict):
                connection.execute(f"set variable {name} = ?", [value])
            else:
                connection.execute(f"set variable {name} = {_constant(value)}")
        for name, select in order.views.items():
            connection.execute(f'create or replace view "{name}" with (defer_binding) as {select}')

    def table(self, name: str, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """An input in the order of its key."""
        selected = ", ".join(f'"{column}"' for column in columns) if columns else "*"
        return self.sql(f'select {selected} from "{name}"')

    def coded(
        self, name: str, columns: Sequence[str], member: LeagueSeason | None = None
    ) -> "pd.DataFrame":
        """One league-season of a required, stored input, with its text as categories.

        This takes a tenth of the time of `table`. Whole numbers become floats if any is null.
        """
        from pyarrow import parquet

        with self._files[name][member or self.members[0]].open("rb") as stream:
            file = parquet.ParquetFile(stream, read_dictionary=list(columns))
            frame: pd.DataFrame = file.read(columns, use_threads=False).to_pandas(use_threads=False)
        return frame

    def sql(self, query: str, params: Parameters = None) -> "pd.DataFrame":
        return _frame(self.connection.execute(query, params))

    def earlier(self, name: str, *, latest: bool = False) -> "pd.DataFrame":
        """A table's rows from the earlier pools of the series, or from the last that has any."""
        return self.sql(f'select * from "{"latest" if latest else "earlier"}_{name}"')

    def carried(self, name: str) -> "pd.DataFrame":
        """The last earlier pool's table, which each of its league-seasons holds a copy of."""
        return self.sql(
            f"""
            select * exclude (source, league, season, pool_year) from "latest_{name}"
            qualify dense_rank() over (order by league, season) = 1
            order by all
            """
        )

    def missing(self) -> dict[str, str]:
        """The optional inputs that a league-season lacks, each with the reason."""
        return dict(self._missing)

    def raw_files(self, role: str | None = None) -> list[RawFile]:
        """The stored files of one role or of all, the earliest delivery first."""
        files = (file for member in self.members for file in RawStore(self.root).files(member))
        return [file for file in files if role in (None, file.role)]


def _frame(result: duckdb.DuckDBPyConnection) -> "pd.DataFrame":
    """As `df()`, which takes four times as long over text, since it makes an object of each."""
    columns: list[Any] = result.description
    kinds = [str(column[1]) for column in columns]
    is_named_once = len({column[0].lower() for column in columns}) == len(kinds)
    if not is_named_once or not _PLAIN_TYPES.keys() >= set(kinds):
        return result.df()
    import pandas as pd

    with warnings.catch_warnings(action="ignore"):  # a relation would save a copy, and bind twice
        rows: Any = result.to_arrow_table()
    frame: pd.DataFrame = rows.to_pandas(use_threads=False)
    for name, kind in zip(rows.column_names, kinds, strict=True):
        if (nullable := _PLAIN_TYPES[kind]) and rows[name].null_count:
            frame[name] = pd.api.types.pandas_dtype(nullable).__from_arrow__(rows[name])
    return frame


def _constant(value: object) -> str:
    """Binding a parameter would make DuckDB import pandas, which a SQL model can do without."""
    if isinstance(value, float):
        return f"{literal(value)}::double"
    return literal(value) if isinstance(value, str) else "null" if value is None else str(value)
