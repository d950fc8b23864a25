"""What a league-season holds of each match, and every version of it that was ever delivered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple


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
