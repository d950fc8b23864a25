"""From what people type ("mbappe", "man city", an id) to one player or team of one source."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from football_dag.decisions.choices import Choices
from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason, choose, slugify

PARTITION = ["source", "league", "season"]
# In each, the first row of an id is the one meant: its main competition, or his latest team.
TEAMS = """
    with sides as (
        select source, league, season, unnest([home_team_id, away_team_id]) as team_id from matches
    ),

    played as (select *, count(*) as matches_played from sides group by all)

    select source, league, season, team_id, teams.team_name, club_id as identity
    from teams
    left join played using (source, league, season, team_id)
    left join team_links using (source, league, season, team_id)
    order by left(season, 4) desc, matches_played desc, league, team_id
"""
PLAYERS = """
    with spells as materialized (
        select source, league, season, team_id, player_id, max(kickoff) as last_kickoff
        from stints
        inner join matches using (source, league, season, match_id)
        group by all
    )

    select
        source, league, season, team_id, team_name, player_id, players.player_name, full_name,
        person_id as identity
    from spells
    left join teams using (source, league, season, team_id)
    inner join players using (source, league, season, player_id)
    left join player_links using (source, league, season, player_id)
    order by last_kickoff desc, league, team_id, player_id
"""


class Team(NamedTuple):
    """A team in one league-season."""

    source: str
    league: str
    season: str
    team_id: str
    team_name: str

    @property
    def where(self) -> str:
        return f"{self.team_name}: {self.league} {self.season}, from {self.source}."


class Player(NamedTuple):
    """A player at one team in one league-season."""

    source: str
    league: str
    season: str
    team_id: str
    team_name: str
    player_id: str
    player_name: str

    @property
    def where(self) -> str:
        return f"{self.player_name} of {Team(*self[:5]).where}"


def find_team(
    lake: Lake,
    typed: str,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    needs: Sequence[str] = (),
) -> Team:
    """The team that `typed` means, in its latest season and, there, its main competition.

    `needs` are tables. A source can answer if it has the first, and answers best if it has all.
    """
    return find_teams(lake, [typed], league, season, source, needs)[0]


def find_teams(
    lake: Lake,
    typed: Sequence[str],
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    needs: Sequence[str] = (),
) -> list[Team]:
    """Several teams, all from one source."""
    return Directory(lake).teams(typed, narrow(lake, league, season, source), needs)


def find_player(
    lake: Lake,
    typed: str,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    needs: Sequence[str] = (),
) -> Player:
    """The player whom `typed` means, at the team that he last played for."""
    return Directory(lake).players([typed], narrow(lake, league, season, source), needs)[0]


def find_in_squad(lake: Lake, team: Team, names: Sequence[str]) -> list[str]:
    """The ids of the named players, among those who played for `team` in its season."""
    return Directory(lake).in_squad(team, names)


def pick_team(teams: pd.DataFrame, typed: str) -> pd.Series:
    """The first row of the team that `typed` means. Needs `team_id` and `team_name`."""
    return Choices(teams, "team").only(typed)


def pick_player(players: pd.DataFrame, typed: str, noun: str = "player") -> pd.Series:
    """The first row of the player whom `typed` means. Needs `player_id` and `player_name`.

    `full_name` and `team_name` are used where present, so that "silva man city" narrows a choice.
    """
    return Choices(players, "player", noun).only(typed)


def narrow(
    lake: Lake, league: str | None = None, season: str | None = None, source: str | None = None
) -> list[LeagueSeason]:
    """What the three options leave. A league that several sources hold is kept in each."""
    known = lake.league_seasons()
    if not known:
        raise UserError(lake.advice_when_empty())
    sources = sorted({each.source for each in known})
    if source is not None:
        typed = slugify(source)
        found = [name for name in sources if name == typed]
        found = found or [name for name in sources if typed and typed in name]
        if len(found) != 1:
            raise UserError(f'"{source}" does not name one source. Sources: {", ".join(sources)}.')
        known = [each for each in known if each.source == found[0]]
    try:
        chosen = choose(known, league)
    except UserError:
        chosen = []
        for name in sources:
            with suppress(UserError):
                chosen += choose((each for each in known if each.source == name), league)
        if len({each.source for each in chosen}) < 2:
            raise
    return choose(chosen, season=season)


class Directory:
    """Everyone in the lake, under every name and id that the links give them."""

    def __init__(self, lake: Lake) -> None:
        self._lake = lake

    def teams(
        self, typed: Sequence[str], within: list[LeagueSeason], needs: Sequence[str] = ()
    ) -> list[Team]:
        rows = self._from_one_source(self._teams, typed, within, needs)
        return [Team(*row[list(Team._fields)]) for row in rows]

    def players(
        self, typed: Sequence[str], within: list[LeagueSeason], needs: Sequence[str] = ()
    ) -> list[Player]:
        rows = self._from_one_source(self._players, typed, within, needs) if typed else []
        return [Player(*row[list(Player._fields)]) for row in rows]

    def in_squad(self, team: Team | Player, typed: Sequence[str]) -> list[str]:
        if not typed:
            return []
        key = [*PARTITION, "team_id"]
        is_theirs = (self._players.rows[key] == list(team[: len(key)])).all(axis=1)
        squad = self._players.among(is_theirs, f"{team.team_name} player")
        return [squad.only(name).player_id for name in typed]

    @cached_property
    def _teams(self) -> Choices:
        return Choices(self._read(TEAMS), "team")

    @cached_property
    def _players(self) -> Choices:
        return Choices(self._read(PLAYERS), "player")

    def _read(self, query: str) -> pd.DataFrame:
        rows = self._lake.sql(query)
        if rows.empty:
            raise UserError("The lake has no teams or players yet. Run `football-dag build`.")
        known = [vars(each) | {"partition": each.key} for each in self._lake.league_seasons()]
        return rows.merge(pd.DataFrame(known), on=PARTITION, how="left")

    def _ability(self, of: LeagueSeason, needs: Sequence[str]) -> int:
        has = [self._lake.table_file(table, of).exists() for table in needs] or [True]
        return has[0] * sum(has)

    def _from_one_source(
        self,
        everyone: Choices,
        typed: Sequence[str],
        within: list[LeagueSeason],
        needs: Sequence[str],
    ) -> list[pd.Series]:
        abilities = {each.key: self._ability(each, needs) for each in within}
        everyone.rows["ability"] = everyone.rows["partition"].map(abilities)
        choices = everyone.among(everyone.rows["ability"].notna())
        found = [choices.meant(name) for name in typed]
        if not (shared := set.intersection(*(set(rows["source"]) for rows in found))):
            places = "; ".join(
                f'"{name}" in {", ".join(sorted(set(rows["source"])))}'
                for name, rows in zip(typed, found, strict=True)
            )
            raise UserError(f"No one source has them all, and sources do not compare: {places}.")

        def merit(source: str) -> tuple[int, int, str, int]:
            """What it can answer, then clubs before countries, then the latest and largest."""
            own = [rows[rows["source"] == source] for rows in found]
            return (
                min(rows["ability"].max() for rows in own),
                sum((rows["kind"] == "club").any() for rows in own),
                min(rows["season"].max()[:4] for rows in own),
                sum(each.source == source for each in within),
            )

        best = max(sorted(shared), key=merit)
        own = (rows[rows["source"] == best] for rows in found)
        return [rows.sort_values("kind", kind="stable").iloc[0] for rows in own]
