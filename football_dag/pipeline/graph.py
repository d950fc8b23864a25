"""The steps, and what each reads, gathered from the declarations beside them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from football_dag.errors import UserError, did_you_mean
from football_dag.lake import schema
from football_dag.lake.declarations import (
    LAYERS,
    PACKAGE,
    SQL_FOLDER,
    Declaration,
    declarations,
    per_project,
)
from football_dag.lake.schema import Table
from football_dag.pipeline.parsing import tables_read

PROJECT = "project"
ANY_PROVIDER = ""


@dataclass(frozen=True, eq=False)
class Step:
    """A SQL model or a Python module, with the tables that it makes."""

    name: str
    layer: str
    family: str  # a model family, the project, or else the layer
    scope: str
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
    files: tuple[str, ...] = ()  # in the lake's folder, and written by people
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
    read: frozenset[str]  # the stored tables, less those that only lend names to ids
    views: tuple[Step, ...]  # in the order in which they can be created
    lacking: Table | None  # a required table that this provider cannot give


@per_project
def steps() -> dict[str, Step]:
    found = [_step(declaration) for declaration in declarations()]
    named = {step.name: step for step in found}
    if len(named) < len(found):
        twice = [str(step.declaration) for step in found if named[step.name] is not step]
        raise UserError(f"Another step has the name of {', '.join(twice)}")
    return named


@per_project
def producers() -> dict[str, Step]:
    return {table.name: step for step in steps().values() for table in step.tables}


@per_project
def stored_steps() -> list[Step]:
    """Every step that is not ephemeral, each after those that it reads from."""
    stored = (step for step in steps().values() if not any(t.is_ephemeral for t in step.tables))
    upstream = {step: [producers()[name] for name in upstream_tables(step)] for step in stored}
    try:
        return list(TopologicalSorter(upstream).static_order())
    except CycleError as error:
        raise _circular(error.args[1]) from error


@per_project
def providers() -> list[str]:
    named = {name for step in steps().values() for name in (step.provider, *step.bodies)}
    return sorted(name for name in named if name) or [ANY_PROVIDER]


def steps_for(assets: Iterable[str]) -> list[Step]:
    known = {asset: step for step in stored_steps() for asset in step.assets}
    for asset in assets:
        if asset not in known:
            raise UserError(f"There is no asset {asset!r}.{did_you_mean(asset, known)}")
    return [known[asset] for asset in assets]


@per_project
def needs(step: Step, provider: str, through: tuple[Step, ...] = ()) -> Needs:
    if step in through:
        raise _circular([*through, step])
    stored: dict[str, None] = {}
    views: dict[Step, None] = {}
    required: set[str] = set()
    read: set[str] = set()
    lacking = None
    named = _named_inputs(step, provider)
    lookups = [f"{kind}s" for table in step.tables for _, kind in name_lookups(step, table)]
    for name in dict.fromkeys((*lookups, *named)):
        is_required = name in named and name not in step.optional_inputs
        table, producer = schema.tables()[name], producers()[name]
        if not producer.serves(provider):
            views[producer] = None
            lacking = lacking or (table if is_required else None)
        elif table.is_ephemeral:
            inner = needs(producer, provider, (*through, step))
            stored |= dict.fromkeys(inner.stored)
            views |= dict.fromkeys((*inner.views, producer))
            read |= inner.read
            if is_required:
                required |= inner.required
                lacking = lacking or inner.lacking
        else:
            stored[name] = None
            read |= {name} if name in named else set()
            required |= {name} if is_required else set()
    return Needs(tuple(stored), frozenset(required), frozenset(read), tuple(views), lacking)


def upstream_tables(step: Step) -> list[str]:
    """The stored tables that a step reads on any provider's data."""
    serving = filter(step.serves, providers())
    return sorted({name for provider in serving for name in needs(step, provider).stored})


def name_lookups(step: Step, table: Table) -> Iterator[tuple[str, str]]:
    """Each name column that can be filled in from the id beside it, and the kind of its owner."""
    columns = [column.name for column in table.columns]
    for column in columns if step.layer in ("models", "marts") else ():
        if column.endswith("_name") and column.removesuffix("name") + "id" in columns:
            is_team = re.search(r"(^|_)(team|opponent)_", column)
            yield column, "team" if is_team else "manager" if "manager" in column else "player"


def _named_inputs(step: Step, provider: str) -> list[str]:
    body = step.body(provider)
    named = _tables_read()[body] if body else [*step.inputs, *step.optional_inputs]
    for name in (*named, *step.optional_inputs, *step.earlier):
        if name not in schema.tables():
            where = body if body and name in named else step.declaration
            hint = did_you_mean(name, schema.tables())
            raise UserError(f"{where} reads {name}, and there is no such table.{hint}")
    return named


@per_project
def _tables_read() -> dict[Path, list[str]]:
    return tables_read([body for step in steps().values() for body in step.bodies.values()])


def _circular(circle: list[Step]) -> UserError:
    names = " -> ".join(step.name for step in circle)
    return UserError(f"{circle[-1].declaration}: steps read each other in a circle: {names}.")


def _step(declared: Declaration) -> Step:
    file, content = declared.file, declared.content
    listed = ("inputs", "optional_inputs", "earlier", "settings", "files")
    fields: dict[str, Any] = {key: tuple(content.get(key, ())) for key in listed}
    layer = "marts" if declared.is_sql else "models"
    if declared.is_projects:
        family = PROJECT
    else:
        folders = file.relative_to(SQL_FOLDER if declared.is_sql else PACKAGE).parts[:-1]
        layer = folders[0] if folders[0] in LAYERS else layer
        family = folders[1] if len(folders) > 1 else "scores"
    layer = content.get("layer", layer)
    if declared.is_sql:
        fields["bodies"] = _bodies(file)
    elif declared.is_projects:
        fields["module"] = file.stem
    else:
        fields["module"] = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
    return Step(
        name=declared.step_name,
        layer=layer,
        family=family if layer in ("models", "marts") or declared.is_projects else layer,
        scope=content.get("scope", "league"),
        tables=tuple(schema.tables()[name] for name in declared.tables),
        declaration=file,
        description="" if declared.is_sql else content.get("description", ""),
        provider=content.get("provider"),
        writes=content.get("writes"),
        **fields,
    )


def _bodies(declaration: Path) -> dict[str, Path]:
    """A model's SQL by provider: in `staging/<provider>/`, or beside it for every provider."""
    staging, name = SQL_FOLDER / "staging", f"{declaration.stem}.sql"
    files = [declaration.with_name(name)]
    if declaration.parent == staging:
        files += sorted(staging.glob(f"*/{name}"))
    return {
        file.parent.name if file.parent.parent == staging else ANY_PROVIDER: file
        for file in files
        if file.exists()
    }
