"""From an id or "liverpool v man city" to one played match that has on-ball actions."""

import re
from datetime import date
from typing import NamedTuple

import pandas as pd

from football_dag.decisions.choices import CHOICES_SHOWN, Choices
from football_dag.decisions.names import PARTITION, TEAMS, narrow
from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason

_VERSUS = re.compile(r"\s+(?:vs?\.?|versus|[-\u2013\u2014])\s+", re.IGNORECASE)
_FIXTURES = """
    select fixtures.*, match_quality.status = 'excluded' as is_excluded, match_quality.reason
    from fixtures
    left join match_quality using (source, league, season, match_id)
    order by kickoff desc, source, match_id
"""


class Match(NamedTuple):
    within: LeagueSeason
    match_id: str
    title: str
    sides: Choices


def find_match(
    lake: Lake,
    typed: str,
    on: date | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> Match:
    """The home team comes first. Where several matches fit, none is guessed at."""
    chosen = {tuple(each.key.split("/")): each for each in narrow(lake, league, season, source)}
    able = {key for key, each in chosen.items() if lake.table_file("actions", each).exists()}
    fixtures, teams = (lake.sql(query, within=chosen.values()) for query in (_FIXTURES, TEAMS))
    if fixtures.empty:
        raise UserError("The lake has no matches yet. Run `football-dag build`.")
    fixtures["has_actions"] = pd.MultiIndex.from_frame(fixtures[PARTITION]).isin(able)
    teams = teams.merge(pd.DataFrame(list(chosen.values())), on=PARTITION, how="left")
    everyone = Choices(teams, "team")
    ids = fixtures["match_id"]
    found = fixtures[(ids == typed.strip()) | (fixtures["source"] + ":" + ids == typed.strip())]
    if found.empty:
        found = _meetings(fixtures, everyone, typed, on)
    match = _only(found, typed, on)
    sides = (everyone.rows["source"] == match.source) & everyone.rows["team_id"].isin(
        [match.home_team_id, match.away_team_id]
    )
    within = chosen[tuple(match[PARTITION])]
    return Match(within, match.match_id, _title(match), everyone.among(sides, "team in this match"))


def _meetings(fixtures: pd.DataFrame, teams: Choices, typed: str, on: date | None) -> pd.DataFrame:
    if len(names := _VERSUS.split(typed.strip())) != 2:
        raise UserError(
            f'No match has the id "{typed}". Give an id, or two teams: "liverpool v man city".'
        )
    first, second = (teams.meant(name) for name in names)
    home, away = (fixtures["source"] + ":" + fixtures[f"{v}_team_id"] for v in ("home", "away"))
    is_as_typed = home.isin(first["key"]) & away.isin(second["key"])
    is_reversed = home.isin(second["key"]) & away.isin(first["key"])
    # The order matters only where it tells two matches apart.
    is_either_way = fixtures["is_neutral"].fillna(False) | bool(on or not is_as_typed.any())
    found = fixtures[is_as_typed | (is_reversed & is_either_way)]
    if found.empty:
        pair = " and ".join(rows["team_name"].iloc[0] for rows in (first, second))
        raise UserError(f"There is no match between {pair}.")
    return found


def _only(found: pd.DataFrame, typed: str, on: date | None) -> pd.Series:
    if on:
        listed, found = found, found[found["kickoff"].dt.date == on]
        if found.empty:
            raise UserError(f'There is no "{typed}" on {on}. There is:{_describe(listed)}')
    # A match that was set aside stays a choice, or another would be taken for it.
    played = found[found["is_played"] & found["has_actions"]]
    if len(played) > 1:
        raise UserError(
            f'"{typed}" fits more than one match. Give --date or --season, or the id:'
            + _describe(played)
        )
    match = (played if len(played) else found).iloc[0]
    if not match.is_played:
        raise UserError(f"{_title(match)} is {match.status}.")
    if match.is_excluded:
        raise UserError(f"{_title(match)} was set aside: {match.reason}.")
    if not match.has_actions:
        raise UserError(
            f"{_title(match)} has no on-ball actions in the lake, and only those are timed to the "
            "second. If its source has them, run `football-dag build`."
        )
    return match


def _describe(matches: pd.DataFrame) -> str:
    lines = [f"\n  {_title(match)}" for _, match in matches.head(CHOICES_SHOWN).iterrows()]
    more = len(matches) - CHOICES_SHOWN
    return "".join(lines) + (f"\n  and {more} more" if more > 0 else "")


def _title(match: pd.Series) -> str:
    score = f"{match.home_goals:.0f}-{match.away_goals:.0f}" if match.is_played else "v"
    day = match.season if pd.isna(match.kickoff) else f"{match.kickoff:%Y-%m-%d}"
    teams = f"{match.home_team_name} {score} {match.away_team_name}"
    return f"{teams} ({day}, id {match.source}:{match.match_id})"
