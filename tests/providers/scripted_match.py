"""One invented match, which the `write_` modules beside it write as each provider would deliver it.

North (team 1, players 101 to 114) beat South (team 2, players 201 to 214) 2-1: a penalty and an
own goal against a header. Shirts 1 to 11 start, and stand in Opta's slots of a 4-4-2.
Positions are on a 100 by 100 grid, with the right wing at y = 0.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

MATCH_ID = 7001
TEAMS = {1: "North", 2: "South"}
GOALS = {1: 2, 2: 1}
PERIOD_SECONDS = {1: 47 * 60, 2: 48 * 60}
LINES = {1: "GK", 2: "DF", 3: "DF", 5: "DF", 6: "DF", 9: "FW", 10: "FW"}
ACROSS = {2: 12, 3: 88, 7: 15, 11: 85}
LEFT_BACKS = ("103", "203")


@dataclass(frozen=True)
class Event:
    """`kind` is pass, miss, penalty, header, own_goal, substitution or red_card."""

    period: int
    second: int
    player: int
    kind: str
    x: float = 50
    y: float = 50
    other: int = 0

    @property
    def team(self):
        return self.player // 100

    @property
    def clock(self):
        return divmod(2700 * (self.period - 1) + self.second, 60)

    @property
    def minute(self):
        return (PERIOD_SECONDS[1] * (self.period - 1) + self.second) / 60

    @property
    def end(self):
        return place_of(self.other)


def kickoff_of(match_id):
    """Each id has a day of its own, as the lake takes a fixture only once."""
    days = 0 if match_id == MATCH_ID else 2 * (int(match_id) % 150) - 151
    return datetime(2024, 1, 13, 15) + timedelta(days=days)


def squad(team):
    return [100 * team + shirt for shirt in range(1, 15)]


def is_starter(player):
    return player % 100 <= 11


def name_of(player):
    return f"Zoë {player}"


def line_of(player):
    return LINES.get(player % 100, "MF")


def place_of(player):
    along = {"GK": 8, "DF": 30, "MF": 55, "FW": 75}[line_of(player)]
    return along, ACROSS.get(player % 100, 50)


def passing_move(period, second, players):
    pairs = enumerate(pairwise(players))
    return [Event(period, second + 2 * n, a, "pass", *place_of(a), b) for n, (a, b) in pairs]


def round_the_team(period, second, players):
    """Everyone passes, and the last of them shoots wide."""
    shot = Event(period, second + 2 * len(players), players[-1], "miss", 80, 50)
    return [*passing_move(period, second, players), shot]


def _eleven(team, without=(), joined=()):
    return [p for p in squad(team) if (is_starter(p) and p not in without) or p in joined]


EVENTS = [
    *round_the_team(1, 1, _eleven(1)),
    *round_the_team(1, 120, _eleven(2)),
    Event(1, 610, 109, "penalty"),
    *passing_move(1, 1200, [203, 211, 209]),
    Event(1, 1204, 209, "header", 92, 45),
    *round_the_team(1, PERIOD_SECONDS[1] - 22, _eleven(1)),
    *round_the_team(2, 1, _eleven(2)),
    *round_the_team(2, 800, _eleven(1)),
    Event(2, 870, 107, "substitution", other=112),
    *round_the_team(2, 960, _eleven(1, [107], [112])),
    Event(2, 1500, 205, "red_card", 30, 50),
    Event(2, 2100, 206, "own_goal", 4, 50),
    *round_the_team(2, PERIOD_SECONDS[2] - 20, _eleven(2, [205])),
]
SHOTS = [event for event in EVENTS if event.kind in ("miss", "penalty", "header")]
PASSES = [event for event in EVENTS if event.kind == "pass"]
FULL_TIME = sum(PERIOD_SECONDS.values()) / 60


def spells():
    """Each player's first and last minute."""
    times = {p: [0, FULL_TIME] for team in TEAMS for p in squad(team) if is_starter(p)}
    for event in EVENTS:
        if event.kind in ("substitution", "red_card"):
            times[event.player][1] = event.minute
        if event.kind == "substitution":
            times[event.other] = [event.minute, FULL_TIME]
    return times
