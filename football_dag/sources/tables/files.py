"""CSV files, Parquet files and worksheets as grids of text, numbered as their author sees them."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from football_dag.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

TEXT = (".csv", ".tsv", ".txt", ".csv.gz")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 50
MOST_COLUMNS = 2_000
MOST_SHEET_CELLS = 10**7
MOST_UNPACKED_BYTES = 2**29


@dataclass(frozen=True)
class TableFile:
    """A file that holds a table, or one sheet of a workbook. `place` is what the user calls it."""

    place: str
    path: Path
    worksheet: str | None = None

    def __str__(self) -> str:
        return f"{self.place}, sheet {self.worksheet}" if self.worksheet else self.place

    def grid(self, is_title: Callable[[str], bool], *, is_strict: bool = True) -> "pd.DataFrame":
        """Every cell as text. A text file's separator is the one that gives the most titles.

        Unless `is_strict`, a byte that is not UTF-8 becomes U+FFFD.
        """
        if self.worksheet:
            return _read_worksheet(self)
        if self.place.lower().endswith(WORKBOOKS):
            return _read_worksheet(worksheets(self.place, self.path)[0])
        if self.place.lower().endswith(".parquet"):
            return _read_parquet(self)
        return _read_csv(self, is_title, "strict" if is_strict else "replace")


def worksheets(place: str, path: Path) -> list[TableFile]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                    raise UserError(f"{place} unpacks to more than the limit of 512 MB a workbook.")
        with CalamineWorkbook.from_path(path) as workbook:
            return [TableFile(place, path, name) for name in workbook.sheet_names]
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        raise UserError(
            f"{place} cannot be opened as a workbook: it is damaged, or has a password. "
            "Save it again as .xlsx."
        ) from error


def _read_worksheet(file: TableFile) -> "pd.DataFrame":
    import pandas as pd
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    def as_text(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.15g}"  # all the digits that a spreadsheet keeps
        return cell.value if isinstance(cell, CellError) else str(cell)

    try:
        with CalamineWorkbook.from_path(file.path) as workbook:
            sheet = workbook.get_sheet_by_name(str(file.worksheet), load_merged_cells=False)
            if sheet.height * sheet.width > MOST_SHEET_CELLS:
                raise UserError(
                    f"{file} spans more than the limit of {MOST_SHEET_CELLS:,} cells. Delete any "
                    "stray cell far from the table, or save it as CSV."
                )
            rows = sheet.to_python(preserve_errors=True)
    except CalamineError as error:
        raise UserError(
            f"{file} cannot be read: it is damaged, or has a stray cell far from the table."
        ) from error
    first = 1 + (sheet.start or (0, 0))[0]
    cells = [list(map(as_text, row)) for row in rows]
    return pd.DataFrame(cells, range(first, first + len(rows)), dtype="str")


def _read_parquet(file: TableFile) -> "pd.DataFrame":
    """The names of the columns are row 0."""
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(file.path) as parquet:
            table = parquet.read()
        cells = table.to_pandas(ignore_metadata=True, integer_object_nulls=True).astype("str")
    except (pa.ArrowException, OSError, ValueError) as error:
        raise UserError(f"{file} is cut short, or is not a Parquet file.") from error
    header = pd.DataFrame([table.column_names], dtype="str")
    return pd.concat([header, cells.set_axis(header.columns, axis=1)], ignore_index=True).fillna("")


def _read_csv(file: TableFile, is_title: Callable[[str], bool], errors: str) -> "pd.DataFrame":
    import pandas as pd

    text = _read_text(file, errors)
    opening = [line[:20_000] for line in islice(io.StringIO(text[: 2**17]), HEADER_SEARCH_ROWS)]

    def most_titles(separator: str) -> int:
        rows = csv.reader(opening, delimiter=separator, skipinitialspace=True)
        return max((sum(map(is_title, row)) for row in rows), default=0)

    separator = max(SEPARATORS, key=most_titles)
    width = 1 + max(line.count(separator) for line in text.split("\n"))
    if width > MOST_COLUMNS:
        raise UserError(f"{file} has more than the limit of {MOST_COLUMNS:,} columns.")
    try:
        grid = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            names=range(width),
            index_col=False,
            dtype="str",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        row = re.search(r"starting at row (\d+)", str(error))
        where = f"{file}, row {int(row[1]) + 1}" if row else file
        raise UserError(f"{where}: a quotation mark is never closed.") from error
    return grid.set_axis(grid.index + 1).fillna("")


def _read_text(file: TableFile, errors: str) -> str:
    opener = gzip.open if file.place.lower().endswith(".gz") else open
    try:
        with opener(file.path, "rt", encoding="utf-8-sig", errors=errors) as stream:
            # The parser would end a cell at a null byte, and say nothing.
            return stream.read().replace("\0", " ")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{file} is cut short, or is not packed with gzip.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{file} is not UTF-8 text. Save it as 'CSV UTF-8' or .xlsx.") from error
