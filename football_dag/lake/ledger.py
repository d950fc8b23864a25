"""What a league-season holds of each match, and every version of it that was ever delivered."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from football_dag.lake.partitions import LeagueSeason

LISTING = "listing"
# The listing's most corrected facts have histories of their own, so that a correction of one
# outlasts a delivery that revises the other. Each stands for these fields of a fixture.
FACTS = {"kickoff": ("kickoff",), "score": ("status", "home_goals", "away_goals")}


@dataclass(frozen=True)
class Fixture:
    """Who played whom, and when. What the files do not say is None.

    `status` is `played`, or why not, as in `stg_matches`. `kickoff` has no time zone.
    """

    match_id: str
    kickoff: datetime | None
    status: str
    home_team_id: str
    home_team_name: str | None
    away_team_id: str
    away_team_name: str | None
    home_goals: int | None
    away_goals: int | None

    def __str__(self) -> str:
        home, away = (name or f"team {team_id}" for team_id, name in self.sides)
        day = f", {self.kickoff:%Y-%m-%d}" if self.kickoff else ""
        return f"{home} {self.fact('score') if self.status == 'played' else 'v'} {away}{day}"

    @property
    def sides(self) -> tuple[tuple[str, str | None], tuple[str, str | None]]:
        return (self.home_team_id, self.home_team_name), (self.away_team_id, self.away_team_name)

    @property
    def has_begun(self) -> bool:
        return self.status in ("played", "abandoned")

    def fact(self, name: str) -> str:
        if name == "kickoff":
            return f"{self.kickoff:%Y-%m-%d %H:%M}" if self.kickoff else "unknown"
        if self.status != "played":
            return self.status
        return "played" if self.home_goals is None else f"{self.home_goals}-{self.away_goals}"


class Content(NamedTuple):
    """One part of one match. Equal digests mean the same football, however it was saved."""

    digest: str
    rows: int | None = None


@dataclass(frozen=True)
class DeliveredFile:
    """A file on its way in.

    `contents` gives what a file of this kind holds, by match id and part. It is needed only
    where a file holds several of either, and is called only to compare two files that differ.
    """

    role: str
    name: str
    path: Path
    contents: Callable[[Path], Mapping[tuple[str, str], Content]] | None = None


@dataclass
class StoredFile:
    """A copy in the raw store. A higher `delivery` is later. Format 1 kept no `size`."""

    role: str
    name: str
    delivery: int
    digest: str
    location: str
    size: int | None = None


@dataclass(eq=False)
class Version:
    """One state of a part or a fact.

    `seen_in` is the digest of a file that has it, and `content` is measured when first needed.
    `file` is its place in the ledger's files, unless it was passed over, and a build may read it
    there while `is_readable`. `origins` are those whose last delivery had it.
    """

    seen_in: str = ""
    content: Content | None = None
    file: int | None = None
    origins: list[str] = field(default_factory=list)
    is_readable: bool = True


@dataclass
class History:
    """The versions of a part or a fact. The last is in force, if any is."""

    versions: list[Version] = field(default_factory=list)
    is_in_force: bool = False

    @property
    def current(self) -> Version | None:
        return self.versions[-1] if self.is_in_force else None

    def files(self) -> list[int]:
        return [each.file for each in self.versions if each.file is not None and each.is_readable]

    def scores(self, origin: str | None = None) -> list[str]:
        """Of a score's versions, those with goals: all, or those of an origin's last word."""
        said = (each.content for each in self.versions if origin in (None, *each.origins))
        return [each.digest for each in said if each and each.digest[0].isdigit()]

    def take(self, version: Version) -> None:
        self.versions = [*(each for each in self.versions if each is not version), version]
        self.is_in_force = True

    def drop(self) -> None:
        self.is_in_force = False
        for version in self.versions:
            version.is_readable = False


@dataclass
class HeldMatch:
    """`amended` names the facts in which `fixture` overrules the listing that is in force.

    `left_out` is `removed` or `passed over` for a match that is known and not in the lake.
    """

    fixture: Fixture
    parts: dict[str, History] = field(default_factory=dict)
    amended: list[str] = field(default_factory=list)
    left_out: str = ""

    def leave_out(self, why: str) -> None:
        self.left_out, self.amended = why, []
        for history in self.parts.values():
            history.drop()


@dataclass
class Ledger:
    """`shared` has the files of no one match, by role and name."""

    league_season: LeagueSeason
    files: list[StoredFile] = field(default_factory=list)
    matches: dict[str, HeldMatch] = field(default_factory=dict)
    shared: dict[str, History] = field(default_factory=dict)

    def held(self) -> dict[str, HeldMatch]:
        return {match_id: each for match_id, each in self.matches.items() if not each.left_out}

    @property
    def is_emptied(self) -> bool:
        return bool(self.matches) and not self.held()

    def holdings(self) -> Iterator[tuple[int, str, str]]:
        """Each file, part and match that a build may read, the superseded as a fallback."""
        for match_id, match in self.matches.items():
            for part, history in match.parts.items():
                yield from ((file, part, match_id) for file in history.files())
