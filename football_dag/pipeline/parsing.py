"""The tables that a SQL model reads, by DuckDB's own parser."""

import json
from pathlib import Path
from typing import Any

from football_dag.errors import UserError
from football_dag.lake import catalog
from football_dag.lake.declarations import SQL_FOLDER

_BRIEF = "skip_null := true, skip_empty := true, skip_default := true"
# Most of a tree is expressions that hold no table, and these are dropped as they are read.
_MARKS = frozenset(("table_name", "error", "key"))


def select_in(body: Path) -> str:
    try:
        return body.read_text(encoding="utf-8-sig").rstrip().removesuffix(";")
    except UnicodeDecodeError as error:
        raise UserError(f"{body} is not text in UTF-8.") from error


def tables_read(bodies: list[Path]) -> dict[Path, list[str]]:
    texts = ", ".join(catalog.literal(select_in(body)) for body in bodies)
    with catalog.connect(SQL_FOLDER) as connection:
        trees = connection.execute(f"select json_serialize_sql(unnest([{texts}]), {_BRIEF})")
        parsed = [json.loads(tree, object_hook=_pruned) for (tree,) in trees.fetchall()]
    found = {}
    for body, tree in zip(bodies, parsed, strict=True):
        if tree["error"] and tree["error_type"] == "parser":
            raise UserError(f"{body}: {tree['error_message']}")
        if len(tree.get("statements", ())) != 1:
            raise UserError(f"{body} must hold one select. A pivot needs its values listed.")
        found[body] = sorted(_free_tables(tree["statements"], frozenset()))
    return found


def _pruned(node: dict[str, Any]) -> dict[str, Any] | None:
    for value in node.values():
        kind = type(value)
        if kind is dict or (kind is list and any(type(each) in (dict, list) for each in value)):
            return node
    return None if _MARKS.isdisjoint(node) else node


def _free_tables(node: Any, defined: frozenset[str]) -> set[str]:
    """The tables named under a node, less those that a `with` in whose reach they are defines."""
    if isinstance(node, list):
        return set().union(*(_free_tables(each, defined) for each in node if each))
    if not isinstance(node, dict):
        return set()
    if node.get("type") == "BASE_TABLE":
        name = node["table_name"].lower()
        return set() if name in defined and "schema_name" not in node else {name}
    found: set[str] = set()
    if "cte_name" in node:  # only a recursive step can see itself
        defined |= {node["cte_name"].lower()}
    for step in (node.get("cte_map") or {}).get("map", ()):
        found |= _free_tables(step["value"], defined)
        defined |= {step["key"].lower()}
    return found | _free_tables([v for key, v in node.items() if key != "cte_map"], defined)
