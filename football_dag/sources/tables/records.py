"""Checked tables as the lake keeps them: one row a match, with its other rows nested inside.

A match in a file of its own is what lets a later delivery replace it whole.
"""

import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from football_dag.errors import UserError
from football_dag.sources.delivery import DeliveredFile, Delivery, LeagueSeason
from football_dag.sources.tables.columns import TABLES

ARROW_TYPES = {"integer": pa.int64(), "decimal": pa.float64(), "date": pa.timestamp("us")}
# The lake records these for the whole league-season.
PARTITION_COLUMNS = ("league", "season", "gender", "kind")
# Ties keep the file's order, which for shots of one minute is the order of play.
ROW_ORDER = {
    "appearances": ["team_id", "minute_on", "player_id"],
    "shots": ["period", "minute"],
    "passes": ["team_id", "passer_id", "receiver_id"],
    "actions": ["period_id", "action_id"],
}


def match_records(tables: Mapping[str, pd.DataFrame]) -> pa.Table:
    """One row for each of `tables["matches"]`, in that order. Absent columns become null."""
    match_ids = pd.Index(tables["matches"].match_id)
    records = _to_arrow(tables["matches"], "matches", PARTITION_COLUMNS)
    for table, order in ROW_ORDER.items():
        rows = tables.get(table, pd.DataFrame()).reindex(columns=list(TABLES[table]))
        rows["match"] = match_ids.get_indexer(pd.Index(rows.match_id))
        rows = rows.sort_values(["match", *order], kind="stable")
        nested = _to_arrow(rows, table, ("match_id",))
        items = pa.StructArray.from_arrays(
            [column.combine_chunks() for column in nested.columns], nested.column_names
        )
        starts = np.searchsorted(rows["match"], np.arange(len(match_ids) + 1)).astype("int32")
        records = records.append_column(table, pa.ListArray.from_arrays(starts, items))
    return records


def deliver(batches: Iterable[tuple[LeagueSeason, str, pa.Table]], scratch: Path) -> list[Delivery]:
    """Gather records, each batch with the name of its file, into one file a match."""
    gathered: dict[LeagueSeason, dict[str, tuple[str, pa.Table]]] = {}
    for league_season, name, records in batches:
        matches = gathered.setdefault(league_season, {})
        for row, match_id in enumerate(records["match_id"].to_pylist()):
            record = name, records.slice(row, 1)
            matches[match_id] = _fuller(matches.get(match_id, record), record, match_id)

    return [
        Delivery(league_season, [_write(record, scratch) for _, record in matches.values()])
        for league_season, matches in gathered.items()
    ]


def _write(record: pa.Table, scratch: Path) -> DeliveredFile:
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
        pq.write_table(
            record, file, store_schema=False, write_statistics=False, use_dictionary=False
        )
    role = "match" if _has_line_ups(record) else "fixture"
    return DeliveredFile(role, f"{record['match_id'][0]}.parquet", Path(file.name))


def _has_line_ups(record: pa.Table) -> bool:
    return len(record["appearances"][0]) > 0


def _fuller(
    first: tuple[str, pa.Table], second: tuple[str, pa.Table], match_id: str
) -> tuple[str, pa.Table]:
    """A list of fixtures may repeat a match, but two accounts of it cannot be ranked."""
    if first is second:
        return first
    played = [each for each in (first, second) if _has_line_ups(each[1])]
    if len(played) == 2 and not first[1].equals(second[1]):
        raise UserError(
            f"Match {match_id} is in both {first[0]} and {second[0]}, and they differ. "
            "Keep one, or add them one after the other: the later replaces the earlier."
        )
    return played[0] if played else second


def _to_arrow(rows: pd.DataFrame, table: str, without: tuple[str, ...]) -> pa.Table:
    columns = {}
    for name, column in TABLES[table].items():
        if name not in without:
            kind = ARROW_TYPES.get(column.kind, pa.string())
            has_values = name in rows and rows[name].notna().any()
            values = pa.array(rows[name]) if has_values else pa.nulls(len(rows))
            columns[name] = values.cast(kind)
    return pa.table(columns)
