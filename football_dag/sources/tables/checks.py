"""What must hold between the rows of one folder's tables."""

from collections.abc import Mapping

import pandas as pd

from football_dag.errors import UserError
from football_dag.pitch import LENGTH, WIDTH
from football_dag.sources.tables.sheet import Sheet

KEYS = {
    "matches": ["match_id"],
    "appearances": ["match_id", "player_id", "minute_on"],
    "passes": ["match_id", "passer_id", "receiver_id"],
    "actions": ["match_id", "action_id"],
}
PLAYER_COLUMNS = {"shots": ["player_id"], "passes": ["passer_id", "receiver_id"]}
# Real seasons have under 1% of their shots in the shooter's own half.
MOST_SHOTS_FROM_OWN_HALF = 0.25
FEWEST_SHOTS_TO_JUDGE = 12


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
        _check_spells(sheets["appearances"])
        for table in filter(sheets.__contains__, PLAYER_COLUMNS):
            for column in PLAYER_COLUMNS[table]:
                _check_appeared(sheets[table], column, sheets["appearances"])
    if shots := sheets.get("shots"):
        _check_direction(shots, shots.rows.x[shots.rows.outcome != "own_goal"])
    if actions := sheets.get("actions"):
        is_shot = actions.rows.type_name.str.startswith("shot")
        _check_direction(actions, actions.rows.start_x[is_shot].dropna())
        _check_period_clock(actions)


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


def _check_direction(sheet: Sheet, shot_x: pd.Series) -> None:
    """Coordinates on a 0 to 1 scale, or not turned to face the goal, are all on the pitch."""
    in_own_half = shot_x < LENGTH / 2
    if len(shot_x) >= FEWEST_SHOTS_TO_JUDGE and in_own_half.mean() > MOST_SHOTS_FROM_OWN_HALF:
        sheet.refuse(
            in_own_half,
            lambda _: (
                f"{in_own_half.mean():.0%} of the shots are from the team's own half. Give "
                f"metres on a {LENGTH:g} by {WIDTH:g} pitch, with the acting team always "
                f"attacking towards x = {LENGTH:g}"
            ),
        )


def _check_period_clock(sheet: Sheet) -> None:
    actions = sheet.rows
    first = actions.groupby(["match_id", "period_id"]).time_seconds.transform("min")
    sheet.refuse(
        actions.period_id.between(2, 4) & (first >= 45 * 60),
        lambda row: (
            f"period {row.period_id} of match {row.match_id} starts at {row.time_seconds:g} "
            "seconds. time_seconds must restart from 0 in each period"
        ),
    )
