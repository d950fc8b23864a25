"""Keeping a reader's rows for the matches whose files are as they were, which spares the parse."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from football_dag.lake import catalog, schema
from football_dag.pipeline.versions import hash_of


@dataclass
class Keeper:
    """A match's stamp is a hash of the recipe and of all that its rows are made from."""

    connection: duckdb.DuckDBPyConnection
    recipe: str = ""
    last_stamps: Mapping[str, str] = field(default_factory=dict)
    last_files: Mapping[str, Path] = field(default_factory=dict)  # by table
    stamps: dict[str, str] = field(default_factory=dict)
    kept: set[str] = field(default_factory=set)

    def keep(self, origins: Mapping[str, object]) -> set[str]:
        """Of these matches, each with what it is made from, those that need not be read again."""
        self.stamps = {key: hash_of(self.recipe, own) for key, own in sorted(origins.items())}
        # A match that has gone may still be in a file that would otherwise not be opened.
        if self.last_stamps.keys() <= self.stamps.keys():
            self.kept = {key for key, old in self.last_stamps.items() if self.stamps[key] == old}
        return self.kept

    def remember_only(self, match_ids: Container[str]) -> None:
        """The rest are read again next time, as a match must be whose faults are to be named."""
        self.stamps = {key: stamp for key, stamp in self.stamps.items() if key in match_ids}

    def rows(self, name: str) -> str:
        """A select of a table's kept rows."""
        files = [self.last_files[name]] if self.kept and name in self.last_files else []
        scan = catalog.scan(schema.tables()[name], files, with_partition=False)
        kept = ", ".join(map(catalog.literal, sorted(self.kept)))
        return f"select * from ({scan}) where match_id in ({kept or 'null'})"

    def joined(self, tables: Mapping[str, Any]) -> dict[str, Any]:
        """Each table's newly read rows, with those that are kept."""
        if not self.kept:
            return dict(tables)
        joined = {}
        for name, new in tables.items():
            self.connection.register(f"new_{name}", new)
            typed = schema.tables()[name].typed(f"new_{name}")
            joined[name] = self.connection.sql(f"{typed} union all {self.rows(name)}")
        return joined
