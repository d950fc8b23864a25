"""One fixture's result, scores and passing networks, for the likely elevens or given ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from football_dag.decisions.forecast_passes import forecast_passes
from football_dag.decisions.meetings import Meeting, find_meeting
from football_dag.decisions.team_sheets import TeamSheet, read_team_sheets
from football_dag.errors import NotEnoughData
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.models.forecast.scorelines import outcomes, score_chances

SCORES_GIVEN = 10
FIXTURE = ["kickoff", "home_team_name", "away_team_name", "home_goals", "away_goals"]
ELEVENS = ["team_id", "team_name", "player_id", "player_name", "position", "rating", "basis"]
ABSENCES = ["team_name", "player_name", "stand_in", "win_with", "win_without", "points_lost"]


@dataclass(frozen=True)
class Forecast:
    league_season: LeagueSeason
    matches_seen: int
    result: pd.DataFrame
    """One row, with the chances and expected goals of `match_forecasts`, and any real score."""
    scores: pd.DataFrame
    """The likeliest scores: `home_goals`, `away_goals` and `chance`."""
    elevens: pd.DataFrame
    """The starters, from the keeper forwards. `basis` is likely, real or given."""
    absences: pd.DataFrame
    """What each player who is left out costs. One who would not have started has no `stand_in`."""
    pairs: pd.DataFrame
    """A row per ordered pair of each eleven, the home side first; none without a passing model. A
    match that was played has `actual_passes` beside `predicted_passes`."""
    later: LeagueSeason | None = None
    """A later season of the two teams, of which the lake knows less."""


def forecast(
    lake: Lake,
    home: str,
    away: str,
    *,
    on: date | None = None,
    home_eleven: Sequence[str] = (),
    away_eleven: Sequence[str] = (),
    without: Sequence[str] = (),
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    needs_passes: bool = False,
    prefers_passes: bool = True,
) -> Forecast:
    """Forecast the teams' next meeting, or the one `on` a day from what was known before it.

    Places that the named elevens leave open go to a played match's starters, else to the likeliest.
    With `prefers_passes`, a season that has passes answers before a later one that has none.
    """
    needs = ["match_forecasts"]
    needs += ["forecast_appearances"] if home_eleven or away_eleven or without else []
    needs += ["pass_model"] if needs_passes else []
    prefers = ["pass_model"] if prefers_passes else []
    meeting = find_meeting(lake, home, away, on, league, season, source, needs, prefers)
    sheets = read_team_sheets(lake, meeting, [home_eleven, away_eleven], without)
    expected, matches_seen = _stored_goals(lake, meeting, sheets)
    for sheet in sheets:
        expected = sheet.changed(expected, sheet.unchanged, sheet.eleven)
    elevens = pd.concat([sheet.rows() for sheet in sheets] or [pd.DataFrame(columns=ELEVENS)])
    try:
        pairs = forecast_passes(lake, meeting, elevens)
    except NotEnoughData:
        if needs_passes:
            raise
        pairs = pd.DataFrame()
    fixture = meeting.fixture.reindex(columns=FIXTURE).reset_index(drop=True)
    return Forecast(
        league_season=meeting.league_season,
        matches_seen=matches_seen,
        result=fixture.join(outcomes([expected]).round(4)),
        scores=_likeliest_scores(expected),
        elevens=elevens[ELEVENS].reset_index(drop=True),
        absences=pd.DataFrame(
            [row for sheet in sheets for row in _absences(sheet, expected)], columns=ABSENCES
        ),
        pairs=pairs,
        later=meeting.later,
    )


def _stored_goals(lake: Lake, meeting: Meeting, sheets: list[TeamSheet]) -> tuple[np.ndarray, int]:
    """Expected goals with the real or likely elevens, and how many matches lie behind them."""
    match, within = meeting.fixture.iloc[0], [meeting.league_season]
    forecasts = lake.sql("select * from match_forecasts", within=within)
    is_seen = forecasts.is_played
    if match.is_played:
        is_seen = is_seen & (forecasts.kickoff.dt.date < match.kickoff.date())
    own = forecasts[forecasts.match_id == match.match_id]
    if len(own):
        return own[["home_expected_goals", "away_expected_goals"]].to_numpy()[0], int(is_seen.sum())
    strength = lake.sql(
        """
        select *, (select avg(is_neutral::int) > 0.5 from fixtures) as is_neutral
        from team_strength order by round
        """,
        within=within,
    )
    latest = strength.drop_duplicates("team_id", keep="last").set_index("team_id")
    teams = latest.loc[[match.home_team_id, match.away_team_id]]
    venue = np.array([0.5, -0.5]) * (not teams.is_neutral.any())
    expected = teams.attack.to_numpy() * (teams.defence / teams.league_goals).to_numpy()[::-1]
    expected *= teams.home_edge.mean() ** venue
    for sheet in sheets:
        expected = sheet.changed(expected, np.zeros_like(sheet.eleven), sheet.unchanged)
    return expected, int(is_seen.sum())


def _likeliest_scores(expected: np.ndarray) -> pd.DataFrame:
    (chances,) = score_chances([expected])
    order = np.argsort(-chances, axis=None, kind="stable")[:SCORES_GIVEN]
    home, away = np.unravel_index(order, chances.shape)
    return pd.DataFrame(
        {"home_goals": home, "away_goals": away, "chance": chances[home, away].round(4)}
    )


def _absences(sheet: TeamSheet, expected: np.ndarray) -> list[tuple]:
    """Each player beside the same team sheet with only him let back in."""
    rows = []
    for player_id in sheet.ruled_out:
        with_him = sheet.choose([other for other in sheet.ruled_out if other != player_id])
        both = outcomes([sheet.changed(expected, sheet.eleven, with_him), expected])
        wins = both.home_win if sheet.is_home else both.away_win
        points = 3 * wins + both.draw
        stand_in = ", ".join(sheet.names[sheet.eleven & ~with_him]) or None
        figures = (round(each, 4) for each in (*wins, points[0] - points[1]))
        rows.append((sheet.team_name, sheet.names[player_id], stand_in, *figures))
    return rows
