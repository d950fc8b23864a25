"""What is known of one match, in the words of the staging contract."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

PERIOD_START_MINUTES = {1: 0, 2: 45, 3: 90, 4: 105}


class Moment(NamedTuple):
    period_id: int
    time_seconds: float


KICK_OFF = Moment(1, 0)


def moment_on_clock(period_id: int, clock_seconds: float, finer_seconds: float | None) -> Moment:
    """The match clock rules. A finer time, since the period began, is used where it agrees."""
    seconds = clock_seconds - 60 * PERIOD_START_MINUTES[period_id]
    if finer_seconds is not None and abs(finer_seconds - seconds) < 2:
        seconds = finer_seconds
    return Moment(period_id, max(seconds, 0))


@dataclass
class Competition:
    """Where the match belongs, as far as its files say."""

    league: str | None
    season: str | None
    gender: str = "men"
    kind: str = "club"


@dataclass
class Side:
    team_id: str
    team_name: str
    goals: int | None
    manager_id: str | None = None
    manager_name: str | None = None


@dataclass
class Player:
    player_id: str
    team_id: str
    player_name: str
    full_name: str
    position: str | None
    is_starter: bool = False
    birth_date: date | None = None
    foot: str | None = None


@dataclass
class Match:
    """A team sheet, to which reading the events adds the rest."""

    match_id: str
    competition: Competition
    kickoff: datetime | None
    status: str
    home: Side
    away: Side
    players: list[Player]
    stage: str | None = None
    round: int | None = None
    is_neutral: bool = False
    period_seconds: dict[int, float] = field(default_factory=dict)
    lineup_events: list[dict[str, Any]] = field(default_factory=list)
    formations: list[dict[str, Any]] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    problems: list[dict[str, str]] = field(default_factory=list)

    def add_lineup_event(
        self, moment: Moment, team_id: str, player_id: str | None, kind: str, replaced: Any = None
    ) -> None:
        """`kind` is start, on, off, sent_off or left."""
        self.lineup_events.append(
            moment._asdict()
            | {"team_id": team_id, "player_id": player_id, "kind": kind}
            | {"event_order": len(self.lineup_events), "replaced_player_id": replaced}
        )

    def add_starters(self) -> None:
        for player in self.players:
            if player.is_starter:
                self.add_lineup_event(KICK_OFF, player.team_id, player.player_id, "start")

    def add_formation(
        self,
        moment: Moment,
        team_id: str,
        shape: str,
        places: dict[str, tuple[str | None, int | None]],
    ) -> None:
        """`places` gives each player's role and slot."""
        announcement = moment._asdict() | {"event_order": len(self.formations), "team_id": team_id}
        self.formations.extend(
            announcement
            | {"formation": shape.replace("-", ""), "player_id": player, "role": role, "slot": slot}
            for player, (role, slot) in places.items()
        )

    def add_problem(self, severity: str, reason: str) -> None:
        self.problems.append({"severity": severity, "reason": reason})
