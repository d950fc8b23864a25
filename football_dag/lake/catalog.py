"""DuckDB connections, and views over the lake's Parquet files."""

import glob
import itertools
import os
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import duckdb

from football_dag.lake import storage
from football_dag.lake.schema import PARTITION_COLUMNS, Table

__all__ = ["PARTITION_COLUMNS", "connect", "literal", "scan"]

_catalog_numbers = itertools.count()


@contextmanager
def connect(
    root: Path, threads: int | None = None, *, is_locked: bool = False
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection to an empty catalog of its own.

    A locked one can change no setting, as a select could otherwise log or profile to a file.
    """
    if storage.is_remote(root):
        from football_dag.lake.s3.snapshot import attached

        # A file system belongs to a whole engine, so this one cannot be shared.
        with _start_engine(threads, is_locked) as connection, attached(connection):
            connection.execute("set enable_progress_bar = false")
            yield connection
        return
    engine, name = _engine(threads, is_locked, os.getpid()), f"scratch_{next(_catalog_numbers)}"
    with engine.cursor() as connection:
        connection.execute(f"attach ':memory:' as {name}; use {name}")
        connection.execute("set enable_progress_bar = false")
        try:
            yield connection
        finally:
            try:
                engine.cursor().execute(f"detach {name}")
            except duckdb.FatalException:
                _engine.cache_clear()  # an internal error has invalidated it


@lru_cache(maxsize=8)
def _engine(threads: int | None, is_locked: bool, process: int) -> duckdb.DuckDBPyConnection:
    """Starting DuckDB takes longer than most of a build's queries, so a process does it once."""
    return _start_engine(threads, is_locked)


def _start_engine(threads: int | None, is_locked: bool) -> duckdb.DuckDBPyConnection:
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        # Files are replaced under their names, so nothing may be remembered of them.
        "enable_external_file_cache": False,
        "temp_directory": str(Path(tempfile.gettempdir(), f"football-dag-{uuid.uuid4().hex}")),
    }
    engine = duckdb.connect(config=config | ({"threads": threads} if threads else {}))
    if is_locked:
        engine.execute(
            "set allowed_configs = ['enable_progress_bar']; set lock_configuration = true"
        )
    return engine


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
    # By name, since any folder above the lake that is called `key=value` would be a column too.
    names = ", ".join(literal(column.name) for column in table.columns)
    own = f"columns(lambda name: name in ({names}))"
    return f"select {partition}, {own} from read_parquet([{paths}], {options})"
