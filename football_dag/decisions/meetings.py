"""From two typed team names to the match between them that is to be forecast."""

from datetime import date

import pandas as pd

from football_dag.decisions.names import pick_team
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.pipeline.status import why_absent

PARTITION = ["source", "league", "season"]
DATES_SHOWN = 6


def find_meeting(
    lake: Lake, home: str, away: str, on: date | None, league: str | None, season: str | None
) -> tuple[LeagueSeason, pd.DataFrame]:
    """A league-season with a passing model, and one row shaped like its `fixtures`.

    That is the fixture `on` a day or, without a day, the next that is listed. Where none is listed,
    the row is made up, in the latest season that the teams share.
    """
    chosen = lake.league_seasons(league, season)
    teams = _modelled_teams(lake, chosen)
    host, guest = pick_team(teams, home), pick_team(teams, away)
    if (host.source, host.team_id) == (guest.source, guest.team_id):
        raise UserError(f'"{home}" and "{away}" are the same team, {host.team_name}.')
    of_host, of_guest = (
        teams.loc[(teams.source == team.source) & (teams.team_id == team.team_id), PARTITION]
        for team in (host, guest)
    )
    shared = of_host.merge(of_guest)
    if shared.empty:
        raise UserError(f"{host.team_name} and {guest.team_name} share no league and season.")
    sides = {
        "home_team_id": host.team_id,
        "home_team_name": host.team_name,
        "away_team_id": guest.team_id,
        "away_team_name": guest.team_name,
    }
    listed = lake.sql(
        """
        select * from fixtures
        where home_team_id = ? and away_team_id = ?
        order by kickoff, match_id
        """,
        [host.team_id, guest.team_id],
        within=chosen,
    ).merge(shared)
    if on:
        found = _on_day(listed, on, f"{host.team_name} at home to {guest.team_name}")
    else:
        found = listed[~listed.is_played].merge(shared.head(1))
    if found.empty:
        found = shared.assign(match_id="", **sides)
    key = "/".join(found[PARTITION].iloc[0])
    return next(each for each in chosen if each.key == key), found.head(1)


def _modelled_teams(lake: Lake, chosen: list[LeagueSeason]) -> pd.DataFrame:
    """The latest season first and, within a year, the competition that a team plays most in."""
    if not chosen:
        raise UserError(lake.advice_when_empty())
    teams = lake.sql(
        """
        select source, league, season, team_id, team_name
        from teams
        semi join pass_model using (source, league, season)
        inner join pass_appearances using (source, league, season, team_id)
        group by source, league, season, team_id, team_name
        order by left(season, 4) desc, count(*) desc, league, team_id
        """,
        within=chosen,
    )
    if teams.empty:
        why = why_absent(lake, "pass_model", chosen[-1])
        raise NotEnoughData(f"There is no passing model to forecast from. {why}")
    return teams


def _on_day(listed: pd.DataFrame, day: date, meeting: str) -> pd.DataFrame:
    found = listed[listed.kickoff.dt.date == day]
    if found.empty:
        days = ", ".join(listed.kickoff.dropna().dt.strftime("%Y-%m-%d").tail(DATES_SHOWN))
        hint = f"It is listed on {days}." if days else "Leave out the date for a match to come."
        raise UserError(f"There is no match of {meeting} on {day}. {hint}")
    return found
