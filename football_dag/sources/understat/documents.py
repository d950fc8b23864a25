"""Sort Understat's files into league-seasons."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

import pandas as pd
import pyarrow as pa

from football_dag.errors import UserError
from football_dag.lake.partitions import season_label, slugify
from football_dag.sources.delivery import AddOptions, Bundle, Delivery, LeagueSeason
from football_dag.sources.tables.records import deliver, match_records
from football_dag.sources.understat.rows import Row, fixture_rows, match_rows
from football_dag.sources.unreadable import MALFORMED, Unreadable, report_left_out

LEAGUE_NAMES = {
    "epl": "England Premier League",
    "la-liga": "Spain La Liga",
    "bundesliga": "Germany Bundesliga",
    "serie-a": "Italy Serie A",
    "ligue-1": "France Ligue 1",
    "rfpl": "Russia Premier League",
}


def read_documents(
    places: Sequence[PurePosixPath], bundle: Bundle, options: AddOptions
) -> list[Delivery]:
    batches: list[tuple[LeagueSeason, str, pa.Table]] = []
    fixture_lists: list[tuple[str, list[Row], pa.Table]] = []
    homes: dict[str, LeagueSeason] = {}
    left_out: list[UserError] = []
    for place in places:
        try:
            document = json.loads(bundle.files[place].read_bytes())
            if "dates" in document:
                fixtures = fixture_rows(document)
                fixture_lists.append((str(place), fixtures, _records({"matches": fixtures})))
            else:
                details = document["tmpl"]
                home = _league_season(details["league"], int(details["season"]), options)
                batches.append((home, str(place), _records(match_rows(document))))
                homes[str(details["id"])] = home
        except MALFORMED as error:
            left_out.append(Unreadable(str(place), error))

    # A league's file does not name the league, but the files of its matches do.
    for name, fixtures, records in fixture_lists:
        found = [homes[row["match_id"]] for row in fixtures if row["match_id"] in homes]
        if not found and options.league:
            year = min(row["kickoff"] for row in fixtures).year
            found = [_league_season(options.league, year, options)]
        if found:
            batches.append((found[0], name, records))
        else:
            advice = "Add it together with its matches, or with --league"
            left_out.append(UserError(f"{name} does not name its league. {advice}."))
    report_left_out(left_out, has_others=bool(batches))
    return deliver(batches, bundle.scratch)


def _records(tables: dict[str, list[Row]]) -> pa.Table:
    return match_records({name: pd.DataFrame(rows) for name, rows in tables.items()})


def _league_season(league: str, year: int, options: AddOptions) -> LeagueSeason:
    name = LEAGUE_NAMES.get(slugify(league), league)
    season = season_label(f"{year}/{year + 1}")
    return LeagueSeason(options.source or "understat", slugify(name), season, "tables", name)
