"""One of the site's files as a row a match, whichever year's columns it has."""

import numpy as np
import pandas as pd

from football_dag.errors import UserError
from football_dag.lake.partitions import season_label, slugify
from football_dag.sources.results import is_cut_short
from football_dag.sources.results.divisions import DIVISIONS, Division, season_of
from football_dag.sources.tables.cells import read_cells
from football_dag.sources.tables.columns import Column
from football_dag.sources.tables.files import TableFile
from football_dag.sources.tables.sheet import Sheet, read_sheet

# Each column under today's title, and the titles that it has had.
FORMER_TITLES = {
    "HomeTeam": ("Home", "HT"),
    "AwayTeam": ("Away", "AT"),
    "FTHG": ("HG",),
    "FTAG": ("AG",),
}
COUNTS = {
    "FTHG": "home_goals",
    "FTAG": "away_goals",
    "HS": "home_shots",
    "AS": "away_shots",
    "HST": "home_shots_on_target",
    "AST": "away_shots_on_target",
}
# The best first, by the start of their three titles: the bookmaker, and whether the odds closed
# the market. The others were noted a day or more before the match.
ODDS = {
    "PSC": ("Pinnacle", True),
    "AvgC": ("market average", True),
    "BFEC": ("Betfair Exchange", True),
    "B365C": ("Bet365", True),
    "PS": ("Pinnacle", False),
    "P": ("Pinnacle", False),
    "Avg": ("market average", False),
    "BbAv": ("market average", False),
    "B365": ("Bet365", False),
    "WH": ("William Hill", False),
    "IW": ("Interwetten", False),
}
# What the three implied chances may add up to. Outside this, a price was mistyped.
PLAUSIBLE_BOOK = (0.95, 1.3)
# The list of fixtures does not always spell a club as the results do.
USUAL_NAMES = {"Atl. Madrid": "Ath Madrid", "Rayo Vallecano": "Vallecano"}

_NOTE = Column("text", "optional")
COLUMNS = {
    **dict.fromkeys(("Div", "Country", "League", "Season", "Time"), _NOTE),
    "Date": Column("date", is_day_first=True),
    "HomeTeam": Column("text"),
    "AwayTeam": Column("text"),
    **dict.fromkeys(COUNTS, Column("integer", "optional", highest=99)),
}


def read_matches(file: TableFile, season: str | None) -> Sheet:
    """`season` is for a country's file that does not say."""
    if not file.worksheet and is_cut_short(file.path):
        raise UserError(f"{file} is cut short in its last row. Download it again.")
    prices = [book + outcome for book in ODDS for outcome in "HDA"]
    former = [title for titles in FORMER_TITLES.values() for title in titles]
    # Older files have Windows bytes in referees' names, and rows that outrun their header.
    text = read_sheet(file, [*COLUMNS, *former, *prices], ["Date"], is_strict=False)
    for title, titles in FORMER_TITLES.items():
        if had := [each for each in (title, *titles) if each in text.rows]:
            text.rows[title] = text.rows[had[0]]
    sheet = read_cells(text, COLUMNS)
    rows = sheet.rows
    sheet.refuse(rows.FTHG.isna() != rows.FTAG.isna(), lambda _: "only one side has a score")

    matches = rows[list(COUNTS)].rename(columns=COUNTS).join(_best_odds(text.rows))
    matches["division"] = _divisions(sheet)
    matches["season"] = _seasons(sheet, matches.division, season)
    matches["kickoff"] = rows.Date + _time_of_day(sheet)
    for side, title in (("home", "HomeTeam"), ("away", "AwayTeam")):
        matches[f"{side}_team"] = _club_names(sheet, title)
    return Sheet(sheet.name, matches)


def _divisions(sheet: Sheet) -> list[Division]:
    rows = sheet.rows
    is_named = rows.Country.notna() & rows.League.notna()
    sheet.refuse(~is_named & ~rows.Div.str.contains("[A-Za-z]"), lambda _: "Div has no value")
    named = zip(
        rows.Country.where(is_named, rows.Div), rows.League.where(is_named, ""), strict=True
    )
    return [
        DIVISIONS.get(code) or Division(country, league, meets_again=True)
        for code, (country, league) in zip(rows.Div.str.upper(), named, strict=True)
    ]


def _seasons(sheet: Sheet, divisions: pd.Series, given: str | None) -> list[str]:
    """Every division plays from summer to spring. A country's own file may follow the calendar."""
    seasons = []
    for row, division in zip(sheet.rows.itertuples(), divisions, strict=True):
        if pd.notna(row.Div):
            seasons.append(season_of(division.start_year(row.Date)))
        elif written := (row.Season if pd.notna(row.Season) else given):
            try:
                seasons.append(season_label(written))
            except UserError as error:
                raise UserError(f"{sheet.name}, row {row.Index}: {error}") from error
        else:
            raise UserError(f"{sheet.name} does not name its season. Give it with --season.")
    return seasons


def _time_of_day(sheet: Sheet) -> pd.Series:
    times = pd.to_datetime("2000-01-01 " + sheet.rows.Time, format="mixed", errors="coerce")
    sheet.refuse(
        sheet.rows.Time.notna() & times.isna(), lambda row: f"Time {row.Time!r} is not like 15:00"
    )
    return (times - times.dt.normalize()).fillna(pd.Timedelta(0))


def _club_names(sheet: Sheet, title: str) -> pd.Series:
    # The Windows bytes that the site's own names have: a hard space, and an apostrophe.
    names = sheet.rows[title].str.strip("\ufffd ").str.replace("\ufffds ", "'s ", regex=False)
    sheet.refuse(
        names.str.contains("\ufffd"),
        lambda row: f"{title} {row[title]!r} is not UTF-8 text. Save the file as 'CSV UTF-8'",
    )
    sheet.refuse(names.map(slugify) == "", lambda row: f"{title} {row[title]!r} is not a name")
    return names.replace(USUAL_NAMES)


def _best_odds(text: pd.DataFrame) -> pd.DataFrame:
    """Odds are only a yardstick, so prices that cannot be right give way to the next bookmaker."""
    columns = ["home_odds", "draw_odds", "away_odds"]
    books = [prefix for prefix in ODDS if all(prefix + outcome in text for outcome in "HDA")]
    cells = text[[prefix + outcome for prefix in books for outcome in "HDA"]].to_numpy(object)
    numbers = pd.to_numeric([cell.replace(",", ".") for cell in cells.flat], errors="coerce")
    prices = np.asarray(numbers, float).reshape(len(text), len(books), 3)
    chances = (1 / np.where(prices > 1, prices, np.nan)).sum(axis=2)
    rows, sound = np.nonzero((chances >= PLAUSIBLE_BOOK[0]) & (chances <= PLAUSIBLE_BOOK[1]))
    rows, first = np.unique(rows, return_index=True)
    best = [ODDS[books[book]] for book in sound[first]]
    odds = pd.DataFrame(prices[rows, sound[first]], text.index[rows], columns)
    named = pd.DataFrame(best, odds.index, ["bookmaker", "is_closing"])
    return odds.join(named.astype({"bookmaker": "str", "is_closing": "boolean"}))
