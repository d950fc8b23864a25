"""Every team and player of the report, once each, for the search and for a player's seasons."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from anyascii import anyascii

from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.models.identity import spelling

_LINKS = """
    select source, league, season, 'player', player_id, person_id from player_links
    union all
    select source, league, season, 'team', team_id, club_id from team_links
"""
_ANY_TEAM = 10**9
_ENTRY = ["season", "page", "id", "name", "who", "club", "team_id", "team_name", "has_players"]


@dataclass
class _Someone:
    number: int
    names: set[str] = field(default_factory=set)
    clubs: set[int] = field(default_factory=set)
    minutes: int = 0
    is_women: bool = False

    def weight(self) -> int:
        """Who comes first of equal fits. As in the commands, a bare club is its men's team."""
        return self.minutes if self.clubs else _ANY_TEAM - self.is_women

    def keys(self) -> list[spelling.Words]:
        if self.clubs:
            return spelling.player_keys(self.names)
        return spelling.team_keys(self.names, self.is_women)


class Directory:
    def __init__(self, lake: Lake) -> None:
        self._links = {row[:-1]: row[-1] for row in lake.rows(_LINKS)[1]}
        self._people: dict[tuple[str, str], _Someone] = defaultdict(
            lambda: _Someone(len(self._people))
        )
        self._entries: list[list[Any]] = []

    def add(self, number: int, of: LeagueSeason, rows: list[list[Any]]) -> None:
        """Take the rows of `content/directory.sql`, for the league-season with that number."""
        teams: dict[str, tuple[int, str]] = {}
        has_players = int(any(row[0] == "player" for row in rows))
        for page, own_id, name, full_name, team_ids, minutes in rows:
            linked = self._links.get((of.source, of.league, of.season, page, own_id))
            who = self._people[page, linked or f"{of.source}:{own_id}"]
            who.names |= {name, full_name or name}
            who.minutes += minutes or 0
            who.is_women = of.gender == "women"
            entry = [number, page, own_id, name, who.number]
            if page == "team":
                teams[own_id] = who.number, name
                self._entries.append([*entry, None, None, None, has_players])
            for team_id in team_ids or ():
                club, team_name = teams[team_id]
                who.clubs.add(club)
                self._entries.append(
                    [*entry, club, team_id if team_ids[1:] else None, team_name, 1]
                )

    def tables(self) -> dict[str, Any]:
        people = [[w.keys(), sorted(w.clubs) or None, w.weight()] for w in self._people.values()]
        return {
            "people": {"columns": ["keys", "clubs", "weight"], "data": people},
            "entries": {"columns": _ENTRY, "data": self._entries},
        }

    def letters(self) -> set[str]:
        return set("".join(name for who in self._people.values() for name in who.names))


def spelling_of(letters: set[str]) -> dict[str, Any]:
    """What a browser needs to read a typed name as `spelling.words` does."""
    cases = {each for letter in letters for each in letter.lower() + letter.upper()}
    return {
        "letters": {each: anyascii(each) for each in sorted(cases) if not each.isascii()},
        "club_letters": sorted(spelling.CLUB_LETTERS),
    }
