"""The state of a match: who has the ball and where, and the changes still to come."""

from random import Random

from football_dag.simulation import chances
from football_dag.simulation.pitch import CENTRE_SPOT, Spot, mirrored
from football_dag.simulation.record import Json, Record, person
from football_dag.simulation.side import KEEPER_SLOT, Side
from football_dag.simulation.world import Fixture, World


class Game:
    """`spot` is where the ball is, as `side` sees the pitch, and `slot` is who has it."""

    def __init__(self, fixture: Fixture, world: World) -> None:
        self.random = Random(f"{world.seed} {fixture.id}")
        self.record = Record(fixture.id)
        self.home = Side(fixture.home, True, world, self.random)
        self.away = Side(fixture.away, False, world, self.random)
        self.side, self.opponent = self.home, self.away
        self.slot, self.spot, self.edge = KEEPER_SLOT, CENTRE_SPOT, 0.0
        self._assist: Json | None = None
        self._changes = sorted(
            (self.random.triangular(55, 90, 70), is_home) for is_home in [True, False] * 4
        )

    def _restart(self, play_pattern: str, wait: float, spot: Spot) -> None:
        """The ball is dead, which is when substitutes come on."""
        self.record.start_possession(play_pattern, wait / 2)
        while self._changes and self._changes[0][0] < self.record.minute:
            self._substitute(self.home if self._changes.pop(0)[1] else self.away)
        self.record.seconds += wait / 2
        self.slot, self.spot, self._assist = self.side.nearest(*spot), spot, None
        self.edge = chances.edge(self.side, self.opponent)

    def _substitute(self, side: Side) -> None:
        if change := side.substitute():
            slot, leaver = change
            event = self.record.add("Substitution", side, slot)
            event["substitution"] = {"replacement": person(side.players[slot])}
            event["player"] = person(leaver)
            self.record.seconds += 10

    def _turn_over(self) -> None:
        self.side, self.opponent, self.spot = self.opponent, self.side, mirrored(self.spot)
        self.edge = chances.edge(self.side, self.opponent)

    def _add(self, kind: str, duration: float) -> Json:
        return self.record.add(kind, self.side, self.slot, self.spot, duration)
