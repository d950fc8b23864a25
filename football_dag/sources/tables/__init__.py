"""Plain tables: CSV files, Parquet files or workbooks from any provider, or a club's own coding."""

import logging
import re
from pathlib import PurePosixPath

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.tables.columns import TABLES
from football_dag.sources.tables.files import TEXT, WORKBOOKS, TableFile, worksheets

EXPECTED = (
    "Plain tables: a folder, or folders, with matches and appearances, and optionally shots, "
    "passes and actions, each a CSV file, a Parquet file or a sheet of an .xlsx workbook."
)
SINGULARS = {re.sub("(?<=ch|ss)es$|s$", "", table): table for table in TABLES}

# A file or sheet, with the table that it is named after.
Named = tuple[str | None, TableFile]
# The files that could be each table of one folder.
Candidates = dict[str, list[TableFile]]
logger = logging.getLogger(__name__)


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    from football_dag.sources.results import is_results_file  # which reads with this package

    found: dict[PurePosixPath, list[Named]] = {}
    has_others = False
    for place, path in bundle.files.items():
        if place.suffix.lower() in (".json", ".xml") or is_results_file(path):
            has_others = True
        elif place.name.lower().endswith((*TEXT, *WORKBOOKS, ".parquet")):
            found.setdefault(place.parent, []).extend(_tables_in(place, bundle))
    folders = [tables for files in found.values() for tables in _folders(files)]
    # Beside real data, a folder with one likely name, such as top_shots.csv, is someone's notes.
    if has_others:
        folders = [tables for tables in folders if len(tables) > 1]
    elif any(len(tables) > 1 for tables in folders):
        folders = [tables for tables in folders if len(tables) > 1 or _has_exact_name(tables)]

    read: list[Delivery] = []
    taken: set[TableFile] = set()
    for candidates in folders:
        from football_dag.sources.tables.folders import read_folder

        try:
            folder = {table: _choose(table, files) for table, files in candidates.items()}
            read += read_folder(folder, options, bundle.scratch)
            taken.update(folder.values())
        except UserError as error:
            bundle.leave_out(f"{error} Its folder's tables were not added.")
            taken.update(*candidates.values())
    for files in found.values():
        _name_left_out(files, taken)
    return read


def _name_left_out(files: list[Named], taken: set[TableFile]) -> None:
    tables_read = {table for table, file in files if file in taken}
    for table, file in files:
        if file in taken:
            continue
        if table in tables_read:
            logger.warning("Left out: %s, as another file beside it is the %s.", file, table)
        elif table:
            logger.warning("Left out: %s, as no other plain table is beside it.", file)
        elif tables_read and not file.place.endswith(".txt"):
            logger.warning("Left out: %s, as its name is none of %s.", file, ", ".join(TABLES))


def _tables_in(place: PurePosixPath, bundle: Bundle) -> list[Named]:
    """A file, or each sheet of a workbook."""
    file = TableFile(str(place), bundle.files[place])
    table = _table_named(_title(file))
    if place.suffix.lower() not in WORKBOOKS:
        return [(table, file)]
    try:
        sheets = [(_table_named(_title(each)), each) for each in worksheets(file.place, file.path)]
    except UserError as error:
        if table:
            return [(table, file)]  # reading it keeps its folder out
        bundle.leave_out(error)
        return []
    by_file_name = None if table in dict(sheets) else table
    return [(own or by_file_name, sheet) for own, sheet in sheets]


def _title(file: TableFile) -> str:
    name = PurePosixPath(file.place.lower().removesuffix(".gz")).stem
    return (file.worksheet or name).lower().strip()


def _table_named(title: str) -> str | None:
    """`Scouting - Shots`, `shots_2024` and `shot` are the shots; `shot map` is not."""
    words = re.findall("[a-z]+", title)
    plurals = [word for word in words if word in TABLES]
    return plurals[-1] if plurals else SINGULARS.get(words[-1]) if words else None


def _folders(files: list[Named]) -> list[Candidates]:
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
