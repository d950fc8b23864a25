"""The lake as people and programs read it."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from football_dag.errors import UserError, did_you_mean
from football_dag.lake import catalog, receipts, schema, storage
from football_dag.lake.origins import Origins
from football_dag.lake.partitions import LeagueSeason, choose
from football_dag.lake.raw import Damage, RawStore

if TYPE_CHECKING:
    import pandas as pd

    from football_dag.settings import Settings

FORMAT_VERSION = 2
LAKE_VARIABLE = "FOOTBALL_DAG_LAKE"
DEMO_LAKE = "demo_lake"
_READ_ATTEMPTS = 20
_LISTING_WORDS = {"tables", "columns", "duckdb_views", "duckdb_columns"}
_READ_ONLY = "Queries are read-only: select, pivot, describe, show and summarize."

Parameters = Sequence[Any] | Mapping[str, Any] | None
Result = TypeVar("Result")


class Lake:
    """A folder, or an `s3://` address, of raw files and the tables built from them.

    With no location it is `FOOTBALL_DAG_LAKE`, else `./data_lake`.
    """

    def __init__(self, location: str | os.PathLike[str] | None = None) -> None:
        self.root = storage.locate(location or os.environ.get(LAKE_VARIABLE) or "data_lake")
        if key := re.search(r"[/\\](source|league|season)=", str(self.root)):
            raise UserError(f"Move the lake: {key[0]} in its path would pass for a partition.")
        self.raw = RawStore(self.root)
        self.origins = Origins(self.root)
        self._marker = self.root / "lake.json"
        try:
            marker = storage.read(self._marker)
        except OSError as error:
            raise UserError(f"The lake at {self.root} cannot be read. {error}") from error
        if marker is not None:
            self._format_in(marker)
        elif self.root.is_file():
            raise UserError(f"{self.root} is a file, and a lake is a folder.")

    def __repr__(self) -> str:
        return f"Lake({str(self.root)!r})"

    @property
    def settings(self) -> "Settings":
        from football_dag.settings import read_settings

        return read_settings(self.root / "settings.toml")

    def exists(self) -> bool:
        return self._marker.exists()

    def create(self) -> None:
        """Mark the folder as a lake and write its settings file, unless that is done."""
        if self.exists():
            return
        from football_dag.settings import commented_defaults

        with storage.locked(self.root, "create"):
            if not (self.root / "settings.toml").exists():
                storage.write_text(self.root / "settings.toml", commented_defaults())
            storage.write_json(self._marker, {"format_version": FORMAT_VERSION})

    def upgrade(self) -> None:
        """Mark an older lake before writing what the version that made it would misread."""
        self.create()
        if self._format_in(self._marker.read_bytes()) < FORMAT_VERSION:
            with storage.locked(self.root, "create"):
                storage.write_json(self._marker, {"format_version": FORMAT_VERSION})

    def damage(self) -> list[Damage]:
        """What is wrong with the files that cannot be rebuilt. It takes milliseconds."""
        return self.origins.damage() + self.raw.damage()

    def advice_when_empty(self) -> str:
        if Path(DEMO_LAKE, self._marker.name).exists():
            demo = f"add `--lake {DEMO_LAKE}` for the demo"
        else:
            demo = "try `football-dag demo`"
        return (
            f"The lake at {self.root} has no data yet. Bring some in with `football-dag add PATH` "
            f"or `football-dag fetch SOURCE`, or {demo}."
        )

    def league_seasons(
        self, league: str | None = None, season: str | None = None
    ) -> list[LeagueSeason]:
        return choose(self.raw.league_seasons(), league, season)

    def table_file(self, name: str, of: LeagueSeason) -> Path:
        partition = f"source={of.source}/league={of.league}/season={of.season}"
        return self.root / f"tables/{name}/{partition}/data.parquet"

    def table(
        self, name: str, league: str | None = None, season: str | None = None
    ) -> "pd.DataFrame":
        """One table, whole or for a league or season."""
        if name not in schema.stored_tables():
            hint = did_you_mean(name, schema.stored_tables())
            raise UserError(f"There is no table {name!r}.{hint}")
        return self.sql(f'select * from "{name}"', within=self.league_seasons(league, season))

    def sql(
        self,
        query: str,
        params: Parameters = None,
        *,
        within: Iterable[LeagueSeason] | None = None,
    ) -> "pd.DataFrame":
        """Read-only SQL over every table, or over their rows `within` some league-seasons."""
        return self.read(query, lambda result: result.df(), params, within=within)

    def rows(
        self, query: str, params: Parameters = None, *, within: Iterable[LeagueSeason] | None = None
    ) -> tuple[list[str], list[tuple[Any, ...]]]:
        """As `sql`, as column names and tuples, which saves importing pandas."""
        return self.read(
            query, lambda r: ([c[0] for c in r.description], r.fetchall()), params, within=within
        )

    def read(
        self,
        query: str,
        fetch: Callable[[duckdb.DuckDBPyConnection], Result],
        params: Parameters = None,
        *,
        within: Iterable[LeagueSeason] | None = None,
    ) -> Result:
        """As `sql`, in whatever form `fetch` takes from DuckDB's result."""
        chosen = self.league_seasons() if within is None else list(within)
        words = set(re.findall(r"\w+", query.lower()))
        tables = [table for name, table in schema.stored_tables().items() if name in words]
        # To be listed, a table needs its columns and none of its files.
        visible = schema.stored_tables().values() if words & _LISTING_WORDS else tables
        # DuckDB opens a file more than once, so a read that a build overtook is thrown away.
        for _ in range(_READ_ATTEMPTS):
            before = self._versions(tables, chosen)
            try:
                with catalog.connect(self.root, is_locked=True) as connection:
                    _refuse_writes(connection, query)
                    for table in tables:
                        own = {each: self.table_file(table.name, each) for each in chosen}
                        receipts.refuse_damaged(self.root, table, own, before[table.name])
                    for table in visible:
                        files = list(before.get(table.name, ()))
                        scan = catalog.scan(table, files, with_partition=True)
                        connection.execute(f'create view "{table.name}" as {scan}')
                    result = fetch(connection.execute(query, params))
            except (duckdb.Error, OSError, UnicodeDecodeError, UserError) as error:
                if self._versions(tables, chosen) == before:
                    raise UserError(_explain(error)) from error
            else:
                if self._versions(tables, chosen) == before:
                    return result
        raise UserError("A build kept replacing the tables of this query. Try again after it.")

    def _versions(
        self, tables: list[schema.Table], chosen: list[LeagueSeason]
    ) -> dict[str, dict[Path, object]]:
        files = {t.name: [self.table_file(t.name, each) for each in chosen] for t in tables}
        return {name: storage.versions(own) for name, own in files.items()}

    def _format_in(self, marker: bytes) -> int:
        try:
            version = int(json.loads(marker)["format_version"])
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(
                f"{self._marker} does not state a format version. Restore it, or write "
                f'{{"format_version": {FORMAT_VERSION}}} in it.'
            ) from error
        if version > FORMAT_VERSION:
            raise UserError(
                f"The lake at {self.root} has format {version}, and this football-dag reads up to "
                f"format {FORMAT_VERSION}. Upgrade football-dag to open it."
            )
        return version


LakeLike = Lake | str | os.PathLike[str] | None


def as_lake(lake: LakeLike) -> Lake:
    return lake if isinstance(lake, Lake) else Lake(lake)


def _refuse_writes(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    statements = connection.extract_statements(query)
    if not statements:
        raise UserError("The query is empty.")
    for statement in statements:
        if statement.type.name == "MULTI":
            # A pivot has a type of its own, whatever holds it. Only a select can be a subquery.
            connection.extract_statements(f"from ({statement.query.rstrip().rstrip(';')}\n)")
        elif statement.type.name != "SELECT":
            raise UserError(_READ_ONLY)


def _explain(error: Exception) -> str:
    if missing := re.search(r"Table with name (\S+) does not exist", str(error)):
        hint = did_you_mean(missing[1].strip('"'), schema.stored_tables())
        return f"There is no table {missing[1]}.{hint or ' `show tables` lists them.'}"
    return _READ_ONLY if "configuration has been locked" in str(error) else str(error)
