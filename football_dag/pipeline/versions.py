"""Code versions: a step is rebuilt when any file that shapes its result changes."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from football_dag.lake.schema import PACKAGE
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step

_IMPORT = re.compile(
    r"^\s*(?:from (football_dag[\w.]*) import (\([^)]*\)|.*)|import (football_dag[\w.]*))", re.M
)
# These move data about and do not shape it. The values of settings are hashed on their own.
_MACHINERY = ("football_dag.lake", "football_dag.pipeline", "football_dag.settings")


def hash_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def code_version(step: Step, provider: str) -> str:
    involved = (*graph.needs(step, provider).views, step)
    files = [body for each in involved if (body := each.body(provider))]
    shapes = [
        (table.key, table.skip_if_empty, [(column.name, column.type) for column in table.columns])
        for each in involved
        for table in each.tables
    ]
    checks = [(check.query, check.severity) for table in step.tables for check in table.checks]
    python = code_hash(step.module) if step.module else None
    return hash_of(shapes, checks, [_file_hash(file) for file in files], python)


@cache
def code_hash(module: str) -> str:
    return hash_of([_file_hash(file) for file in sorted(_import_closure(module))])


def _import_closure(module: str) -> set[Path]:
    """The package's modules that a module imports, at any remove, and the files beside them."""
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        name = waiting.pop()
        file = _source_file(name)
        if file and file not in found and not name.startswith(_MACHINERY):
            found.add(file)
            waiting += _imports(file)
    folders = {file.parent for file in found} - {PACKAGE}
    return found.union(*map(_resources, folders))


@cache
def _source_file(module: str) -> Path | None:
    base = PACKAGE.parent.joinpath(*module.split("."))
    return next((f for f in (base.with_suffix(".py"), base / "__init__.py") if f.is_file()), None)


@cache
def _imports(file: Path) -> list[str]:
    def modules() -> Iterator[str]:
        for package, names, module in _IMPORT.findall(file.read_text(encoding="utf-8")):
            yield package or module
            yield from (f"{package}.{name}" for name in re.findall(r"\w+", names))

    return list(modules())


@cache
def _resources(folder: Path) -> list[Path]:
    """SQL, templates, scripts and styles that belong to a package."""
    found = []
    for entry in folder.iterdir():
        if entry.name.startswith((".", "__")) or entry.suffix in (".py", ".yml"):
            continue
        if entry.is_file():
            found.append(entry)
        elif not (entry / "__init__.py").exists():
            found += _resources(entry)
    return found


@cache
def _file_hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
