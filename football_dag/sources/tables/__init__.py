"""Plain tables: CSV or Parquet files from any provider, or from a club's own coding."""

import logging
import re
from pathlib import PurePosixPath

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.tables.columns import TABLES

EXPECTED = (
    "Plain tables: a folder, or folders, with matches and appearances, and optionally shots, "
    "passes and actions, each a CSV or Parquet file."
)
READABLE = ("csv", "tsv", "txt", "csv.gz", "parquet")
WORKBOOKS = ("xlsx", "xls", "ods", "numbers")
FILE_NAME = re.compile(rf"(.*)\.({'|'.join((*READABLE, *WORKBOOKS))})")

Candidates = dict[str, list[PurePosixPath]]


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    folders = _table_files(bundle)
    # Beside real data, a folder with one likely name, such as top_shots.csv, is someone's notes.
    has_feeds = any(place.suffix.lower() in (".json", ".xml") for place in bundle.files)
    if has_feeds:
        folders = [tables for tables in folders if len(tables) > 1]
    elif any(len(tables) > 1 for tables in folders):
        folders = [tables for tables in folders if len(tables) > 1 or _has_exact_name(tables)]
    if not folders:
        return []

    from football_dag.sources.tables.folders import read_folders

    chosen = [
        {table: _choose(table, places) for table, places in tables.items()} for tables in folders
    ]
    return read_folders(chosen, bundle, options)


def _table_files(bundle: Bundle) -> list[Candidates]:
    """By folder and table. Names such as `Scouting - Shots.csv` and `shots_2024.csv` count."""
    folders: dict[PurePosixPath, Candidates] = {}
    for place in bundle.files:
        if named := [word for word in re.findall("[a-z]+", _split(place)[0]) if word in TABLES]:
            folders.setdefault(place.parent, {}).setdefault(named[-1], []).append(place)
    return list(folders.values())


def _split(place: PurePosixPath) -> tuple[str, str]:
    """A table file's stem and extension, and nothing for any other file."""
    parts = FILE_NAME.fullmatch(place.name.lower())
    return (parts[1], parts[2]) if parts else ("", "")


def _has_exact_name(tables: Candidates) -> bool:
    return any(_split(place)[0] == table for table, places in tables.items() for place in places)


def _choose(table: str, places: list[PurePosixPath]) -> PurePosixPath:
    readable = [place for place in places if _split(place)[1] in READABLE]
    if not readable:
        raise UserError(f"{places[0]} is a workbook. Save its sheet as {table}.csv ('CSV UTF-8').")
    best, *rivals = [place for place in readable if _split(place)[0] == table] or readable
    if rivals:
        raise UserError(f"{best} and {rivals[0]} could each be the {table} table. Keep one.")
    for other in readable:
        if other != best:
            logging.getLogger(__name__).warning("Left out: %s, as %s is beside it.", other, best)
    return best
