"""The data dictionary and the settings reference, written from the declarations: `make docs`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from football_dag.lake.declarations import LAYERS
from football_dag.lake.schema import Table
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.settings import Settings

_DICTIONARY = """# Data dictionary

Written by `make docs` from the declaration beside each step. Every table also has `source`,
`league` and `season`. Ids are the provider's, as text, and mean something only within a source.
The pitch is 105 by 68 metres, and the acting team attacks towards x = 105 with its right wing at
y = 0. Minutes are elapsed playing time, stoppage included. Key columns are in bold."""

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
    for layer, tables in layers.items():
        yield f"\n## {layer.capitalize()}"
        for table, step in tables:
            yield from _table(table, step)


def _table(table: Table, step: Step) -> Iterator[str]:
    inputs = ", ".join(f"`{name}`" for name in graph.upstream_tables(step)) or "the raw store"
    pooled = ", per pool" if step.scope == "pool" else ""
    yield f"\n### {table.name}\n\n{_line(table.description)}\n"
    yield f"One row per {table.grain}. Made from {inputs}{pooled}.\n"
    yield from ("| Column | Type | Meaning |", "|---|---|---|")
    for column in table.columns:
        name = f"**`{column.name}`**" if column.name in table.key else f"`{column.name}`"
        yield f"| {name} | {column.type} | {_line(column.description)} |"
    if checks := [check for check in table.checks if check.name != "key_is_unique"]:
        yield "\nChecked: " + " ".join(_line(check.description) for check in checks)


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
