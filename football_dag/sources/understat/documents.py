"""Sort Understat's files into league-seasons."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import pandas as pd
import pyarrow as pa

from football_dag.lake.partitions import season_label, slugify
from football_dag.sources.delivery import AddOptions, Bundle, Delivery, LeagueSeason
from football_dag.sources.tables.records import deliver, match_records
from football_dag.sources.understat.rows import Row, fixture_rows, match_details, match_rows
from football_dag.sources.unreadable import MALFORMED, Unreadable

# By Understat's name and by its number.
LEAGUES = {
    ("epl", "1"): "England Premier League",
    ("serie-a", "2"): "Italy Serie A",
    ("bundesliga", "3"): "Germany Bundesliga",
    ("la-liga", "4"): "Spain La Liga",
    ("ligue-1", "5"): "France Ligue 1",
    ("rfpl", "6"): "Russia Premier League",
}
SOCCERDATA_LEAGUE_FILE = re.compile(r"league_([1-6])_season_(\d{4})")
# soccerdata's older caches keep the names that the site's pages gave these parts.
PAGE_NAMES = {
    "datesData": "dates",
    "rostersData": "rosters",
    "shotsData": "shots",
    "match_info": "tmpl",
}


@dataclass
class Document:
    """A league's fixtures or one match, with the league and first year if it gives them."""

    place: PurePosixPath
    match_ids: list[str]
    records: pa.Table
    league: str | None
    year: int


def read_documents(
    places: Sequence[PurePosixPath], bundle: Bundle, options: AddOptions
) -> list[Delivery]:
    leagues: list[Document] = []
    matches: list[Document] = []
    for place in places:
        try:
            content = json.loads(bundle.files[place].read_bytes())
            content = {PAGE_NAMES.get(name, name): part for name, part in content.items()}
            if "dates" in content:
                leagues.append(_league(place, content))
            else:
                matches.append(_match(place, content))
        except MALFORMED as error:
            bundle.leave_out(Unreadable(place, error))

    # A league's file and those of its matches tell each other what either leaves out.
    named = {each.match_ids[0]: each for each in matches if each.league}
    for league in leagues:
        if known := next(filter(None, map(named.get, league.match_ids)), None):
            league.league, league.year = known.league, known.year
    listed_in = {match_id: league for league in leagues for match_id in league.match_ids}
    batches = []
    for document in (*matches, *leagues):
        owner = document if document.league else listed_in.get(document.match_ids[0], document)
        if name := owner.league or options.league:
            home = _league_season(name, owner.year, options)
            batches.append((home, str(document.place), document.records))
        else:
            bundle.leave_out(f"{document.place} does not name its league. Add it with --league.")
    return deliver(batches, bundle.scratch)


def _league(place: PurePosixPath, content: Row) -> Document:
    fixtures = fixture_rows(content)
    named = SOCCERDATA_LEAGUE_FILE.fullmatch(place.stem)
    year = int(named[2]) if named else min(row["kickoff"] for row in fixtures).year
    league = named[1] if named else None
    match_ids = [row["match_id"] for row in fixtures]
    return Document(place, match_ids, _records({"matches": fixtures}), league, year)


def _match(place: PurePosixPath, content: Row) -> Document:
    details = match_details(content)
    records = _records(match_rows(content, details))
    return Document(
        place, [str(details["id"])], records, details.get("league"), int(details["season"])
    )


def _records(tables: dict[str, list[Row]]) -> pa.Table:
    return match_records({name: pd.DataFrame(rows) for name, rows in tables.items()})


def _league_season(league: str, year: int, options: AddOptions) -> LeagueSeason:
    name = next((name for keys, name in LEAGUES.items() if slugify(league) in keys), league)
    season = season_label(f"{year}/{year + 1}")
    return LeagueSeason(options.source or "understat", slugify(name), season, "tables", name)
