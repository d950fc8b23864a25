"""What the UI shows for a built partition: row counts, top rows, the key figure and checks."""

import base64
import re
import string
from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from football_dag.lake import schema
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.schema import Table
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan

_TOP_ROWS = 10
# A table's total takes every league-season's receipt, which a small run must not have to read.
_MOST_SUMMED = 25


def describe(plan: Plan, asset: str, league_season: LeagueSeason) -> dict[str, Any]:
    [step] = graph.steps_for([asset])
    receipt = plan.receipt(plan.task(step, league_season))
    metadata: dict[str, Any] = {"fingerprint": version(plan, asset, league_season)}
    if receipt:
        metadata["cpu_seconds"] = round(receipt.cpu_seconds, 3)
    if step.writes:
        return metadata | {"path": dg.MetadataValue.path(str(plan.lake.root / step.writes))}
    part, table = plan.part(asset, league_season), schema.tables()[asset]
    metadata["dagster/partition_row_count"] = part.rows
    if len(plan.league_seasons) <= _MOST_SUMMED:
        parts = (plan.part(asset, each) for each in plan.league_seasons)
        metadata["dagster/row_count"] = sum(each.rows for each in parts)
    if not part.digest:
        return metadata | {"skipped": part.reason}
    metadata["path"] = dg.MetadataValue.path(str(plan.lake.table_file(asset, league_season)))
    if table.top_rows:
        metadata["top_rows"] = dg.MetadataValue.md(_top_rows(plan, table, league_season))
    if step.layer in ("models", "marts") and (figure := _figure(plan, asset, league_season)):
        metadata["figure"] = dg.MetadataValue.md(figure)
    return metadata


def version(plan: Plan, asset: str, league_season: LeagueSeason) -> str:
    """Names one build of one partition, so that Dagster is told of each build once."""
    [step] = graph.steps_for([asset])
    receipt = plan.receipt(plan.task(step, league_season))
    return receipt.fingerprint if receipt else "not applicable"


def check_results(
    plan: Plan, asset: str, league_seasons: Sequence[LeagueSeason]
) -> Iterator[dg.AssetCheckResult]:
    """The outcome of each of a table's checks, which ran before it was published."""
    [step] = graph.steps_for([asset])
    receipts = {ls: plan.receipt(plan.task(step, ls)) for ls in league_seasons}
    for check in schema.tables()[asset].checks if step.tables else ():
        faults: dict[str, Any] = {}
        for league_season, receipt in receipts.items():
            if receipt and receipt.failed_check == f"{asset}.{check.name}":
                faults[league_season.key] = receipt.error
            elif rows := plan.part(asset, league_season).warnings.get(check.name):
                faults[league_season.key] = f"{rows} offending rows"
        yield dg.AssetCheckResult(
            asset_key=asset,
            check_name=check.name,
            passed=not faults,
            severity=dg.AssetCheckSeverity[check.severity.upper()],
            metadata=faults,
        )


def _top_rows(plan: Plan, table: Table, league_season: LeagueSeason) -> str:
    shown = [c.name for c in table.columns if not c.name.endswith("_id") and c.type != "blob"]
    columns = ", ".join(f'"{name}"' for name in shown)
    query = f'select {columns} from "{table.name}" order by {table.top_rows} limit {_TOP_ROWS}'
    _, rows = plan.lake.rows(query, within=[league_season])
    lines = [map(_cell, shown), ["---"] * len(shown), *(map(_cell, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: Any) -> str:
    text = "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
    # Names come from users' files, and must not become Markdown.
    return re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", " ".join(text.split()))


def _figure(plan: Plan, asset: str, league_season: LeagueSeason) -> str | None:
    # Imported here, so that loading the definitions does not wait for the drawing code.
    from football_dag.reports.pictures import key_figure

    if picture := key_figure(plan.lake, asset, league_season):
        return f"![{asset}](data:image/png;base64,{base64.b64encode(picture).decode()})"
    return None
