"""What must hold between the rows of one folder's tables."""

from collections.abc import Mapping

import pandas as pd

from football_dag.errors import UserError
from football_dag.sources.tables.plausibility import check_plausible
from football_dag.sources.tables.sheet import Sheet, squash

KEYS = {
    "matches": ["match_id"],
    "appearances": ["match_id", "player_id", "minute_on"],
    "passes": ["match_id", "passer_id", "receiver_id"],
    "actions": ["match_id", "action_id"],
}
PLAYER_COLUMNS = {
    "shots": ["player_id", "assist_player_id"],
    "passes": ["passer_id", "receiver_id"],
}
QUICKEST_TRANSFER = pd.Timedelta(days=2)


def check_tables(sheets: Mapping[str, Sheet]) -> None:
    """Raise, naming the file and row, at the first thing that cannot be true of a match."""
    matches = sheets["matches"]
    for table, sheet in sheets.items():
        if table in KEYS:
            _check_unique(sheet, KEYS[table])
    _check_matches(matches)
    for table, sheet in sheets.items():
        if table != "matches":
            _check_match_and_team(sheet, matches)
    if "appearances" in sheets:
        _check_one_person_an_id(sheets["appearances"], matches)
        _check_spells(sheets["appearances"])
        for table in filter(sheets.__contains__, PLAYER_COLUMNS):
            for column in PLAYER_COLUMNS[table]:
                _check_appeared(sheets[table], column, sheets["appearances"])
    check_plausible(sheets)


def _check_unique(sheet: Sheet, key: list[str]) -> None:
    sheet.refuse(
        sheet.rows.duplicated(key),
        lambda row: "an earlier row has the same " + ", ".join(f"{c} {row[c]}" for c in key),
    )


def _check_matches(sheet: Sheet) -> None:
    matches = sheet.rows
    if matches.empty:
        raise UserError(f"{sheet.name} has a header but no rows.")
    sheet.refuse(
        matches.home_team_id == matches.away_team_id,
        lambda row: f"team {row.home_team_id} is both the home and the away team",
    )
    sheet.refuse(
        matches.home_goals.isna() != matches.away_goals.isna(),
        lambda _: "give both home_goals and away_goals, or neither for a match not yet played",
    )


def _check_match_and_team(sheet: Sheet, matches: Sheet) -> None:
    rows = sheet.rows
    listed = matches.rows.set_index("match_id").reindex(rows.match_id).set_axis(rows.index)
    sheet.refuse(
        listed.home_team_id.isna(), lambda row: f"match_id {row.match_id} is not in {matches.name}"
    )
    sheet.refuse(
        (rows.team_id != listed.home_team_id) & (rows.team_id != listed.away_team_id),
        lambda row: f"team_id {row.team_id} is not a team of match {row.match_id}",
    )


def _check_spells(sheet: Sheet) -> None:
    spells = sheet.rows.sort_values("minute_on", kind="stable")
    sheet.refuse(
        sheet.rows.minute_off < sheet.rows.minute_on,
        lambda row: f"minute_off {row.minute_off:g} is before minute_on {row.minute_on:g}",
    )
    last_off = spells.groupby(["match_id", "player_id"]).minute_off.shift()
    sheet.refuse(
        (spells.minute_on < last_off).sort_index(),
        lambda row: f"player {row.player_id} is already on the pitch in match {row.match_id}",
    )


def _check_one_person_an_id(sheet: Sheet, matches: Sheet) -> None:
    """A player may move, or be spelt anew, but is not at two clubs under two names at once."""
    listed = matches.rows[["match_id", "league", "season", "kickoff"]]
    rows = sheet.rows.reset_index(names="row").merge(listed, on="match_id")
    person = ["league", "season", "player_id"]
    spells = rows.groupby([*person, "team_id", "player"], as_index=False).agg(
        row=("row", "min"), since=("kickoff", "min"), until=("kickoff", "max")
    )
    pairs = spells.merge(spells, on=person, suffixes=("", "_other"))
    clashes = pairs[
        (pairs.row > pairs.row_other)
        & (pairs.team_id != pairs.team_id_other)
        & (pairs.player.map(squash) != pairs.player_other.map(squash))
        & (pairs.since <= pairs.until_other + QUICKEST_TRANSFER)
        & (pairs.since_other <= pairs.until + QUICKEST_TRANSFER)
    ]
    clashes = clashes.drop_duplicates("row").set_index("row").sort_index()
    Sheet(sheet.name, clashes).refuse(
        clashes.player_id.notna(),
        lambda row: (
            f"player_id {row.player_id} is {row.player} of team {row.team_id}, and in row "
            f"{row.row_other} {row.player_other} of team {row.team_id_other}, at the same time. "
            "Give each person an id of their own"
        ),
    )


def _check_appeared(sheet: Sheet, column: str, appearances: Sheet) -> None:
    """Matches without any line-up are not checked here: the build sets them aside."""
    rows, line_ups = sheet.rows, appearances.rows
    appeared = pd.MultiIndex.from_frame(rows[["match_id", "team_id", column]]).isin(
        pd.MultiIndex.from_frame(line_ups[["match_id", "team_id", "player_id"]])
    )
    sheet.refuse(
        rows[column].notna() & rows.match_id.isin(line_ups.match_id.unique()) & ~appeared,
        lambda row: (
            f"{column} {row[column]} did not play for team {row.team_id} in match "
            f"{row.match_id}, according to {appearances.name}"
        ),
    )
