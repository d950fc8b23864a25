"""Plain tables: CSV or Parquet files from any provider, or from a club's own coding."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.tables.columns import TABLES

EXPECTED = (
    "Plain tables: a folder, or folders, with matches and appearances, and optionally shots, "
    "passes and actions, each a CSV or Parquet file."
)
READABLE = (".csv", ".tsv", ".txt", ".parquet")
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    folders = _table_files(bundle)
    # A lone shots.csv beside another provider's files is someone's notes, not a delivery.
    has_other_data = any(place.suffix.lower() in (".json", ".xml") for place in bundle.files)
    if has_other_data:
        folders = {folder: tables for folder, tables in folders.items() if len(tables) > 1}
    if not folders:
        return []

    from football_dag.sources.tables.folders import read_folders

    chosen = [
        {table: _choose(table, places) for table, places in tables.items()}
        for tables in folders.values()
    ]
    return read_folders(chosen, bundle, options)


def _table_files(bundle: Bundle) -> dict[PurePosixPath, dict[str, list[PurePosixPath]]]:
    """By folder and table. Names such as `Scouting - Shots.csv` and `shots_2024.csv` count."""
    folders: dict[PurePosixPath, dict[str, list[PurePosixPath]]] = {}
    for place in bundle.files:
        named = [word for word in re.findall("[a-z]+", place.stem.lower()) if word in TABLES]
        if named and place.suffix.lower() in (*READABLE, *WORKBOOKS):
            folders.setdefault(place.parent, defaultdict(list))[named[-1]].append(place)
    return folders


def _choose(table: str, places: list[PurePosixPath]) -> PurePosixPath:
    readable = [place for place in places if place.suffix.lower() in READABLE]
    if not readable:
        raise UserError(f"{places[0]} is a workbook. Save its sheet as {table}.csv ('CSV UTF-8').")
    if len(readable) > 1:
        raise UserError(
            f"{' and '.join(map(str, readable[:3]))} could each be the {table} table. "
            "Keep one in a folder."
        )
    return readable[0]
