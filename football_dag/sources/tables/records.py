"""Checked tables as the lake keeps them: one row a match, with its other rows nested inside."""

import glob
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from football_dag.lake import catalog
from football_dag.lake.ledger import LISTING
from football_dag.sources.delivery import (
    Content,
    DeliveredFile,
    DeliveredMatch,
    Delivery,
    Fixture,
    LeagueSeason,
)
from football_dag.sources.measuring import Contents
from football_dag.sources.reader.records import parts_of_columns
from football_dag.sources.tables.columns import TABLES

SHORTEST_MATCH_MINUTES = 60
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
_FIXTURE_COLUMNS = [
    *("match_id", "kickoff", "home_team_id", "home_team", "away_team_id", "away_team"),
    *("home_goals", "away_goals"),
]
_DIGEST = r"""
    match_id,
    md5(regexp_replace(part, ',"\w+":null', '', 'g'))[:16],
    json_array_length(part)
"""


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
    """Write each batch of records, which comes with the name of its file, for the lake to keep."""
    deliveries = []
    for league_season, place, records in batches:
        with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
            pq.write_table(
                records.combine_chunks(), file, store_schema=False, write_statistics=False
            )
        name = f"{PurePosixPath(place).stem}.parquet"
        written = DeliveredFile("records", name, Path(file.name), _contents)
        matches = [
            DeliveredMatch(fixture, place, dict.fromkeys(parts, written))
            for fixture, parts in fixtures_and_parts(records)
        ]
        deliveries.append(Delivery(league_season, matches=matches))
    return deliveries


def fixtures_and_parts(records: pa.Table) -> Iterator[tuple[Fixture, list[str]]]:
    """Each nested column that a match has rows in is a part of it. The rest is its listing."""
    sizes = {
        name: (pc.list_value_length(column) if _is_list(column) else column.is_valid()).to_pylist()
        for name, column in zip(records.column_names, records.columns, strict=True)
        if pa.types.is_nested(column.type)
    }
    lengths = _minutes_played(records)
    for number, row in enumerate(records.select(_FIXTURE_COLUMNS).to_pylist()):
        match_id, kickoff, home_id, home, away_id, away, home_goals, away_goals = row.values()
        status = "abandoned" if lengths.get(number, 90) < SHORTEST_MATCH_MINUTES else "played"
        status = "not yet played" if home_goals is None else status
        fixture = Fixture(
            match_id, kickoff, status, home_id, home, away_id, away, home_goals, away_goals
        )
        yield fixture, [LISTING, *(part for part in sizes if sizes[part][number])]


def are_same_shots(kept: Path, delivered: Path, match_id: str) -> bool:
    """In the columns that format 1 `kept`. It gave Understat's positions to the millimetre."""
    old, new = (
        pq.read_table(path, filters=[("match_id", "=", match_id)], partitioning=None)["shots"]
        for path in (kept, delivered)
    )
    old, new = (pd.DataFrame(each[0].as_py()) for each in (old, new))
    spot = ["x", "y"]
    others = old.columns.drop(spot)
    return old[others].equals(new[others]) and np.allclose(old[spot], new[spot], 0, 0.01)


def _is_list(column: pa.ChunkedArray) -> bool:
    return pa.types.is_list(column.type) or pa.types.is_large_list(column.type)


def _minutes_played(records: pa.Table) -> dict[int, float]:
    if "appearances" not in records.column_names:
        return {}
    spells = records["appearances"].combine_chunks()
    ends = pd.Series(spells.flatten().field("minute_off"), dtype=float)
    return ends.groupby(spells.value_parent_indices().to_numpy()).max().to_dict()


def _contents(path: Path) -> Contents:
    """Neither the order of rows, nor a column that is new and empty, changes anything."""
    with catalog.connect(path) as connection:
        records = connection.read_parquet(glob.escape(str(path)), hive_partitioning=False)
        parts = parts_of_columns(records)
        listing = ", ".join(f'"{name}"' for name, part in parts.items() if part == LISTING)
        values = {
            name: f'list_sort("{name}")' if kind.id == "list" else f'"{name}"'
            for name, kind in zip(records.columns, records.types, strict=True)
            if parts[name] != LISTING
        } | {LISTING: f"struct_pack({listing})"}
        return {
            (match_id, part): Content(digest, rows or None)
            for part, value in values.items()
            for match_id, digest, rows in records.select(f"match_id, to_json({value}) as part")
            .select(_DIGEST)
            .fetchall()
        }


def _to_arrow(rows: pd.DataFrame, table: str, without: tuple[str, ...]) -> pa.Table:
    columns = {}
    for name, column in TABLES[table].items():
        if name not in without:
            kind = ARROW_TYPES.get(column.kind, pa.string())
            has_values = name in rows and rows[name].notna().any()
            values = pa.array(rows[name]) if has_values else pa.nulls(len(rows))
            columns[name] = values.cast(kind)
    return pa.table(columns)
