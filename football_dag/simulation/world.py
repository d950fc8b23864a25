"""Everything that is settled before a ball is kicked: people, clubs, transfers and fixtures."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, cycle, islice

from football_dag.errors import UserError
from football_dag.simulation import names
from football_dag.simulation.formations import BENCH, FORMATIONS, Role

# Far above StatsBomb's own ids, so that nobody simulated is taken for a real person.
FIRST_ID = 90_000_001
LAST_START_YEAR = 2024

# Standard deviations of what is planted; `Truth` says what each effect does.
ATTACK_SD = {"GK": 0.02, "DF": 0.08, "MF": 0.12, "FW": 0.14}
DEFENCE_SD = {"GK": 0.02, "DF": 0.13, "MF": 0.11, "FW": 0.07}
MANAGER_SD = 0.1
FINISHING_SD = 0.45
SHOT_STOPPING_SD = 0.35
PROGRESSION_SD = 2.5
INVOLVEMENT_SD = 0.2
PREFERENCE_SD = 0.35


@dataclass(frozen=True)
class Manager:
    id: int
    name: str
    attack: float
    defence: float


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    position: str
    attack: float
    defence: float
    finishing: float
    shot_stopping: float
    progression: float
    involvement: float


@dataclass(frozen=True)
class Club:
    """A club at one moment. Its squad is the first choice for each role, then the bench."""

    id: int
    name: str
    formation: int
    outlet: Role
    manager: Manager
    squad: tuple[Player, ...]

    @property
    def roles(self) -> tuple[Role, ...]:
        return FORMATIONS[self.formation]


@dataclass(frozen=True)
class Fixture:
    id: int
    round: int
    day: date
    home: Club
    away: Club


@dataclass(frozen=True)
class Season:
    league_id: int
    league_name: str
    start_year: int
    fixtures: list[Fixture]


class World:
    """Leagues that play double round robins, with a transfer window after each half."""

    def __init__(self, leagues: int, teams: int, seasons: int, seed: int) -> None:
        if leagues < 1 or seasons < 1 or teams < 2 or teams % 2:
            raise UserError("A simulation needs a league, a season and an even number of teams.")
        self.seed = seed
        self._random = random.Random(seed)
        self._names = names.person_names()
        self._person_ids, self._match_ids = count(FIRST_ID), count(FIRST_ID)
        self._bonds: dict[tuple[int, int], tuple[float, float]] = {}
        founders = zip(count(FIRST_ID), names.club_names(), cycle(FORMATIONS))
        self._clubs = [self._found_club(*founder) for founder in islice(founders, leagues * teams)]
        self.seasons: list[Season] = []
        for year in range(LAST_START_YEAR - seasons + 1, LAST_START_YEAR + 1):
            self._schedule_year(year, leagues, teams)

    def bond(self, passer: Player, receiver: Player) -> tuple[float, float]:
        """Two players' chemistry, and the passer's preference for the receiver. Both last."""
        if (passer.id, receiver.id) not in self._bonds:
            low, high = sorted((passer.id, receiver.id))
            draw = random.Random(f"{self.seed} {low} {high}")
            chemistry = draw.gauss()
            for pair in (low, high), (high, low):
                self._bonds[pair] = chemistry, draw.gauss(0, PREFERENCE_SD)
        return self._bonds[passer.id, receiver.id]

    def _found_club(self, club_id: int, name: str, formation: int) -> Club:
        roles = FORMATIONS[formation]
        positions = [*(role.position for role in roles), *BENCH]
        outlet = self._random.choice([role for role in roles if 60 < role.x < 80])
        squad = tuple(self._new_player(position) for position in positions)
        return Club(club_id, name, formation, outlet, self._new_manager(), squad)

    def _new_player(self, position: str) -> Player:
        gauss, is_keeper = self._random.gauss, position == "GK"
        return Player(
            next(self._person_ids),
            next(self._names),
            position,
            attack=gauss(0, ATTACK_SD[position]),
            defence=gauss(0, DEFENCE_SD[position]),
            finishing=0.0 if is_keeper else gauss(0, FINISHING_SD),
            shot_stopping=gauss(0, SHOT_STOPPING_SD) if is_keeper else 0.0,
            progression=gauss(0, PROGRESSION_SD),
            involvement=gauss(0, INVOLVEMENT_SD),
        )

    def _new_manager(self) -> Manager:
        attack, defence = (self._random.gauss(0, MANAGER_SD) for _ in range(2))
        return Manager(next(self._person_ids), next(self._names), attack, defence)

    def _schedule_year(self, year: int, leagues: int, teams: int) -> None:
        seasons = [
            Season(league_id, name, year, [])
            for league_id, name in enumerate(islice(names.league_names(), leagues), FIRST_ID)
        ]
        august = date(year, 8, 20)
        first_saturday = august + timedelta(days=5 - august.weekday())
        gap = timedelta(weeks=max(1, 38 // (2 * teams - 2)))
        for number, pairings in enumerate(_double_round_robin(teams), 1):
            day = first_saturday + (number - 1) * gap
            for league, season in enumerate(seasons):
                clubs = self._clubs[league * teams :]
                season.fixtures.extend(
                    Fixture(next(self._match_ids), number, day, clubs[home], clubs[away])
                    for home, away in pairings
                )
            if number == teams - 1:
                self._open_window(swaps=len(self._clubs) // 4 + 1)
        self._open_window(swaps=2 * len(self._clubs))
        self.seasons += seasons

    def _open_window(self, swaps: int) -> None:
        """Clubs exchange players of one position; a few sack the manager and hire a free one."""
        for _ in range(swaps):
            self._swap_players(*self._random.sample(range(len(self._clubs)), 2))
        free_manager = self._new_manager()
        for index in self._random.sample(range(len(self._clubs)), 1 + swaps // 8):
            club = self._clubs[index]
            self._clubs[index], free_manager = replace(club, manager=free_manager), club.manager

    def _swap_players(self, seller: int, buyer: int) -> None:
        sold = self._random.choice(self._clubs[seller].squad)
        bought = self._random.choice(
            [player for player in self._clubs[buyer].squad if player.position == sold.position]
        )
        for index, leaver, joiner in (seller, sold, bought), (buyer, bought, sold):
            club = self._clubs[index]
            squad = tuple(joiner if player is leaver else player for player in club.squad)
            self._clubs[index] = replace(club, squad=squad)


def _double_round_robin(teams: int) -> Iterator[list[tuple[int, int]]]:
    """Each matchday's (home, away) pairs, by the circle method."""
    circle = teams - 1
    for matchday in range(2 * circle):
        pairs = [(matchday % circle, circle)]
        pairs += [((matchday + i) % circle, (matchday - i) % circle) for i in range(1, teams // 2)]
        # The circle's length is odd, so the return match falls on a day of the other parity.
        yield [(b, a) for a, b in pairs] if matchday % 2 else pairs
