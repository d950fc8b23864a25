"""Read and check a folder of plain tables, and split its matches by league-season."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from football_dag.errors import UserError
from football_dag.lake.partitions import season_label, slugify
from football_dag.sources.delivery import AddOptions, Delivery, LeagueSeason
from football_dag.sources.tables.cells import read_cells
from football_dag.sources.tables.checks import check_tables
from football_dag.sources.tables.columns import TABLES
from football_dag.sources.tables.files import TableFile
from football_dag.sources.tables.records import deliver, match_records
from football_dag.sources.tables.sheet import Sheet, read_sheet


def read_folder(
    folder: Mapping[str, TableFile], options: AddOptions, scratch: Path
) -> list[Delivery]:
    if "matches" not in folder:
        raise UserError(f"{min(map(str, folder.values()))} has no matches.csv beside it.")
    sheets = {table: _read(table, folder[table], options) for table in TABLES if table in folder}
    check_tables(sheets)
    matches = sheets["matches"]
    records = match_records({table: sheet.rows for table, sheet in sheets.items()})
    homes = _league_seasons(matches, options)
    batches = [
        (home, matches.name, records.filter([each == home for each in homes]))
        for home in dict.fromkeys(homes)
    ]
    deliveries = deliver(batches, scratch)
    if "appearances" in sheets or matches.rows.home_goals.isna().all():
        return deliveries
    # Scores alone may correct a season, but cannot start one.
    lacks = (
        f"{matches.name} lists played matches, and has no appearances.csv beside it. "
        "Add the folder that holds both."
    )
    return [replace(each, is_incidental=True, lacks=lacks) for each in deliveries]


def has_columns(file: TableFile, table: str) -> bool:
    required = [name for name, column in TABLES[table].items() if column.need != "optional"]
    try:
        read_sheet(file, TABLES[table], set(required) - {"league", "season"})
    except UserError:
        return False
    return True


def _read(table: str, file: TableFile, options: AddOptions) -> Sheet:
    columns = TABLES[table]
    given = {"league": options.league, "season": options.season} if table == "matches" else {}
    given = {name: value for name, value in given.items() if value}
    needed = [name for name, column in columns.items() if column.need != "optional"]
    sheet = read_sheet(file, columns, [name for name in needed if name not in given])
    for name, value in given.items():
        sheet.rows[name] = sheet.rows[name].replace("", value) if name in sheet.rows else value
    return read_cells(sheet, columns)


def _league_seasons(matches: Sheet, options: AddOptions) -> list[LeagueSeason]:
    rows = matches.rows
    leagues = rows.league.map(slugify)
    matches.refuse(leagues == "", lambda row: f"league {row.league!r} has no letter or digit")
    seasons = rows.season.map(_season_or_none)
    matches.refuse(
        seasons.isna(),
        lambda row: (
            f"season {row.season!r} is not written as 2017-18 or 2022. If a spreadsheet "
            "turned it into a date, write it as 2017/2018"
        ),
    )
    # 1617 can only be a season, and 2022 only a year.
    matches.refuse(
        (rows.season == "2021") & (rows.kickoff.dt.year == 2020) & (rows.kind != "national"),
        lambda row: f"season 2021 has a match on {row.kickoff:%d %B %Y}. Write it as 2020-21",
    )
    gender, kind = (
        _one_value(matches, column, [leagues, seasons]).fillna(default)
        for column, default in (("gender", "men"), ("kind", "club"))
    )
    names = rows.league.groupby(leagues).transform("first")
    return [
        LeagueSeason(options.source or league, league, season, "tables", *series)
        for league, season, *series in zip(leagues, seasons, names, gender, kind, strict=True)
    ]


def _season_or_none(text: str) -> str | None:
    try:
        return season_label(text)
    except UserError:
        return None


def _one_value(matches: Sheet, column: str, league_seasons: list[pd.Series]) -> pd.Series:
    first = matches.rows[column].groupby(league_seasons).transform("first")
    matches.refuse(
        matches.rows[column].notna() & (matches.rows[column] != first),
        lambda row: f"{column} is {row[column]}, unlike in earlier rows of this league and season",
    )
    return first
