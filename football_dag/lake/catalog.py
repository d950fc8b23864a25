"""DuckDB connections, and views over the lake's Parquet files."""

import glob
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import duckdb

from football_dag.lake import storage
from football_dag.lake.schema import Table

PARTITION_COLUMNS = ("source", "league", "season")


def connect(root: Path, threads: int | None = None) -> duckdb.DuckDBPyConnection:
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        "temp_directory": str(Path(tempfile.gettempdir(), "football-dag-spill")),
    }
    connection = duckdb.connect(config=config | ({"threads": threads} if threads else {}))
    connection.execute("set enable_progress_bar = false")
    if storage.is_remote(root):
        connection.register_filesystem(cast(Any, root).fs)
    return connection


def literal(text: object) -> str:
    """Quote text for the places where DuckDB takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def scan(table: Table, files: Sequence[Path], *, with_partition: bool) -> str:
    """A select over some of a table's files, which has the table's columns even with no file."""
    if not files:
        partition = "".join(f"null::text as {column}, " for column in PARTITION_COLUMNS)
        return f"select {partition if with_partition else ''}* from ({table.empty()})"
    paths = ", ".join(literal(glob.escape(str(file))) for file in files)
    if not with_partition:
        return f"select * from read_parquet([{paths}], hive_partitioning = false)"
    # Between an upgrade and the next build, older files may lack a column.
    options = "hive_partitioning = true, hive_types_autocast = false, union_by_name = true"
    partition = ", ".join(PARTITION_COLUMNS)
    return f"select {partition}, * exclude ({partition}) from read_parquet([{paths}], {options})"
