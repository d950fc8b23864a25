"""Read a column of dates in whichever way it was saved, and never guess the day from the month."""

import re
import unicodedata
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import pandas as pd
from dateutil import parser

from football_dag.sources.tables.sheet import Sheet

ISO = re.compile(r"(19|20)\d\d-\d\d-\d\d([ T][\d:]+)?")
YEAR_LAST = re.compile(r"^(.*?)(?<!\d)(\d{1,2})[./-] ?(\d{1,2})[./-] ?(\d{4}|\d{2})\b(.*)")
SERIAL = re.compile(r"\d{5}([.,]\d+)?")
SERIAL_EPOCH = datetime(1899, 12, 30)
MONTHS = [names[0] for names in parser.parserinfo.MONTHS]
ADVICE = "Write dates as 2024-01-31 or 2024-01-31 15:00"


def read_dates(sheet: Sheet, name: str, is_day_first: bool = False) -> pd.Series:
    """Timestamps, in UTC where a zone is given. One order of day and month must fit every row."""
    cells = sheet.rows[name]
    day_first, month_first = (
        cells.map({cell: _parse(cell, order) for cell in cells.unique()}).astype("M8[us]")
        for order in (True, False)
    )
    sheet.refuse(
        day_first.isna() & month_first.isna(),
        lambda row: f"{name} {row[name]!r} is not a date. {ADVICE}",
    )
    if not is_day_first and day_first.notna().all() and month_first.notna().all():
        sheet.refuse(
            day_first != month_first,
            lambda row: f"{name} {row[name]!r} could be day first or month first. {ADVICE}",
        )
    dates = max(day_first, month_first, key=pd.Series.count)
    sheet.refuse(
        dates.isna(),
        lambda row: f"{name} {row[name]!r} has day and month in another order than other rows",
    )
    return dates


@lru_cache(maxsize=2**14)
def _parse(cell: str, is_day_first: bool) -> datetime | None:
    text = unicodedata.normalize("NFKC", cell)
    if ISO.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if SERIAL.fullmatch(text):
        return SERIAL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if year_first := re.match(r"\d{4}[./-](\d+)", text):
        # The parser would take 2024-13-01 for the 13th of January.
        if int(year_first[1]) > len(MONTHS):
            return None
    elif parts := YEAR_LAST.search(text):
        before, first, second, year, after = parts.groups()
        day, month = (first, second) if is_day_first else (second, first)
        if not 1 <= int(month) <= len(MONTHS):
            return None
        if not (before or after):  # the parser takes fifty times as long
            with suppress(ValueError):
                return _plausible(datetime(_full_year(year), int(month), int(day)))
        text = f"{day} {MONTHS[int(month) - 1]} {_full_year(year)} {before} {after}"
    try:
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            # The parser fills gaps from its default, so two defaults expose a partial date.
            moment, again = (
                parser.parse(text, default=datetime(2000 + 4 * n, 1 + 2 * n, 1 + n)) for n in (0, 1)
            )
        if moment != again or not _plausible(moment):
            return None
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning):
        return None


def _plausible(moment: datetime) -> datetime | None:
    return moment if 1850 < moment.year < 2200 else None


def _full_year(year: str) -> int:
    return datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
