"""From two typed team names to the match between them that is to be forecast."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd

from football_dag.decisions.names import PARTITION, Team, find_teams, narrow
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason

DATES_SHOWN = 6
# The more of these a league-season has, the more it can say of a match.
RICHNESS = ["match_forecasts", "forecast_appearances", "pass_model"]
LACKS = dict(zip(RICHNESS, ["forecasts", "line-ups", "passes to learn from"], strict=True))
SIDES = ["home_team_id", "home_team_name", "away_team_id", "away_team_name"]
TEAMS = """
with sides as (
    select source, league, season, is_played, unnest([home_team_id, away_team_id]) as team_id
    from fixtures
),

counted as (
    select source, league, season, team_id, count(*) as matches, bool_or(not is_played) as has_more
    from sides group by all
)

select
    source, league, season, team_id, teams.team_name, club_id, matches,
    has_more or coalesce(matches_left > 0, false) as is_under_way
from teams
inner join counted using (source, league, season, team_id)
left join team_links using (source, league, season, team_id)
left join season_projection using (source, league, season, team_id)
"""


@dataclass(frozen=True)
class Meeting:
    league_season: LeagueSeason
    fixture: pd.DataFrame
    """One row shaped like `fixtures`. Its `match_id` is empty if no such match is listed."""
    later: LeagueSeason | None
    """A later season of the two, of which the lake knows less."""


def find_meeting(
    lake: Lake,
    home: str,
    away: str,
    on: date | None,
    league: str | None,
    season: str | None,
    source: str | None,
    needs: Sequence[str],
    prefers: Sequence[str],
) -> Meeting:
    """The fixture `on` a day or, without a day, the next; where none is listed, one is made up.

    Of the sources that have the tables that it `needs` and, if possible, `prefers`, one whose
    season is under way answers, or else the one that knows most.
    """
    chosen = {each.key: each for each in narrow(lake, league, season, source)}
    host, guest = find_teams(lake, [home, away], league, season, source, ["teams", *RICHNESS])
    if host.team_id == guest.team_id:
        raise UserError(f'"{home}" and "{away}" are the same team, {host.team_name}.')
    shared = _shared_seasons(lake, host, guest, chosen)
    listed = lake.sql(
        "select * from fixtures order by kickoff, match_id",
        within=map(chosen.__getitem__, shared.key),
    ).merge(shared[[*PARTITION, "key", "home_team_id", "away_team_id"]])
    if on:
        listed = _on_day(listed, on, f"{host.team_name} at home to {guest.team_name}")
        shared = shared[shared.key.isin(listed.key)]
    else:
        listed = listed[~listed.is_played]
    newest = shared.sort_values(["year", "richness"]).iloc[-1]
    for table in (*needs, *prefers):
        able = shared[[_has(lake, table, chosen[key]) for key in shared.key]]
        if len(able):
            shared = able
        elif table in needs:
            raise _lacking(lake, table, chosen[shared.key.iloc[-1]])

    shared = shared.assign(is_listed=shared.key.isin(listed.key))
    latest = shared.sort_values(["year", "is_listed", "matches"]).drop_duplicates(
        "source", keep="last"
    )
    latest["is_under_way"] &= latest.year == latest.year.max()
    best = latest.sort_values(["is_under_way", "richness", "year", "is_listed"]).tail(1)
    fixture = listed[listed.key == best.key.item()].head(1)
    if fixture.empty:
        fixture = best[SIDES].assign(match_id="", kickoff=pd.NaT, is_played=False)
    later = chosen[newest.key] if newest.year > best.year.item() else None
    return Meeting(chosen[best.key.item()], fixture, later)


def season_to_prepare(
    lake: Lake, team: Team, within: list[LeagueSeason], needs: Sequence[str]
) -> tuple[Team, Team | None]:
    """The team in its newest season if that is under way, or else as given; and any later one."""
    chosen = {each.key: each for each in within}
    seasons = _seasons_of(lake.sql(TEAMS, within=within), team)
    seasons = seasons.assign(
        year=seasons.season.str[:4],
        richness=[
            sum(_has(lake, table, chosen[key]) for table in needs)
            for key in seasons[PARTITION].agg("/".join, axis=1)
        ],
    )
    newest = seasons.sort_values(["year", "is_under_way", "richness", "matches", "source"]).iloc[-1]
    if newest.year <= team.season[:4]:
        return team, None
    later = Team(*newest[list(Team._fields)])
    return (later, None) if newest.is_under_way else (team, later)


def _seasons_of(teams: pd.DataFrame, team: Team) -> pd.DataFrame:
    is_own = (teams.source == team.source) & (teams.team_id == team.team_id)
    return teams[is_own | teams.club_id.isin(teams.club_id[is_own].dropna())]


def _shared_seasons(
    lake: Lake, host: Team, guest: Team, chosen: dict[str, LeagueSeason]
) -> pd.DataFrame:
    """The league-seasons, of any source, in which both play."""
    teams = lake.sql(TEAMS, within=chosen.values())

    def seasons_of(team: Team, side: str) -> pd.DataFrame:
        linked = _seasons_of(teams, team)
        return linked.rename(columns={name: f"{side}_{name}" for name in ("team_id", "team_name")})

    shared = seasons_of(host, "home").merge(seasons_of(guest, "away")[[*PARTITION, *SIDES[2:]]])
    if shared.empty:
        raise UserError(f"{host.team_name} and {guest.team_name} share no league and season.")
    keys = shared[PARTITION].agg("/".join, axis=1)
    return shared.assign(
        key=keys,
        year=shared.season.str[:4],
        richness=[sum(_has(lake, table, chosen[key]) for table in RICHNESS) for key in keys],
    ).sort_values("key")


def _lacking(lake: Lake, table: str, of: LeagueSeason) -> NotEnoughData:
    from football_dag.pipeline.status import why_absent

    return NotEnoughData(f"{of.key} has no {LACKS[table]}. {why_absent(lake, table, of)}")


def _has(lake: Lake, table: str, league_season: LeagueSeason) -> bool:
    return lake.table_file(table, league_season).exists()


def _on_day(listed: pd.DataFrame, day: date, meeting: str) -> pd.DataFrame:
    found = listed[listed.kickoff.dt.date == day]
    if found.empty:
        known = listed.kickoff.dropna().dt.strftime("%Y-%m-%d").drop_duplicates()
        days = ", ".join(known.tail(DATES_SHOWN))
        hint = f"It is listed on {days}." if days else "Leave out the date for a match to come."
        raise UserError(f"There is no match of {meeting} on {day}. {hint}")
    return found
