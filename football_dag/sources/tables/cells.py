"""Turn the text of a sheet into typed values, or say which cell is wrong."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from football_dag.sources.tables.columns import Column
from football_dag.sources.tables.dates import read_dates
from football_dag.sources.tables.sheet import Sheet, normalized, squash

# What R, pandas, databases and spreadsheets write for a missing value.
BLANKS = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "\\N", "-")
NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
# Thousands that cannot be taken for decimals: 1,234.5 and 1.234,5 and 1 234.
GROUPED = r"^(\d+),(\d{3}\.\d+)$|^(\d+)\.(\d{3},\d+)$|^(\d+)[ '](\d{3}(?:[.,]\d+)?)$"


def read_cells(sheet: Sheet, columns: Mapping[str, Column]) -> Sheet:
    """The sheet with every one of `columns`, typed. Columns that it lacks are null."""
    text = Sheet(sheet.name, sheet.rows.reindex(columns=list(columns)).astype("str"))
    typed = {name: _read_column(text, name, column) for name, column in columns.items()}
    return Sheet(sheet.name, pd.DataFrame(typed))


def _read_column(sheet: Sheet, name: str, column: Column) -> pd.Series:
    cells = sheet.rows[name]
    is_name = column.kind == "text" and column.need == "required"
    cells = cells.mask(cells.isin(("",) if is_name else BLANKS))
    if column.need == "required":
        sheet.refuse(cells.isna(), lambda _: f"{name} has no value")
    match column.kind:
        case "text":
            return cells
        case "id":
            return _read_ids(sheet, name, cells)
        case "keyword":
            return _read_keywords(sheet, name, cells, column.keywords)
        case "date":
            return read_dates(sheet, name, column.is_day_first)
        case _:
            return _read_numbers(sheet, name, normalized(cells, "NFKC"), column)


def _read_ids(sheet: Sheet, name: str, cells: pd.Series) -> pd.Series:
    sheet.refuse(
        cells.str.fullmatch(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+"),
        lambda row: (
            f"{name} {row[name]} was shortened by a spreadsheet, which can drop digits. "
            "Format the column as text and save it again"
        ),
    )
    sheet.refuse(
        cells.str.fullmatch(r"#[A-Z/0]+[!?]"),
        lambda row: f"{name} holds the spreadsheet error {row[name]}",
    )
    return normalized(cells, "NFKC").str.replace(r"^([0-9]+)[.,]00?$", r"\1", regex=True)


def _read_keywords(
    sheet: Sheet, name: str, cells: pd.Series, keywords: Mapping[str, str]
) -> pd.Series:
    known = {squash(spelling): keyword for spelling, keyword in keywords.items()}
    values = cells.map({cell: known.get(squash(cell)) for cell in cells.dropna().unique()})
    choices = ", ".join(dict.fromkeys(keywords.values()))
    sheet.refuse(
        cells.notna() & values.isna(), lambda row: f"{name} {row[name]!r} is not one of {choices}"
    )
    return values.astype("str")


def _read_numbers(sheet: Sheet, name: str, cells: pd.Series, column: Column) -> pd.Series:
    ungrouped = cells.str.replace(GROUPED, r"\1\2\3\4\5\6", regex=True)
    with_point = ungrouped.str.replace(",", ".", regex=False)
    sheet.refuse(
        cells.notna() & ~with_point.str.fullmatch(NUMBER),
        lambda row: f"{name} {row[name]!r} is not a number",
    )
    if column.highest >= 1000:
        _refuse_possible_thousands(sheet, name, cells)
    values = with_point.astype("float64[pyarrow]").astype("float64")
    hint = column.range_hint or f"not between {column.lowest:g} and {column.highest:g}"
    # Rounding forgives the last bits of a coordinate that was converted from another pitch.
    sheet.refuse(
        cells.notna() & ~values.round(6).between(column.lowest, column.highest),
        lambda row: f"{name} {row[name]} is {hint}",
    )
    if column.kind == "decimal":
        return values.clip(column.lowest, column.highest)
    sheet.refuse(
        cells.notna() & (values != np.floor(values)),
        lambda row: f"{name} {row[name]} is not a whole number",
    )
    return values.astype("Int64")


def _refuse_possible_thousands(sheet: Sheet, name: str, cells: pd.Series) -> None:
    """In a column of 998, 999 and 1,002, the comma is no decimal mark."""
    has_mark = cells.str.contains("[.,]")
    may_be_thousands = cells.str.fullmatch(r"[1-9][0-9]?[.,][0-9]{3}")
    if may_be_thousands.equals(has_mark) and not has_mark[cells.notna()].all():
        sheet.refuse(
            may_be_thousands,
            lambda row: (
                f"{name} {row[name]} could be thousands or a decimal. "
                "Save the column without a thousands separator"
            ),
        )
