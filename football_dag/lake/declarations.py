"""The YAML beside each SQL model and Python step: the package's own, and a club's project's."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import yaml

from football_dag.errors import UserError, did_you_mean

PACKAGE = Path(__file__).parents[1]
SQL_FOLDER = PACKAGE.parent / "dbt_like_sql"
PROJECT_VARIABLE = "FOOTBALL_DAG_PROJECT"
LAYERS = ("raw", "staging", "core", "models", "marts", "report")
SCOPES = ("league", "pool", "lake")

# What each key holds: a type, one of some words, or with `list` a list of names.
_CHECK = {"description": str, "query": str, "severity": ("error", "warn")}
_TABLE = {
    "description": str,
    "grain": str,
    "key": list,
    "columns": dict,
    "checks": dict,
    "like": str,
    "skip_if_empty": str,
    "top_rows": str,
    "is_presorted": bool,
}
_READS = {"layer": LAYERS, "optional_inputs": list, "earlier": list, "settings": list}
_SQL_MODEL = _TABLE | _READS | {"ephemeral": bool}
_PYTHON_STEP = _READS | {
    "description": str,
    "scope": SCOPES,
    "inputs": list,
    "files": list,
    "provider": str,
    "tables": dict,
    "writes": str,
}
_KINDS = {str: "text", list: "a list of names", dict: "a mapping", bool: "true or false"}

Function = TypeVar("Function", bound=Callable[..., Any])
_caches: list[Any] = []
_project_seen: list[object] = [None]


@dataclass(frozen=True, eq=False)
class Declaration:
    file: Path
    content: Mapping[str, Any]
    is_sql: bool
    is_projects: bool

    @property
    def tables(self) -> Mapping[str, Mapping[str, Any]]:
        return {self.file.stem: self.content} if self.is_sql else self.content.get("tables", {})

    @property
    def step_name(self) -> str:
        """A SQL model's is its table's. A module's is such as `xt.surface` or `wyscout.read`."""
        if self.is_sql:
            return self.file.stem
        if self.is_projects:
            return f"project.{self.file.stem}"
        inner = self.file.relative_to(PACKAGE).with_suffix("").parts[1:]
        return ".".join(part for part in inner if part != "steps")


def project() -> Path | None:
    """The folder of a club's own models. It is always named by the user, and never by a lake."""
    named = os.environ.get(PROJECT_VARIABLE)
    return Path(named).expanduser().absolute() if named else None


def project_state() -> object:
    """A value that changes when the project, or any file of its models, does."""
    if not (folder := project()):
        return None
    return str(folder), [(str(file), file.stat().st_mtime_ns) for file in project_files(folder)]


def project_files(folder: Path) -> list[Path]:
    found = (file for name in ("dbt_like_sql", "steps") for file in (folder / name).rglob("*"))
    return sorted(
        file
        for file in found
        if file.is_file()
        and not any(part.startswith((".", "__pycache")) for part in file.relative_to(folder).parts)
    )


def per_project(function: Function) -> Function:
    """Cache a function of the declarations, until `notice_project` finds them changed."""
    _caches.append(cache(function))
    return cast(Function, _caches[-1])


def notice_project() -> None:
    if (state := project_state()) != _project_seen[0]:
        _project_seen[0] = state
        for each in _caches:
            each.cache_clear()


@per_project
def declarations() -> list[Declaration]:
    return _of_package() + (_of_project(folder) if (folder := project()) else [])


def load(file: Path) -> Any:
    try:
        return yaml.load(file.read_bytes(), Loader=yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise UserError(f"{file} is not valid YAML: {error}") from error


@cache
def _of_package() -> list[Declaration]:
    models = sorted(SQL_FOLDER.glob("*/**/*.yml"))
    steps = sorted(file for file in PACKAGE.rglob("*.yml") if "new_project" not in file.parts)
    return [_read(file, is_sql=file in models, is_projects=False) for file in models + steps]


def _of_project(folder: Path) -> list[Declaration]:
    if not any((folder / name).is_dir() for name in ("dbt_like_sql", "steps")):
        raise UserError(
            f"{folder} is not a project: it has no dbt_like_sql or steps folder. "
            "`football-dag init DIR` makes one."
        )
    found = []
    for file in project_files(folder):
        is_sql = file.is_relative_to(folder / "dbt_like_sql")
        code = file.with_suffix(".sql" if is_sql else ".py")
        if file.suffix == ".yml":
            if not code.exists():
                raise UserError(f"{file} declares a step, but {code.name} is not beside it.")
            found.append(_read(file, is_sql=is_sql, is_projects=True))
        elif file.suffix == ".yaml" and code.exists():
            raise UserError(f"{file} would be passed over: a declaration's name ends in .yml.")
        elif is_sql and file == code and not any(file.parent.glob(f"{file.stem}.y*ml")):
            raise UserError(f"{file} has no declaration: put {file.stem}.yml beside it.")
    return found


def _read(file: Path, *, is_sql: bool, is_projects: bool) -> Declaration:
    content = load(file)
    _validate(str(file), content, _SQL_MODEL if is_sql else _PYTHON_STEP)
    found = Declaration(file, content, is_sql, is_projects)
    if not found.tables and "writes" not in content:
        raise UserError(f"{file} lacks `tables`.")
    for name, table in found.tables.items():
        where = str(file) if is_sql else f"{file}, table {name}"
        if not re.fullmatch(r"[a-z][a-z0-9_]*", str(name)):
            raise UserError(f"{where}: a table's name is lower-case letters, digits and _.")
        is_shapeless = isinstance(table, dict) and ("like" in table or table.get("ephemeral"))
        required = ("description",) if is_shapeless else ("description", "columns")
        _validate(where, table, _SQL_MODEL if is_sql else _TABLE, required)
        for check, fields in table.get("checks", {}).items():
            if not re.fullmatch(r"\w+", str(check), re.ASCII) or check == "key_is_unique":
                raise UserError(f"{where}: {check!r} cannot name a check. Use letters and _.")
            _validate(f"{where}, check {check}", fields, _CHECK, ("description", "query"))
    return found


def _validate(
    where: str, content: Any, allowed: Mapping[str, Any], required: tuple[str, ...] = ()
) -> None:
    if not isinstance(content, dict):
        raise UserError(f"{where} must be a mapping, with keys such as `description`.")
    for key, value in content.items():
        kind = allowed.get(key)
        if kind is None:
            hint = did_you_mean(str(key), allowed) or f" The keys are {', '.join(allowed)}."
            raise UserError(f"{where}: `{key}` is not a key here.{hint}")
        if isinstance(kind, tuple):
            if value not in kind:
                raise UserError(f"{where}: `{key}` must be one of {', '.join(kind)}.")
        elif not isinstance(value, kind) or (kind is list and set(map(type, value)) - {str}):
            raise UserError(f"{where}: `{key}` must be {_KINDS[kind]}.")
    if lacking := [key for key in required if key not in content]:
        raise UserError(f"{where} lacks `{lacking[0]}`.")
