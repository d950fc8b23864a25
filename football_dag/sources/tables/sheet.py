"""Find the table in a CSV or Parquet file, as text, with the row numbers that its author sees."""

import csv
import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from football_dag.errors import UserError

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 50


@dataclass(frozen=True)
class Sheet:
    """A table and the name of its file. The index of `rows` is the row number in that file."""

    name: str
    rows: pd.DataFrame

    def refuse(self, is_wrong: pd.Series, explain: Callable[[Any], str]) -> None:
        """Raise if any row is wrong, with `explain(row)` for the first of them."""
        wrong = is_wrong.index[is_wrong.fillna(False).to_numpy(dtype=bool)]
        if wrong.empty:
            return
        others = f" ({len(wrong):,} rows in all)" if len(wrong) > 1 else ""
        cause = explain(self.rows.loc[wrong[0]])
        raise UserError(f"{self.name}, row {wrong[0]}{others}: {cause}.")


def squash(word: str) -> str:
    """Reduce a word to what survives retyping: `Open Play`, `open_play` and `OpenPlay` agree."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", word).casefold())


def normalized(cells: pd.Series, form: Literal["NFC", "NFKC"]) -> pd.Series:
    # Normalising is slow, and most columns are digits.
    return cells.str.normalize(form) if cells.str.contains("[^ -~]").any() else cells


def read_sheet(path: Path, name: str, columns: Collection[str], needed: Collection[str]) -> Sheet:
    """Read those of `columns` that the file has, without its titles, empty rows and totals."""
    known = {squash(column): column for column in columns}
    if name.lower().endswith(".parquet"):
        header, cells = _read_parquet(path, name)
        where = name
    else:
        header, cells, header_row = _read_csv(path, name, known)
        where = f"{name}, row {header_row}"

    found = [known.get(squash(title)) for title in header]
    if missing := [column for column in needed if column not in found]:
        raise UserError(
            f"{where}: missing column {', '.join(missing)}. "
            f"The header has: {', '.join(filter(None, header))[:300]}."
        )
    if repeated := [column for column in columns if found.count(column) > 1]:
        raise UserError(f"{where}: there are two columns named {repeated[0]}.")

    rows = pd.DataFrame(
        {column: _tidy(cells[place]) for place, column in enumerate(found) if column}
    )
    rows = rows[rows.ne("").any(axis="columns")]
    edges = rows.index[[0, -1]] if len(rows) else []
    return Sheet(name, rows.drop([number for number in edges if _is_caption(rows.loc[number])]))


def _is_caption(row: pd.Series) -> bool:
    """Units under the header, a note at the foot, or totals. Every row of data has a number."""
    has_digit = any(character.isdigit() for character in "".join(row))
    return not has_digit or squash(row.iloc[0]) in ("total", "totals", "grandtotal")


def _tidy(cells: pd.Series) -> pd.Series:
    """One spelling of accents and spaces, so that equal names are equal text."""
    text = cells.astype("str").fillna("")
    if not text.str.contains("[^!-~]").any():
        return text
    text = normalized(text, "NFC")
    text = text.str.replace("\x1b\\[[0-9;]*m|[\u200b\ufeff]", "", regex=True)
    return text.str.replace("[\x00-\x20\xa0\u202f\u3000]+", " ", regex=True).str.strip()


def _read_parquet(path: Path, name: str) -> tuple[list[str], pd.DataFrame]:
    try:
        table = pq.ParquetFile(path).read()
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{name} is not a readable Parquet file: {error}") from error
    cells = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
    cells = cells.set_axis(range(table.num_columns), axis="columns")
    return table.column_names, cells.set_axis(range(1, len(cells) + 1))


def _read_csv(path: Path, name: str, known: Collection[str]) -> tuple[list[str], pd.DataFrame, int]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            text = file.read()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{name} cannot be unpacked: {error}") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{name} is not UTF-8 text. Save it as 'CSV UTF-8'.") from error
    if not text.strip():
        raise UserError(f"{name} is empty.")

    records: list[list[str]] = []
    try:
        separator, header_row = _find_header(text, name, known)
        lines = io.StringIO(text)
        records.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise UserError(f"{name}, row {len(records) + 1}: not valid CSV ({error}).") from error

    header = [title.strip() for title in records[header_row - 1]]
    while not header[-1]:
        header.pop()
    body = records[header_row:]
    numbers = range(header_row + 1, len(records) + 1)
    # The last column gathers whatever lies beyond the header.
    width, padding = len(header), [""] * len(header)
    rows = [[*(row + padding)[:width], "".join(row[width:]).strip()] for row in body]
    sheet = Sheet(name, pd.DataFrame(rows, numbers, range(width + 1), dtype="str"))
    _refuse_misplaced_cells(sheet, width, separator)
    return header, sheet.rows, header_row


def _find_header(text: str, name: str, known: Collection[str]) -> tuple[str, int]:
    """The separator and row number that give the most known column names."""
    lines = list(islice(io.StringIO(text), HEADER_SEARCH_ROWS))
    candidates = {
        (separator, number): sum(squash(title) in known for title in record)
        for separator in SEPARATORS
        for number, record in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1
        )
    }
    best = max(candidates, key=candidates.__getitem__)
    if candidates[best] < 2:
        raise UserError(
            f"{name}: none of the first {HEADER_SEARCH_ROWS} rows is a header with column names "
            "such as match_id, separated by commas, semicolons or tabs."
        )
    return best


def _refuse_misplaced_cells(sheet: Sheet, width: int, separator: str) -> None:
    """Catch the two slips that move values to other columns or swallow whole rows."""
    for _, cells in sheet.rows.items():
        sheet.refuse(
            cells.str.contains(f"\n(?:[^\n]*[{separator}]){{{width - 1}}}"),
            lambda _: "a quotation mark is never closed",
        )
    sheet.refuse(
        sheet.rows[width].ne(""),
        lambda _: (
            f"there are more cells than the header's {width}. "
            f"A value that holds {separator!r} must be in quotes"
        ),
    )
