"""Code versions: a step is rebuilt when any file or library that shapes its result changes."""

import hashlib
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from football_dag.lake.declarations import PACKAGE, per_project, project, project_files
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step

_IMPORT = re.compile(r"^[ \t]*(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.M)
# These move data about and do not shape it. The values of settings are hashed on their own.
_MACHINERY = tuple(
    f"football_dag.{name}"
    for name in ("pipeline", "settings", "lake.lake", "lake.storage", "lake.raw", "lake.s3")
)
# Every table passes through these, which cast it, sort it and look up its names.
_SHARED = ("lake/schema.py", "pipeline/inputs.py", "pipeline/keeping.py", "pipeline/publishing.py")
_DISTRIBUTIONS = {
    "sklearn": ("scikit-learn",),
    "xgboost": ("xgboost", "xgboost-cpu"),
    "yaml": ("pyyaml",),
    "vl_convert": ("vl-convert-python",),
}


def hash_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@per_project
def code_version(step: Step, provider: str) -> str:
    involved = (*graph.needs(step, provider).views, step)
    files = [body for each in involved if (body := each.body(provider))]
    shapes = [
        (table.key, table.skip_if_empty, [(column.name, column.type) for column in table.columns])
        for each in involved
        for table in each.tables
    ]
    checks = [(c.name, c.query, c.severity) for table in step.tables for c in table.checks]
    python = None
    if step.module:
        python = _project_hash() if step.family == graph.PROJECT else code_hash(step.module)
    required = sorted(graph.needs(step, provider).required)
    return hash_of(shapes, checks, required, list(map(_file_hash, files)), python, _shared_hash())


@cache
def code_hash(module: str) -> str:
    return _closure_hash([module])


@cache
def _shared_hash() -> str:
    return hash_of([_file_hash(PACKAGE / name) for name in _SHARED], _library_version("duckdb"))


@per_project
def _project_hash() -> str:
    """A project's Python steps may share code, so any of its files counts for all of them."""
    folder = project()
    assert folder
    files = [file for file in project_files(folder) if file.is_relative_to(folder / "steps")]
    imported = [name for file in files if file.suffix == ".py" for name in _imports(file)]
    return hash_of([_file_hash(f) for f in files if f.suffix != ".yml"], _closure_hash(imported))


def _closure_hash(modules: Iterable[str]) -> str:
    """Of the package's modules that these reach, the files beside them, and their libraries."""
    found: set[Path] = set()
    libraries = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if not name.startswith("football_dag"):
            libraries.add(name.partition(".")[0])
        elif not name.startswith(_MACHINERY) and (file := _source_file(name)) and file not in found:
            found.add(file)
            waiting += _imports(file)
    folders = {file.parent for file in found} - {PACKAGE}
    files = sorted(found.union(*map(_resources, folders)), key=str)
    # What a step hands over as a frame has passed through both.
    libraries = (libraries | {"numpy", "pandas"}) - sys.stdlib_module_names - {""}
    return hash_of(list(map(_file_hash, files)), list(map(_library_version, sorted(libraries))))


@cache
def _library_version(module: str) -> list[str]:
    names = _DISTRIBUTIONS.get(module, (module,))
    installed = (next(iter(metadata.distributions(name=name)), None) for name in names)
    # The standard parser takes milliseconds over the long description that follows.
    texts = (each.read_text("METADATA") or "" for each in installed if each)
    return [found[1] for text in texts if (found := re.search(r"^Version: (.*)", text, re.M))]


@cache
def _source_file(module: str) -> Path | None:
    base = PACKAGE.parent.joinpath(*module.split("."))
    return next((f for f in (base.with_suffix(".py"), base / "__init__.py") if f.is_file()), None)


@per_project
def _imports(file: Path) -> list[str]:
    found = []
    for package, names, module in _IMPORT.findall(file.read_text("utf-8", errors="replace")):
        found.append(package or module)
        if package.startswith("football_dag"):
            found += (f"{package}.{name}" for name in re.findall(r"\b[a-z_]\w*", names))
    return found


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


@per_project
def _file_hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
