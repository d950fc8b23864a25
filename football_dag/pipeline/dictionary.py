"""The data dictionary and the settings reference, written from the declarations: `make docs`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from football_dag.lake.declarations import LAYERS
from football_dag.lake.schema import Column, Table
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.settings import Settings

_DICTIONARY = """# Data dictionary

Written by `make docs` from the declaration beside each step. Every table also has `source`,
`league` and `season`. Ids are the provider's, as text, and mean something only within a source.
The pitch is 105 by 68 metres, and the acting team attacks towards x = 105 with its right wing at
y = 0. Minutes are elapsed playing time, stoppage included. Key columns are in bold. Dagster shows
what each table is made from, and defines the columns of the raw and staging tables too."""
_DERIVED = ("_p90", "_percentile")

_SETTINGS = """# Settings

Written by `make docs`. Settings live in the lake's `settings.toml`, which the commands, the UI and
the schedule all read. A change rebuilds the tables that depend on it."""


def pages() -> dict[str, str]:
    return {
        "data-dictionary.md": "\n".join(_dictionary()) + "\n",
        "settings.md": "\n".join(_settings()) + "\n",
    }


def _dictionary() -> Iterator[str]:
    layers: dict[str, list[tuple[Table, Step]]] = {layer: [] for layer in LAYERS}
    for step in graph.stored_steps():
        layers[step.layer] += ((table, step) for table in step.tables)
    yield from (_DICTIONARY, "", "| Layer | Tables |", "|---|---|")
    for layer, tables in layers.items():
        tables.sort(key=lambda pair: pair[0].name)
        yield f"| {layer} | {', '.join(f'[{t.name}](#{t.name})' for t, _ in tables)} |"
    described = (t for name in LAYERS[2:] for t, _ in layers[name])
    uses = Counter(column for table in described for column in table.columns)
    shared: dict[str, Column] = {}
    for column, count in uses.most_common():
        if count > 1:
            shared.setdefault(column.name, column)
    yield "\n## Shared columns\n\nA table that only names one of these means it in this sense.\n"
    yield from _rows(shared[name] for name in sorted(shared))
    for layer, tables in layers.items():
        yield f"\n## {layer.capitalize()}"
        for table, step in tables:
            yield from _table(table, step, set(shared.values()))


def _table(table: Table, step: Step, shared: set[Column]) -> Iterator[str]:
    pooled = {"league": "", "pool": " Made per pool.", "lake": " Made for the whole lake."}
    yield f"\n### {table.name}\n\n{_line(table.description)}\n"
    names = {column.name for column in table.columns}
    rates = [
        name[:-4] for name in names if f"{name[:-4]}_percentile" in names and name.endswith("_p90")
    ]
    derived = {f"{name}{suffix}" for name in rates if name in names for suffix in _DERIVED}
    columns = [column for column in table.columns if column.name not in derived]
    listed = ", ".join(f"**`{c.name}`**" if c.name in table.key else f"`{c.name}`" for c in columns)
    yield f"One row per {table.grain}.{pooled[step.scope]} Columns: {listed}."
    if derived:
        counted = ", ".join(f"`{c.name}`" for c in columns if f"{c.name}_p90" in derived)
        yield f"\nThese also have a `_p90` and a `_percentile` column: {counted}."
    own = [column for column in columns if column not in shared]
    if own and step.layer not in ("raw", "staging"):
        yield from ("", *_rows(own))
    if checks := [check for check in table.checks if check.name != "key_is_unique"]:
        yield "\nChecked: " + " ".join(_line(check.description) for check in checks)


def _rows(columns: Iterable[Column]) -> Iterator[str]:
    yield from ("| Column | Type | Meaning |", "|---|---|---|")
    yield from (f"| `{each.name}` | {each.type} | {_line(each.description)} |" for each in columns)


def _settings() -> Iterator[str]:
    yield _SETTINGS
    for name, section in Settings():
        yield f"\n## `[{name}]`\n\n| Setting | Default | Meaning |\n|---|---|---|"
        for key, value in section.model_dump(mode="json").items():
            default = "not set" if value is None else f"`{json.dumps(value)}`"
            yield f"| `{key}` | {default} | {_line(type(section).model_fields[key].description)} |"


def _line(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    for name, text in pages().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
