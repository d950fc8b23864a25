"""The steps, and what each reads, gathered from the declarations beside them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, Literal

from football_dag.errors import UserError, did_you_mean
from football_dag.lake import catalog, schema
from football_dag.lake.schema import Table

Scope = Literal["league", "pool", "lake"]
SCOPES: tuple[Scope, ...] = ("league", "pool", "lake")
LAYERS = ("raw", "staging", "core", "models", "marts", "report")
ANY_PROVIDER = ""


@dataclass(frozen=True, eq=False)
class Step:
    """A SQL model or a Python module, with the tables that it makes."""

    name: str
    layer: str
    scope: Scope
    tables: tuple[Table, ...]
    declaration: Path
    description: str = ""
    module: str | None = None
    bodies: Mapping[str, Path] = field(default_factory=dict)
    provider: str | None = None
    inputs: tuple[str, ...] = ()
    optional_inputs: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    writes: str | None = None

    @property
    def assets(self) -> list[str]:
        return [table.name for table in self.tables] or [self.name]

    def body(self, provider: str) -> Path | None:
        return self.bodies.get(provider) or self.bodies.get(ANY_PROVIDER)

    def serves(self, provider: str) -> bool:
        """Whether this step can run on that provider's data at all."""
        return self.provider in (None, provider) if self.module else self.body(provider) is not None


@dataclass(frozen=True)
class Needs:
    """What a step reads on one provider's data, with ephemeral models followed through."""

    stored: tuple[str, ...]
    required: frozenset[str]
    views: tuple[Step, ...]  # in the order in which they can be created
    lacking: Table | None  # a required table that this provider cannot give


@cache
def steps() -> dict[str, Step]:
    found = [_step(file, content) for file, content in schema.declarations().items()]
    named = {step.name: step for step in found}
    if len(named) < len(found):
        twice = [str(step.declaration) for step in found if named[step.name] is not step]
        raise UserError(f"Another step has the name of {', '.join(twice)}")
    return named


@cache
def producers() -> dict[str, Step]:
    return {table.name: step for step in steps().values() for table in step.tables}


@cache
def stored_steps() -> list[Step]:
    """Every step that is not ephemeral, each after those that it reads from."""
    stored = (step for step in steps().values() if not any(t.is_ephemeral for t in step.tables))
    upstream = {step: [producers()[name] for name in upstream_tables(step)] for step in stored}
    return list(TopologicalSorter(upstream).static_order())


@cache
def providers() -> list[str]:
    named = {name for step in steps().values() for name in (step.provider, *step.bodies)}
    return sorted(name for name in named if name) or [ANY_PROVIDER]


def steps_for(assets: Iterable[str]) -> list[Step]:
    known = {asset: step for step in stored_steps() for asset in step.assets}
    for asset in assets:
        if asset not in known:
            raise UserError(f"There is no asset {asset!r}.{did_you_mean(asset, known)}")
    return [known[asset] for asset in assets]


@cache
def needs(step: Step, provider: str) -> Needs:
    stored: dict[str, None] = {}
    views: dict[Step, None] = {}
    required: set[str] = set()
    lacking = None
    for name, is_required in _direct_inputs(step, provider).items():
        table, producer = schema.tables()[name], producers()[name]
        if not producer.serves(provider):
            views[producer] = None
            lacking = lacking or (table if is_required else None)
        elif table.is_ephemeral:
            inner = needs(producer, provider)
            stored |= dict.fromkeys(inner.stored)
            views |= dict.fromkeys((*inner.views, producer))
            if is_required:
                required |= inner.required
                lacking = lacking or inner.lacking
        else:
            stored[name] = None
            required |= {name} if is_required else set()
    return Needs(tuple(stored), frozenset(required), tuple(views), lacking)


def upstream_tables(step: Step) -> list[str]:
    """The stored tables that a step reads on any provider's data."""
    serving = filter(step.serves, providers())
    return sorted({name for provider in serving for name in needs(step, provider).stored})


@cache
def stage(step: Step) -> Scope:
    """The widest scope among a step and all that it depends on."""
    upstream = (stage(producers()[name]) for name in upstream_tables(step))
    return max([step.scope, *upstream], key=SCOPES.index)


def name_lookups(step: Step, table: Table) -> Iterator[tuple[str, str]]:
    """Each name column that can be filled in from the id beside it, and the kind of its owner."""
    columns = [column.name for column in table.columns]
    for column in columns if step.layer in ("models", "marts") else ():
        if column.endswith("_name") and column.removesuffix("name") + "id" in columns:
            is_team = re.search(r"(^|_)(team|opponent)_", column)
            yield column, "team" if is_team else "manager" if "manager" in column else "player"


def _direct_inputs(step: Step, provider: str) -> dict[str, bool]:
    """The tables that a step names, each with whether it is required."""
    body = step.body(provider)
    named = _tables_read()[body] if body else (*step.inputs, *step.optional_inputs)
    if unknown := set(named) - schema.tables().keys():
        raise UserError(f"{step.declaration} reads tables that nothing makes: {sorted(unknown)}")
    lookups = (f"{kind}s" for table in step.tables for _, kind in name_lookups(step, table))
    return dict.fromkeys(lookups, False) | {n: n not in step.optional_inputs for n in named}


@cache
def _tables_read() -> dict[Path, list[str]]:
    """The tables that each select reads, by DuckDB's own parser."""
    bodies = [body for step in steps().values() for body in step.bodies.values()]
    texts = ", ".join(catalog.literal(body.read_text(encoding="utf-8")) for body in bodies)
    brief = "skip_null := true, skip_empty := true, skip_default := true"
    with catalog.connect(schema.SQL_FOLDER) as connection:
        query = f"select json_serialize_sql(unnest([{texts}]), {brief})"
        trees = connection.execute(query).fetchall()
    found = {}
    for body, (tree,) in zip(bodies, trees, strict=True):
        if tree.startswith('{"error":true'):
            raise UserError(f"{body}: {json.loads(tree)['error_message']}")
        own_steps = set(re.findall(r'"key":"(\w+)"', tree))
        found[body] = sorted(set(re.findall(r'"table_name":"(\w+)"', tree)) - own_steps)
    return found


def _step(file: Path, content: dict[str, Any]) -> Step:
    listed = ("inputs", "optional_inputs", "earlier", "settings")
    shared: dict[str, Any] = {key: tuple(content.get(key, ())) for key in listed}
    if schema.SQL_FOLDER in file.parents:
        layer = content.get("layer", file.relative_to(schema.SQL_FOLDER).parts[0])
        table = schema.tables()[file.stem]
        return Step(file.stem, layer, "league", (table,), file, bodies=_bodies(file), **shared)
    module = file.relative_to(schema.PACKAGE.parent).with_suffix("").parts
    return Step(
        name=".".join(part for part in module[2:] if part != "steps"),
        layer=content.get("layer", "models"),
        scope=content.get("scope", "league"),
        tables=tuple(schema.tables()[name] for name in content.get("tables", ())),
        declaration=file,
        description=content.get("description", ""),
        module=".".join(module),
        provider=content.get("provider"),
        writes=content.get("writes"),
        **shared,
    )


def _bodies(declaration: Path) -> dict[str, Path]:
    """A model's SQL by provider: in `staging/<provider>/`, or beside it for every provider."""
    staging, name = schema.SQL_FOLDER / "staging", f"{declaration.stem}.sql"
    files = [declaration.with_name(name)]
    if declaration.parent == staging:
        files += sorted(staging.glob(f"*/{name}"))
    return {
        file.parent.name if file.parent.parent == staging else ANY_PROVIDER: file
        for file in files
        if file.exists()
    }
