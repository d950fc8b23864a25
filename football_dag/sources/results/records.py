"""Give clubs and matches their ids, and keep one checked file for each league-season."""

import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from football_dag.errors import UserError
from football_dag.lake.partitions import slugify
from football_dag.sources.delivery import AddOptions, Bundle, DeliveredFile, Delivery, LeagueSeason
from football_dag.sources.results.divisions import Division
from football_dag.sources.results.rows import COUNTS, read_matches
from football_dag.sources.tables.files import TableFile
from football_dag.sources.tables.sheet import Sheet
from football_dag.sources.unreadable import report_left_out

SCHEMA = pa.schema(
    {
        "match_id": pa.string(),
        "kickoff": pa.timestamp("us"),
        **dict.fromkeys(("home_team_id", "home_team", "away_team_id", "away_team"), pa.string()),
        **dict.fromkeys(COUNTS.values(), pa.int64()),
        **dict.fromkeys(("home_odds", "draw_odds", "away_odds"), pa.float64()),
        "bookmaker": pa.string(),
        "is_closing": pa.bool_(),
    }
)


def read_files(
    places: Sequence[PurePosixPath], bundle: Bundle, options: AddOptions
) -> list[Delivery]:
    gathered: dict[LeagueSeason, list[pd.DataFrame]] = {}
    left_out = []
    for place in places:
        try:
            sheet = read_matches(TableFile(str(place), bundle.files[place]), options.season)
            seasons = {
                division.league_season(season, options.source): _with_ids(
                    Sheet(sheet.name, rows), division, season
                )
                for (division, season), rows in sheet.rows.groupby(
                    ["division", "season"], sort=False
                )
            }
        except UserError as error:
            left_out.append(error)
            continue
        for league_season, rows in seasons.items():
            gathered.setdefault(league_season, []).append(rows.assign(file=str(place)))
    report_left_out(left_out, has_others=bool(gathered))
    return [
        Delivery(league_season, _write(_merged(pd.concat(files)), bundle.scratch))
        for league_season, files in gathered.items()
    ]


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
    )


def _merged(rows: pd.DataFrame) -> pd.DataFrame:
    """Files may overlap, as two downloads of a season do, but may not give two scores."""
    scores = rows.dropna(subset="home_goals").drop_duplicates(
        ["match_id", "home_goals", "away_goals"]
    )
    if len(clashes := scores[scores.match_id.duplicated(keep=False)].sort_values("match_id")):
        first, second = clashes.iloc[0], clashes.iloc[1]
        raise UserError(
            f"{first.file} and {second.file} give different scores for {first.home_team} v "
            f"{first.away_team}. Keep one, or add the earlier and then the later."
        )
    ranked = rows.assign(is_played=rows.home_goals.notna(), filled=rows.count(axis="columns"))
    ranked = ranked.sort_values(["is_played", "kickoff", "filled"], kind="stable")
    return ranked.drop_duplicates("match_id", keep="last").sort_values(["kickoff", "match_id"])


def _write(rows: pd.DataFrame, scratch: Path) -> list[DeliveredFile]:
    """Results and fixtures apart, so that a new list of fixtures revises no result."""
    files = []
    for is_played, part in rows.groupby("is_played"):
        role = "results" if is_played else "fixtures"
        table = pa.Table.from_pandas(part, SCHEMA, preserve_index=False)
        with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
            pq.write_table(table, file, store_schema=False, write_statistics=False)
        files.append(DeliveredFile(role, f"{role}.parquet", Path(file.name)))
    return files
