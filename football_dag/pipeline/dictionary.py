"""The data dictionary and the settings reference, written from the declarations: `make docs`."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from football_dag.lake.declarations import LAYERS, declarations
from football_dag.lake.schema import Column, Table
from football_dag.pipeline import graph
from football_dag.settings import Settings

_DICTIONARY = """# Data dictionary

Written by `make docs`. Every table also has `source`, `league` and `season`. Ids are the
provider's, and mean something only within a source. The pitch is 105 by 68 metres, and the acting
team attacks towards x = 105 with its right wing at y = 0. Key columns are in bold, and a pooled
table is fitted per [pool](architecture.md#partitions-and-pools). Dagster shows each table's inputs
and checks, and defines the raw and staging columns too.

A column that a table only names is [shared](#shared-columns), or follows from another:

| Column | Meaning |
|---|---|
| `*_name` | The name that goes with `*_id` |
| `away_*` | As `home_*`, for the away side |
| `y`, `*_y` | As `x`, from the right touchline |
| `*_sd`, `*_low`, `*_high` | Its standard error, and the ends of its 95% interval |
| `*_p90`, `*_percentile` | Its rate per 90 minutes, and that rate's percentile among peers |

Unless a type is given, ids and names are text, `is_*` and `has_*` boolean, and the rest double."""

_SETTINGS = """# Settings

Written by `make docs`. Settings live in the lake's `settings.toml`, which the commands, the UI and
the schedule all read. `xt.grid` is `grid` under `[xt]`. A change makes the tables that depend on it
stale, for the next build."""


def pages() -> dict[str, str]:
    return {
        "data-dictionary.md": "\n".join(_dictionary()) + "\n",
        "settings.md": "\n".join(_settings()) + "\n",
    }


def _dictionary() -> Iterator[str]:
    layers: dict[str, list[Table]] = {layer: [] for layer in LAYERS}
    for step in graph.stored_steps():
        layers[step.layer] += step.tables
    yield from (_DICTIONARY, "", "| Layer | Tables |", "|---|---|")
    for layer, tables in layers.items():
        tables.sort(key=lambda table: table.name)
        yield f"| {layer} | {', '.join(_link(table.name) for table in tables)} |"
    stored = {table.name for tables in layers.values() for table in tables}
    declared = (pair for each in declarations() for pair in each.tables.items())
    like = {name: table["like"] for name, table in declared if table.get("like") in stored}
    defined = [table for layer in LAYERS[2:] for table in layers[layer] if table.name not in like]
    shared: dict[str, Column] = {}
    for column, uses in Counter(c for table in defined for c in _primary(table)).most_common():
        if uses > 1:
            shared.setdefault(column.name, column)
    yield "\n## Shared columns\n"
    yield from _grid(_meanings([shared[name] for name in sorted(shared)], {}))
    for layer, tables in layers.items():
        yield f"\n## {layer.capitalize()}"
        for table in tables:
            own = [c for c in _primary(table) if table in defined and c != shared.get(c.name)]
            yield from _table(table, own, like.get(table.name))


def _table(table: Table, own: list[Column], like: str | None) -> Iterator[str]:
    scope = {"league": "", "pool": " Pooled.", "lake": " Lake-wide."}
    yield f"\n### {table.name}\n\n{_line(table.description)}{scope[table.scope]}\n"
    labels: dict[str, list[str]] = defaultdict(list)
    for column in table.columns:
        label = f"**`{column.name}`**" if column.name in table.key else f"`{column.name}`"
        labels[_follows_from(column, table) or column.name].append(label)
    defined = {column.name for column in own}
    named = [label for name in labels if name not in defined for label in labels[name]]
    meanings = _meanings(own, labels)
    if like:
        yield f"Like {_link(like)}."
    elif len(meanings) > 1:
        yield f"One row per {table.grain}: {', '.join([*named, 'and:']) if named else ''}".strip()
        yield from ("", *_grid(meanings))
    else:
        yield f"One row per {table.grain}: {', '.join(named)}."
        yield from (f"{names}: {meaning}" for names, meaning in meanings.items())


def _primary(table: Table) -> list[Column]:
    return [column for column in table.columns if not _follows_from(column, table)]


def _follows_from(column: Column, table: Table) -> str | None:
    """The column that explains this one, by the rules at the head of the dictionary."""
    columns = {each.name: each for each in table.columns}
    stem, _, ending = column.name.rpartition("_")
    if column.name.startswith("away_"):
        other = column.name.replace("away_", "home_", 1)
    elif ending == "y":
        other = f"{column.name[:-1]}x"
    elif ending == "sd":
        other = stem
    elif ending == "name":
        other = f"{stem}_id"
    elif ending in ("low", "high"):
        is_usual = f"{stem}_low" in columns and "95% interval" in columns[f"{stem}_low"].description
        other = stem if is_usual else ""
    else:
        other = stem if ending in ("p90", "percentile") and f"{stem}_percentile" in columns else ""
    return (_follows_from(columns[other], table) or other) if other in columns else None


def _meanings(columns: list[Column], labels: Mapping[str, list[str]]) -> dict[str, str]:
    """Columns that are described alike go together, with those that follow from them."""
    rows: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        stated = f"({column.type}) " if column.type != _usual_type(column.name) else ""
        rows[stated + _line(column.description)] += labels.get(column.name, [f"`{column.name}`"])
    return {", ".join(names): meaning for meaning, names in rows.items()}


def _grid(meanings: dict[str, str]) -> Iterator[str]:
    yield from ("| Column | Meaning |", "|---|---|")
    yield from (f"| {names} | {meaning} |" for names, meaning in meanings.items())


def _usual_type(name: str) -> str:
    if name.endswith(("_id", "_name")):
        return "text"
    return "boolean" if name.startswith(("is_", "has_")) else "double"


def _link(table: str) -> str:
    return f"[{table}](#{table})"


def _settings() -> Iterator[str]:
    yield from (_SETTINGS, "", "| Setting | Default | Meaning |", "|---|---|---|")
    for name, section in Settings():
        for key, value in section.model_dump(mode="json").items():
            default = "not set" if value is None else f"`{json.dumps(value)}`"
            meaning = _line(type(section).model_fields[key].description)
            yield f"| `{name}.{key}` | {default} | {meaning} |"


def _line(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    for name, text in pages().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
