"""One team during a match: who is in each role, and whom each of them looks for."""

import math
from bisect import bisect
from itertools import accumulate
from random import Random

from football_dag.simulation.formations import Role
from football_dag.simulation.world import Club, Manager, Player, World

KEEPER_SLOT = 0
CHANCE_OF_REST = 0.13
CHEMISTRY_PULL = 0.3


class Side:
    """A slot is an index into the formation's roles; a player sent off leaves his slot empty."""

    def __init__(self, club: Club, is_home: bool, world: World, random: Random) -> None:
        self.club, self.is_home, self.roles = club, is_home, club.roles
        self.goals = 0
        self._world, self._random = world, random
        self.players = dict(enumerate(club.squad[:11]))
        self.bench = list(club.squad[11:])
        for slot in self.players:
            if random.random() < CHANCE_OF_REST and (deputy := self._take_deputy(slot)):
                self.players[slot] = deputy
        self._starters = set(self.players) - {KEEPER_SLOT}
        self._regroup()

    def substitute(self) -> tuple[int, Player] | None:
        """Replace an outfield starter, and return his slot and him, if the bench has cover."""
        slot = self._random.choice(sorted(self._starters))
        if not (deputy := self._take_deputy(slot)):
            return None
        leaver, self.players[slot] = self.players[slot], deputy
        self._starters.remove(slot)
        self._regroup()
        return slot, leaver

    def send_off(self, slot: int) -> None:
        del self.players[slot]
        self._starters.discard(slot)
        self._regroup()

    def choose_receiver(self, passer: int, is_deep: bool) -> tuple[int, float]:
        """A team-mate's slot, and the two players' chemistry. The keeper helps only when deep."""
        if passer not in self._options:
            self._options[passer] = self._weigh_options(passer)
        options, totals = self._options[passer]
        skipped = totals[0] if passer != KEEPER_SLOT and not is_deep else 0.0
        return options[bisect(totals, self._random.uniform(skipped, totals[-1]))]

    def choose_target(self, passer: int | None = None) -> int:
        """Who attacks a ball into the box: mostly the forwards."""
        slots = [slot for slot in self._outfield if slot != passer]
        return self._random.choices(slots, [self._appetite[slot] for slot in slots])[0]

    def nearest(self, x: float, y: float) -> int:
        """The outfield player whose role is closest to a spot, give or take."""
        spot = x + self._random.gauss(8, 10), y + self._random.gauss(0, 10)
        return min((math.dist(spot, home), slot) for slot, home in self._homes)[1]

    def best_finisher(self) -> int:
        return max(self._outfield[-5:], key=lambda slot: self.players[slot].finishing)

    def _take_deputy(self, slot: int) -> Player | None:
        cover = [player for player in self.bench if player.position == self.roles[slot].position]
        if not cover:
            return None
        return self.bench.pop(self.bench.index(self._random.choice(cover)))

    def _regroup(self) -> None:
        people: list[Manager | Player] = [self.club.manager, *self.players.values()]
        self.attack = sum(person.attack for person in people)
        self.defence = sum(person.defence for person in people)
        self._outfield = [slot for slot in self.players if slot != KEEPER_SLOT]
        self._homes = [(slot, self.roles[slot][2:]) for slot in self._outfield]
        self._appetite = {slot: math.exp(x / 16 - abs(y - 40) / 35) for slot, (x, y) in self._homes}
        self._options: dict[int, tuple[list[tuple[int, float]], list[float]]] = {}

    def _weigh_options(self, passer: int) -> tuple[list[tuple[int, float]], list[float]]:
        options, weights = [], []
        for slot, receiver in self.players.items():
            if slot != passer:
                chemistry, preference = self._world.bond(self.players[passer], receiver)
                liking = preference + receiver.involvement + CHEMISTRY_PULL * chemistry
                options.append((slot, chemistry))
                weights.append(math.exp(liking - _remoteness(self.roles[passer], self.roles[slot])))
        return options, list(accumulate(weights))


def _remoteness(passer: Role, receiver: Role) -> float:
    """Passes go to near team-mates, and the forwards are the hardest to find."""
    return math.dist(passer[2:], receiver[2:]) / 17 + max(receiver.x - 60, 0) / 35
