"""From what people type ("mbappe", "man city", an id) to one player or team."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd
from anyascii import anyascii
from rapidfuzz import fuzz

from football_dag.errors import UserError

if TYPE_CHECKING:
    from football_dag import Lake

CHOICES_SHOWN = 12
SUGGESTIONS_SHOWN = 3
# Short forms that are not the start of their word.
SHORT_FORMS = {"utd": "united", "barca": "barcelona", "spurs": "hotspur", "wolves": "wolverhampton"}
# Providers keep or drop these as they please.
CLUB_LETTERS = {"ac", "afc", "as", "cf", "fc", "sc", "ssc"}
# Some providers name a club in English, and some in its own language.
LOCAL_NAMES = {
    "inter milan": "internazionale",
    "munich": "munchen",
    "cologne": "koln",
    "nuremberg": "nurnberg",
    "hanover": "hannover",
    "seville": "sevilla",
    "naples": "napoli",
    "rome": "roma",
    "turin": "torino",
    "prague": "praha",
    "copenhagen": "kobenhavn",
}


class Team(NamedTuple):
    """A team in one league-season."""

    source: str
    league: str
    season: str
    team_id: str
    team_name: str


class Player(NamedTuple):
    """A player at one team in one league-season."""

    source: str
    league: str
    season: str
    team_id: str
    team_name: str
    player_id: str
    player_name: str


def find_team(
    lake: "Lake", typed: str, league: str | None = None, season: str | None = None
) -> Team:
    """The team that `typed` means, in its latest season and, there, its main competition."""
    teams = lake.sql(
        """
        select
            source, league, season, team_id, teams.team_name,
            (
                select count(*) from matches
                where (matches.source, matches.league, matches.season)
                    = (teams.source, teams.league, teams.season)
                    and teams.team_id in (home_team_id, away_team_id)
            ) as matches_played
        from teams
        order by left(season, 4) desc, matches_played desc, league, team_id
        """
    )
    return Team(*pick_team(_within(lake, teams, league, season), typed)[list(Team._fields)])


def find_player(
    lake: "Lake", typed: str, league: str | None = None, season: str | None = None
) -> Player:
    """The player whom `typed` means, at the team that he last played for."""
    players = _within(lake, _appearances(lake), league, season)
    return Player(*pick_player(players, typed)[list(Player._fields)])


def find_in_squad(lake: "Lake", team: Team, names: list[str]) -> list[str]:
    """The ids of the named players, among those who played for `team` in its season."""
    if not names:
        return []
    players = _appearances(lake)
    key = ["source", "league", "season", "team_id"]
    squad = players[(players[key] == [getattr(team, column) for column in key]).all(axis=1)]
    return [pick_player(squad, name, f"{team.team_name} player").player_id for name in names]


def pick_team(teams: pd.DataFrame, typed: str) -> pd.Series:
    """The first row of the team that `typed` means. Needs `team_id` and `team_name`."""
    return _pick(teams, typed, "team", "team_id", ["team_name"], "league")


def pick_player(players: pd.DataFrame, typed: str, noun: str = "player") -> pd.Series:
    """The first row of the player whom `typed` means. Needs `player_id` and `player_name`.

    `full_name` and `team_name` are used where present, so that "silva man city" narrows a choice.
    """
    return _pick(players, typed, noun, "player_id", ["player_name", "full_name"], "team_name")


def _appearances(lake: "Lake") -> pd.DataFrame:
    return lake.sql(
        """
        with spells as materialized (
            select source, league, season, team_id, player_id, max(kickoff) as last_kickoff
            from stints
            inner join matches using (source, league, season, match_id)
            group by all
        )

        select source, league, season, team_id, team_name, player_id, player_name, full_name
        from spells
        left join teams using (source, league, season, team_id)
        left join players using (source, league, season, player_id)
        where player_name is not null
        order by last_kickoff desc, league, team_id, player_id
        """
    )


def _within(
    lake: "Lake", rows: pd.DataFrame, league: str | None, season: str | None
) -> pd.DataFrame:
    if rows.empty:
        raise UserError(
            "The lake has no teams or players yet. Run `football-dag build`."
            if lake.league_seasons()
            else lake.advice_when_empty()
        )
    chosen = [
        (each.source, each.league, each.season) for each in lake.league_seasons(league, season)
    ]
    return rows[pd.MultiIndex.from_frame(rows[["source", "league", "season"]]).isin(chosen)]


def _pick(
    rows: pd.DataFrame, typed: str, noun: str, id_column: str, names: list[str], context: str
) -> pd.Series:
    """Try ever looser readings of `typed`; the first that fits anything decides."""
    identity = [column for column in ("source", id_column) if column in rows]
    names = [column for column in names if column in rows]
    rows = rows.drop_duplicates([*identity, *names]).reset_index(drop=True)
    wanted = _words(typed)
    spellings = [[_words(name) for name in row] for row in rows[names].fillna("").to_numpy()]
    contexts = rows[context].fillna("").tolist() if context in rows else [""] * len(rows)

    def describe(choices: pd.DataFrame) -> str:
        lines = []
        for i, row in zip(choices.index, choices.to_dict("records"), strict=True):
            place = f"{contexts[i]}, " if contexts[i] else ""
            lines.append(f"\n  {row[names[0]]} ({place}id {row[id_column]})")
        return "".join(lines)

    readings: list[Callable[[list[str], str], bool]] = [
        lambda name, _: name == wanted,
        lambda name, _: set(wanted) <= set(name),
        lambda name, _: _begins(wanted, name),
        lambda name, _: _are_initials(wanted, name) or _are_initials(name, wanted),
        lambda name, _: bool(name) and name == [w for w in wanted if w not in CLUB_LETTERS],
        lambda name, _: set(_local(wanted)) <= set(_local(name)),
        lambda name, place: _begins(wanted[:1], name) and _begins(wanted, name + _words(place)),
    ]
    found = rows[rows[id_column] == typed.strip()]
    for fits in readings if wanted else []:
        if found.empty:
            pairs = zip(spellings, contexts, strict=True)
            found = rows.loc[[any(fits(name, place) for name in row) for row, place in pairs]]
    found = found.drop_duplicates(identity)
    if len(found) == 1:
        return found.iloc[0]
    if len(found) > 1:
        more = f"\n  and {len(found) - CHOICES_SHOWN} more" if len(found) > CHOICES_SHOWN else ""
        sources = found["source"].nunique() if "source" in found else 1
        raise UserError(
            f'"{typed}" fits more than one {noun}. Give more of the name, or the id'
            f"{', or choose a league' if sources > 1 else ''}:"
            f"{describe(found.head(CHOICES_SHOWN))}{more}"
        )
    likeness = [max(_likeness(wanted, name) for name in row) for row in spellings]
    order = pd.Series(likeness, dtype=float).sort_values(ascending=False, kind="stable").index
    nearest = describe(rows.loc[order].drop_duplicates(identity).head(SUGGESTIONS_SHOWN))
    raise UserError(f'No {noun} is called "{typed}".{" The nearest:" if nearest else ""}{nearest}')


def _words(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9]+", anyascii(text).lower().replace("'", ""))
    return [SHORT_FORMS.get(word, word) for word in words]


def _local(words: list[str]) -> list[str]:
    text = f" {' '.join(words)} "
    for english, local in LOCAL_NAMES.items():
        text = text.replace(f" {english} ", f" {local} ")
    return text.split()


def _are_initials(letters: list[str], words: list[str]) -> bool:
    return len(words) > 2 and letters == ["".join(word[0] for word in words)]


def _begins(wanted: list[str], name: list[str]) -> bool:
    """Whether each wanted word begins a word of the name, a different one each."""
    left = list(name)
    for start in sorted(wanted, key=len, reverse=True):
        word = next((word for word in left if word.startswith(start)), None)
        if word is None:
            return False
        left.remove(word)
    return True


def _likeness(wanted: list[str], name: list[str]) -> float:
    """How well each typed word fits its best word of the name, whole or in part."""
    return sum(
        max(
            (
                fuzz.ratio(typed, word) + fuzz.partial_ratio(typed, word)
                for word in name
                if word[2:]
            ),
            default=0,
        )
        for typed in wanted
    )
