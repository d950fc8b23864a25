"""Find the table in a grid of text, under its titles and above its notes."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import pandas as pd

from football_dag.errors import UserError
from football_dag.sources.tables.files import HEADER_SEARCH_ROWS, SEPARATORS, TableFile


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


@lru_cache(maxsize=2**14)
def squash(word: str) -> str:
    """Reduce a word to what survives retyping: `Open Play`, `open_play` and `OpenPlay` agree."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", word).casefold())


def normalized(cells: pd.Series, form: Literal["NFC", "NFKC"]) -> pd.Series:
    # Normalising is slow, and most columns are digits.
    return cells.str.normalize(form) if cells.str.contains("[^ -~]").any() else cells


def read_sheet(
    file: TableFile, columns: Collection[str], needed: Collection[str], *, is_strict: bool = True
) -> Sheet:
    """Read those of `columns` that the file has, without its titles, empty rows and notes.

    Unless `is_strict`, stray bytes and cells beyond the header are no fault.
    """
    known = {squash(column): column for column in columns}
    grid = file.grid(lambda cell: squash(cell) in known, is_strict=is_strict)
    grid = grid.loc[[any(map(str.strip, row)) for row in grid.to_numpy()]]
    if grid.empty:
        raise UserError(f"{file} is empty.")
    header = _find_header(grid, file, known)
    found = [known.get(squash(title)) for title in header]
    where = f"{file}, row {header.name}" if header.name else file
    if missing := [column for column in needed if column not in found]:
        raise UserError(
            f"{where}: missing column {', '.join(missing)}. "
            f"The header has: {', '.join(filter(None, header))[:300]}."
        )
    if repeated := [column for column in columns if found.count(column) > 1]:
        raise UserError(f"{where}: there are two columns named {repeated[0]}.")

    body = Sheet(str(file), _without_captions(grid[grid.index > header.name], len(header)))
    if is_strict and not file.worksheet:
        _refuse_misplaced_cells(body, len(header))
    rows = pd.DataFrame({name: _tidy(body.rows[at]) for at, name in enumerate(found) if name})
    return Sheet(body.name, rows[rows.ne("").any(axis="columns")])


def _find_header(grid: pd.DataFrame, file: TableFile, known: Collection[str]) -> pd.Series:
    """The row with the most known column names, up to its last title."""
    top = grid.head(HEADER_SEARCH_ROWS)
    counts = [sum(squash(cell) in known for cell in row if cell) for row in top.to_numpy()]
    if max(counts) < 2:
        raise UserError(
            f"{file}: none of the first {HEADER_SEARCH_ROWS} rows is a header with column names "
            "such as match_id, each in a cell of its own."
        )
    header = top.iloc[counts.index(max(counts))].str.strip()
    return header.loc[: header[header != ""].index[-1]]


def _without_captions(rows: pd.DataFrame, width: int) -> pd.DataFrame:
    """Drop a row of units under the header, and totals and notes at the foot."""
    for _ in range(HEADER_SEARCH_ROWS):
        if rows.empty or not _is_caption(rows.iloc[-1], rows.iloc[:-1], width):
            break
        rows = rows.iloc[:-1]
    has_caption = len(rows) and _is_caption(rows.iloc[0], rows.iloc[1:], width)
    return rows.iloc[1:] if has_caption else rows


def _is_caption(row: pd.Series, others: pd.DataFrame, width: int) -> bool:
    """A row of data has a number, and one that is cut short still begins as others do."""
    filled = row[row.str.strip() != ""].str.strip()
    first = filled.iloc[0]
    if others[filled.index[0]].str.startswith(first).any():
        return False
    if squash(first) in ("total", "totals", "grandtotal") or not re.search(r"\d", "".join(filled)):
        return True
    is_labelled = re.match(r"[#*\u00a9] ?[^\W\d]{3}|[^\W\d]+( [^\W\d]+)?:( |$)", first)
    is_prose = re.search(r"[^\W\d]{2},? ", first)
    return bool(len(filled) < width if is_labelled else is_prose and len(filled) <= 3)


def _tidy(text: pd.Series) -> pd.Series:
    """One spelling of accents and spaces, so that equal names are equal text."""
    if not text.str.contains("[^!-~]").any():
        return text
    text = normalized(text, "NFC")
    text = text.str.replace("\x1b\\[[0-9;]*m|[\u200b\ufeff]", "", regex=True)
    return text.str.replace("[\x00-\x20\xa0\u202f\u3000]+", " ", regex=True).str.strip()


def _refuse_misplaced_cells(sheet: Sheet, width: int) -> None:
    """Catch the two slips that swallow whole rows or move values to other columns."""
    for _, cells in sheet.rows.items():
        sheet.refuse(
            cells.str.contains(f"\n(?:[^\n]*[{SEPARATORS}]){{{min(width - 1, 999)}}}"),
            lambda _: "a quotation mark is never closed",
        )
    for _, cells in sheet.rows.iloc[:, width:].items():
        sheet.refuse(
            cells.str.strip().ne(""),
            lambda _: (
                f"there are more cells than the header's {width}. "
                "A value that holds the separator, such as a decimal comma, must be in quotes"
            ),
        )
