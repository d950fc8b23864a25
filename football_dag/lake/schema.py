"""Table declarations: the one place that states a table's grain, key, columns and checks."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from football_dag.errors import UserError

PACKAGE = Path(__file__).parents[1]
SQL_FOLDER = PACKAGE.parent / "dbt_like_sql"
_GLOSSARY = SQL_FOLDER / "columns.yml"


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class Check:
    """A data test: a query for the rows that break a rule. An `error` stops publishing."""

    name: str
    description: str
    query: str
    severity: str = "error"


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    grain: str = ""
    key: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()
    checks: tuple[Check, ...] = field(default=(), repr=False)
    skip_if_empty: str | None = None
    top_rows: str | None = None
    is_ephemeral: bool = False

    def typed(self, relation: str) -> str:
        """Select the declared columns of `relation`, in their declared order and types."""
        casts = ", ".join(f'cast("{c.name}" as {c.type}) as "{c.name}"' for c in self.columns)
        return f"select {casts or '*'} from {relation}"

    def empty(self) -> str:
        nulls = ", ".join(f'cast(null as {c.type}) as "{c.name}"' for c in self.columns)
        return f"select {nulls} where false"


@cache
def declarations() -> dict[Path, dict[str, Any]]:
    """The YAML beside every SQL model and Python step."""
    files = [*SQL_FOLDER.glob("*/**/*.yml"), *PACKAGE.rglob("*.yml")]
    return {file: _load(file) for file in sorted(files)}


@cache
def tables() -> dict[str, Table]:
    declared: dict[str, dict[str, Any]] = {}
    for file, content in declarations().items():
        own = {file.stem: content} if SQL_FOLDER in file.parents else content.get("tables", {})
        if twice := declared.keys() & own.keys():
            raise UserError(f"{file} declares {', '.join(twice)} a second time")
        declared |= own
    glossary = _load(_GLOSSARY)
    return {name: _table(name, declared, glossary) for name in sorted(declared)}


def stored_tables() -> dict[str, Table]:
    return {name: table for name, table in tables().items() if not table.is_ephemeral}


def _load(file: Path) -> dict[str, Any]:
    try:
        return yaml.load(file.read_bytes(), Loader=yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise UserError(f"{file} is not valid YAML: {error}") from error


def _table(name: str, declared: dict[str, dict[str, Any]], glossary: dict[str, str]) -> Table:
    own = declared[name]
    shape = declared[own["like"]] if "like" in own else own
    key = tuple(shape.get("key", ()))
    columns = []
    for column, text in shape.get("columns", {}).items():
        if not text and column not in glossary:
            raise UserError(f"{name}.{column} has no definition, and none is in {_GLOSSARY.name}")
        type_name, _, description = (text or glossary[column]).partition("|")
        columns.append(Column(column, type_name.strip(), description.strip()))
    checks = [Check(name=check, **fields) for check, fields in own.get("checks", {}).items()]
    return Table(
        name=name,
        description=own["description"].strip(),
        grain=shape.get("grain", ""),
        key=key,
        columns=tuple(columns),
        checks=(_key_check(name, key), *checks) if key else tuple(checks),
        skip_if_empty=own.get("skip_if_empty"),
        top_rows=own.get("top_rows"),
        is_ephemeral=own.get("ephemeral", False),
    )


def _key_check(table: str, key: tuple[str, ...]) -> Check:
    columns = ", ".join(f'"{column}"' for column in key)
    has_null = " or ".join(f'"{column}" is null' for column in key)
    query = f"select {columns} from {table} group by all having count(*) > 1 or {has_null}"
    return Check("key_is_unique", f"No two rows share {', '.join(key)}, and none lacks it.", query)
