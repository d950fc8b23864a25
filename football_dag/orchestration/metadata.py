"""What the UI shows for a built partition: row counts, top rows and the key figure."""

import base64
import string
from collections.abc import Mapping
from typing import Any

import dagster as dg

from football_dag.lake import schema
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.schema import Table
from football_dag.orchestration.specs import DELIVERED
from football_dag.pipeline.graph import Step
from football_dag.pipeline.plan import Plan

_TOP_ROWS = 10
_LONGEST_CELL = 120
# A table's total takes every league-season's receipt, which a small run must not have to read.
_MOST_SUMMED = 50
_OUTCOMES = {
    "built": "built",
    "fresh": "left alone: it was up to date",
    "recorded": "built outside Dagster's runs",
}
# Names come from users' files, and must not become Markdown.
_ESCAPES = {ord(mark): f"\\{mark}" for mark in string.punctuation}
_OF_THE_DATA = ("top_rows", "figure")


def describe(
    plan: Plan,
    step: Step,
    asset: str,
    league_season: LeagueSeason,
    state: str,
    earlier: Mapping[str, Any] | None,
) -> dict[str, Any]:
    """`earlier` is the metadata of the same data, whose preview need not be drawn again."""
    metadata: dict[str, Any] = {"outcome": _OUTCOMES[state]}
    if state != "fresh" and (receipt := plan.receipt(plan.task(step, league_season))):
        metadata["cpu_seconds"] = round(receipt.cpu_seconds, 3)
    if step.writes:
        return metadata | {"path": dg.MetadataValue.path(str(plan.lake.root / step.writes))}
    metadata["dagster/partition_row_count"] = plan.part(asset, league_season).rows
    if len(plan.league_seasons) <= _MOST_SUMMED:
        parts = (plan.part(asset, each) for each in plan.league_seasons)
        metadata["dagster/row_count"] = sum(each.rows for each in parts)
    metadata["path"] = dg.MetadataValue.path(str(plan.lake.table_file(asset, league_season)))
    if earlier and "top_rows" in earlier:
        return metadata | {name: earlier[name] for name in _OF_THE_DATA if name in earlier}
    table = schema.tables()[asset]
    metadata["top_rows"] = dg.MetadataValue.md(_top_rows(plan, table, league_season))
    if step.layer in ("models", "marts") and (figure := _figure(plan, asset, league_season)):
        metadata["figure"] = dg.MetadataValue.md(figure)
    return metadata


def files(plan: Plan, asset: str, key: str) -> dict[str, Any]:
    return (
        {"path": dg.MetadataValue.path(str(plan.lake.root / "raw" / key))}
        if asset == DELIVERED
        else {}
    )


def _top_rows(plan: Plan, table: Table, league_season: LeagueSeason) -> str:
    names = [column.name for column in table.columns if column.type != "blob"]
    # An id is shown unless its name stands beside it, or it is what the table is a list of.
    shown = [
        name
        for name in names
        if not name.endswith("_id") or (name,) == table.key or f"{name[:-2]}name" not in names
    ]
    columns = ", ".join(f'"{name}"' for name in shown)
    order = f"order by {table.top_rows}" if table.top_rows else ""
    query = f'select {columns} from "{table.name}" {order} limit {_TOP_ROWS}'
    _, rows = plan.lake.rows(query, within=[league_season])
    lines = [map(_cell, shown), ["---"] * len(shown), *(map(_cell, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: Any) -> str:
    text = "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
    text = " ".join(text[:_LONGEST_CELL].split()) + ("…" if len(text) > _LONGEST_CELL else "")
    return text.translate(_ESCAPES)


def _figure(plan: Plan, asset: str, league_season: LeagueSeason) -> str | None:
    # Imported here, so that loading the definitions does not wait for the drawing code.
    from football_dag.reports.pictures import key_figure

    if picture := key_figure(plan.lake, asset, league_season):
        return f"![{asset}](data:image/png;base64,{base64.b64encode(picture).decode()})"
    return None
