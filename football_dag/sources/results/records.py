"""Give clubs and matches their ids, and hand them over by league-season."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from football_dag.errors import UserError
from football_dag.lake.partitions import slugify
from football_dag.sources.delivery import AddOptions, Bundle, Delivery, LeagueSeason
from football_dag.sources.results.divisions import Division
from football_dag.sources.results.rows import read_matches
from football_dag.sources.tables.files import TableFile
from football_dag.sources.tables.records import deliver
from football_dag.sources.tables.sheet import Sheet

LISTING = pa.schema(
    {
        "match_id": pa.string(),
        "kickoff": pa.timestamp("us"),
        **dict.fromkeys(("home_team_id", "home_team", "away_team_id", "away_team"), pa.string()),
        **dict.fromkeys(("home_goals", "away_goals"), pa.int64()),
    }
)
# A later file that lacks one of these keeps what the lake has of it.
PARTS = {
    "totals": dict.fromkeys(
        ("home_shots", "away_shots", "home_shots_on_target", "away_shots_on_target"), pa.int64()
    ),
    "odds": {
        **dict.fromkeys(("home_odds", "draw_odds", "away_odds"), pa.float64()),
        "bookmaker": pa.string(),
        "is_closing": pa.bool_(),
    },
}


def read_files(files: Sequence[TableFile], bundle: Bundle, options: AddOptions) -> list[Delivery]:
    batches = []
    for file in files:
        try:
            batches += list(_batches(file, options))
        except UserError as error:
            bundle.leave_out(error)
    if not batches and not bundle.problems:
        bundle.leave_out(f"{files[0]} has a header but no matches.")
    # The list of fixtures has every division. Beside results, it starts no other league.
    with_results = {
        league_season.league
        for league_season, _, records in batches
        if records["home_goals"].null_count < len(records)
    }
    return [
        replace(each, is_incidental=each.league_season.league not in with_results)
        if with_results
        else each
        for each in deliver(batches, bundle.scratch)
    ]


def _batches(file: TableFile, options: AddOptions) -> Iterator[tuple[LeagueSeason, str, pa.Table]]:
    sheet = read_matches(file, options.season)
    for (division, season), rows in sheet.rows.groupby(["division", "season"], sort=False):
        matches = _with_ids(Sheet(sheet.name, rows), division, season)
        yield division.league_season(season, options.source), sheet.name, _records(matches)


def _with_ids(sheet: Sheet, division: Division, season: str) -> pd.DataFrame:
    """A club keeps its id when it is promoted, and a match when it is postponed."""
    rows, country = sheet.rows, slugify(division.country)
    home, away = rows.home_team.map(slugify), rows.away_team.map(slugify)
    sheet.refuse(home == away, lambda row: f"{row.home_team} is both the home and the away team")
    pairing, day = home + "-v-" + away, rows.kickoff.dt.strftime("%Y-%m-%d")
    sheet.refuse(
        (day + pairing).duplicated() & ~rows.duplicated(),
        lambda row: f"an earlier row gives {row.home_team} v {row.away_team} differently",
    )
    is_rematch = day != day.groupby(pairing).transform("min")
    when = day.where(is_rematch | division.meets_again, season)
    return rows.assign(
        match_id=f"{country}-" + when + "-" + pairing,
        home_team_id=f"{country}-" + home,
        away_team_id=f"{country}-" + away,
    ).drop_duplicates()


def _records(matches: pd.DataFrame) -> pa.Table:
    records = pa.Table.from_pandas(matches, LISTING, preserve_index=False)
    for part, fields in PARTS.items():
        table = pa.Table.from_pandas(matches, pa.schema(fields), preserve_index=False)
        is_absent = pa.array(matches[list(fields)].isna().all(axis="columns"))
        nested = pa.StructArray.from_arrays(
            [each.combine_chunks() for each in table.columns], list(fields), mask=is_absent
        )
        records = records.append_column(part, nested)
    return records
