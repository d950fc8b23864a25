"""What is known of one match, in the words of the staging contract."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from football_dag.sources.clock import KICK_OFF, Moment
from football_dag.sources.delivery import Fixture

Row = dict[str, Any]

# Long enough for an advantage or a video review.
SECONDS_FROM_FOUL_TO_CARD = 120
WOMENS_COMPETITION = re.compile(r"women|frauen|f[eé]m[eim]+n|dam(es|all)|wsl\b|liga f\b", re.I)


def gender_of(competition: str | None) -> str:
    """For files that have no field for it."""
    return "women" if WOMENS_COMPETITION.search(competition or "") else "men"


@dataclass
class Competition:
    """Where the match belongs, as far as its files say."""

    league: str | None
    season: str | None
    gender: str = "men"
    kind: str = "club"
    source: str | None = None


@dataclass
class Side:
    team_id: str
    team_name: str
    goals: int | None
    manager_id: str | None = None
    manager_name: str | None = None
    shootout_goals: int | None = None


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
    lineup_events: list[Row] = field(default_factory=list)
    formations: list[Row] = field(default_factory=list)
    events: list[Row] = field(default_factory=list)
    problems: list[dict[str, str]] = field(default_factory=list)

    def fixture(self) -> Fixture:
        home, away = self.home, self.away
        sides = home.team_id, home.team_name, away.team_id, away.team_name
        return Fixture(self.match_id, self.kickoff, self.status, *sides, home.goals, away.goals)

    def set_events(self, rows: list[Row]) -> None:
        """Put rows of `feed_events` in the order of play, and give each foul its card."""
        # Within a second, the feed's order is better than its timestamps.
        self.events = sorted(rows, key=lambda row: (row["period_id"], row["time_seconds"] // 1.0))
        last_fouls: dict[tuple[int, str], Row] = {}
        for order, row in enumerate(self.events):
            row["event_order"] = order
            self.extend_period(Moment(row["period_id"], row["time_seconds"]))
            offender = row["period_id"], row["player_id"]
            if row["kind"] == "foul_committed":
                last_fouls[offender] = row
            elif row["kind"] == "card" and "conduct" not in row["qualifiers"]:
                foul = last_fouls.pop(offender, None)
                if foul and row["time_seconds"] - foul["time_seconds"] <= SECONDS_FROM_FOUL_TO_CARD:
                    foul["qualifiers"] += row["qualifiers"]

    def extend_period(self, moment: Moment) -> None:
        length = self.period_seconds.get(moment.period_id, 0)
        self.period_seconds[moment.period_id] = max(length, moment.time_seconds)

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

    def add_sendings_off(self) -> None:
        """From the cards among the events. Not every feed marks a second yellow as such."""
        booked = set()
        for row in self.events:
            if row["kind"] == "card":
                if row["player_id"] in booked or "first_yellow" not in row["qualifiers"]:
                    moment = Moment(row["period_id"], row["time_seconds"])
                    self.add_lineup_event(moment, row["team_id"], row["player_id"], "sent_off")
                booked.add(row["player_id"])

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
