"""Table declarations: the one place that states a table's grain, key, columns and checks."""

from dataclasses import dataclass, field

from football_dag.errors import UserError, did_you_mean
from football_dag.lake.declarations import (
    SQL_FOLDER,
    Declaration,
    declarations,
    load,
    notice_project,
    per_project,
)

PARTITION_COLUMNS = ("source", "league", "season")
KEY_CHECK = "key_is_unique"
# The columns by which the result of a step of each scope is split among its league-seasons.
_SPLIT_BY = {"league": (), "pool": PARTITION_COLUMNS[1:], "lake": PARTITION_COLUMNS}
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
    is_presorted: bool = False
    step_name: str = ""
    scope: str = "league"

    @property
    def split_by(self) -> tuple[str, ...]:
        return _SPLIT_BY[self.scope]

    def typed(self, relation: str) -> str:
        """Select the declared columns of `relation`, in their declared order and types."""
        casts = ", ".join(f'cast("{c.name}" as {c.type}) as "{c.name}"' for c in self.columns)
        return f"select {casts or '*'} from {relation}"

    def empty(self) -> str:
        nulls = ", ".join(f'cast(null as {c.type}) as "{c.name}"' for c in self.columns)
        return f"select {nulls} where false"


@per_project
def tables() -> dict[str, Table]:
    declared: dict[str, Declaration] = {}
    for declaration in declarations():
        for name in declaration.tables:
            if name in declared:
                raise UserError(f"{declaration.file}: there is already a table called {name}.")
            declared[name] = declaration
    glossary = load(_GLOSSARY)
    return {name: _table(name, declared, glossary) for name in sorted(declared)}


def stored_tables() -> dict[str, Table]:
    notice_project()
    return {name: table for name, table in tables().items() if not table.is_ephemeral}


def _table(name: str, declared: dict[str, Declaration], glossary: dict[str, str]) -> Table:
    file, own = declared[name].file, declared[name].tables[name]
    like = own.get("like", name)
    if like not in declared:
        raise UserError(f"{file}: there is no table {like}.{did_you_mean(like, declared)}")
    shape = declared[like].tables[like]
    key = tuple(shape.get("key", ()))
    columns = []
    for column, text in shape.get("columns", {}).items():
        if column in PARTITION_COLUMNS and not own.get("ephemeral"):
            raise UserError(f"{file}: every table is given `{column}`, so leave it out of {name}.")
        definition = text or glossary.get(column)
        if not isinstance(definition, str):
            raise UserError(f"{file}: define {name}.{column} as `type | description`.")
        type_name, _, description = definition.partition("|")
        columns.append(Column(column, type_name.strip(), description.strip()))
    if columns and (stray := set(key) - {column.name for column in columns}):
        raise UserError(f"{file}: the key of {name} has {min(stray)}, which is not a column.")
    checks = [Check(name=check, **fields) for check, fields in own.get("checks", {}).items()]
    scope = declared[name].content.get("scope", "league")
    return Table(
        name=name,
        description=own["description"].strip(),
        grain=shape.get("grain", ""),
        key=key,
        columns=tuple(columns),
        checks=(_key_check(name, key, scope), *checks) if key else tuple(checks),
        skip_if_empty=own.get("skip_if_empty"),
        top_rows=own.get("top_rows"),
        is_ephemeral=own.get("ephemeral", False),
        is_presorted=own.get("is_presorted", False),
        step_name=declared[name].step_name,
        scope=scope,
    )


def _key_check(table: str, key: tuple[str, ...], scope: str) -> Check:
    columns = ", ".join(f'"{column}"' for column in (*_SPLIT_BY[scope], *key))
    has_null = " or ".join(f'"{column}" is null' for column in key)
    query = f"select {columns} from {table} group by all having count(*) > 1 or {has_null}"
    return Check(KEY_CHECK, f"No two rows share {', '.join(key)}, and none lacks it.", query)
