"""Plain tables: CSV files, Parquet files or workbooks from any provider, or a club's own coding."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.results import is_results_file
from football_dag.sources.tables.columns import TABLES
from football_dag.sources.tables.files import TEXT, WORKBOOKS, TableFile, worksheets

EXPECTED = (
    "Plain tables: a folder, or folders, with matches and appearances, and optionally shots, "
    "passes and actions, each a CSV file, a Parquet file or a sheet of an .xlsx workbook."
)
SINGULARS = {re.sub("(?<=ch|ss)es$|s$", "", table): table for table in TABLES}

# The files that could be each table of one folder.
Candidates = dict[str, list[TableFile]]
logger = logging.getLogger(__name__)


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    found: dict[PurePosixPath, list[tuple[str | None, TableFile]]] = {}
    has_others = False
    for place, path in bundle.files.items():
        if place.suffix.lower() in (".json", ".xml") or is_results_file(path):
            has_others = True
        elif place.name.lower().endswith((*TEXT, *WORKBOOKS, ".parquet")):
            found.setdefault(place.parent, []).extend(_tables_in(place, path))
    folders = [tables for files in found.values() for tables in _folders(files)]
    # Beside real data, a folder with one likely name, such as top_shots.csv, is someone's notes.
    if has_others:
        folders = [tables for tables in folders if len(tables) > 1]
    elif any(len(tables) > 1 for tables in folders):
        folders = [tables for tables in folders if len(tables) > 1 or _has_exact_name(tables)]

    chosen = [{table: _choose(table, files) for table, files in each.items()} for each in folders]
    taken = {file for folder in chosen for file in folder.values()}
    for files in found.values():
        is_read = any(file in taken for _, file in files)
        for table, file in files:
            if file not in taken and (table or (is_read and not file.place.endswith(".txt"))):
                _name_left_out(file, table, is_read)
    if not chosen:
        return []

    from football_dag.sources.tables.folders import read_folders

    return read_folders(chosen, bundle, options)


def _name_left_out(file: TableFile, table: str | None, is_folder_read: bool) -> None:
    if not table:
        why = f"its name is none of {', '.join(TABLES)}"
    elif is_folder_read:
        why = f"another file beside it is the {table} table"
    else:
        why = "no other plain table is beside it"
    logger.warning("Left out: %s, as %s.", file, why)


def _tables_in(place: PurePosixPath, path: Path) -> Iterator[tuple[str | None, TableFile]]:
    """A file, or each sheet of a workbook, with the table that it is named after."""
    file = TableFile(str(place), path)
    table = _table_named(_title(file))
    if place.suffix.lower() not in WORKBOOKS:
        yield table, file
        return
    try:
        sheets = {sheet: _table_named(_title(sheet)) for sheet in worksheets(str(place), path)}
    except UserError as error:
        if table:
            raise
        logger.warning("Left out: %s", error)
        return
    for sheet, own in sheets.items():
        yield own or (None if table in sheets.values() else table), sheet


def _title(file: TableFile) -> str:
    name = PurePosixPath(file.place.lower().removesuffix(".gz")).stem
    return (file.worksheet or name).lower().strip()


def _table_named(title: str) -> str | None:
    """`Scouting - Shots`, `shots_2024` and `shot` are the shots; `shot map` is not."""
    words = re.findall("[a-z]+", title)
    plurals = [word for word in words if word in TABLES]
    return plurals[-1] if plurals else SINGULARS.get(words[-1]) if words else None


def _folders(files: list[tuple[str | None, TableFile]]) -> list[Candidates]:
    """One folder's tables. Where it has several lists of matches, a workbook may stand alone."""
    by_place: dict[str, Candidates] = {}
    for table, file in files:
        if table:
            by_place.setdefault(file.place, {}).setdefault(table, []).append(file)
    has_several = sum("matches" in tables for tables in by_place.values()) > 1
    folders: list[Candidates] = [{}]
    for tables in by_place.values():
        if has_several and "matches" in tables and len(tables) > 1:
            folders.append(tables)
        else:
            for table, own in tables.items():
                folders[0].setdefault(table, []).extend(own)
    return list(filter(None, folders))


def _has_exact_name(tables: Candidates) -> bool:
    return any(_title(file) == table for table, files in tables.items() for file in files)


def _choose(table: str, files: list[TableFile]) -> TableFile:
    if len(files) > 1:
        from football_dag.sources.tables.folders import has_columns

        exact = [file for file in files if _title(file) == table]
        files = exact or [file for file in files if has_columns(file, table)] or files[:1]
    if len(files) > 1:
        raise UserError(f"{files[0]} and {files[1]} could each be the {table} table. Keep one.")
    return files[0]
