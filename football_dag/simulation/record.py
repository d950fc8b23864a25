"""A match's events as StatsBomb writes them, with only the fields that analysis needs."""

from typing import Any

from football_dag.simulation.pitch import Spot
from football_dag.simulation.side import Side
from football_dag.simulation.world import Player

Json = dict[str, Any]


def named(name: str) -> Json:
    return {"name": name}


def person(player: Player) -> Json:
    return {"id": player.id, "name": player.name}


def location(spot: Spot) -> Spot:
    return int(spot[0] * 10) / 10, int(spot[1] * 10) / 10


class Record:
    """The clock, and the events so far."""

    def __init__(self, match_id: int) -> None:
        self.events: list[Json] = []
        self.period = 1
        self.seconds = 0.0
        self.possession = 1
        self.play_pattern = named("Regular Play")
        self._match_id = match_id

    @property
    def minute(self) -> float:
        """The minute on the stadium's clock."""
        return 45 * (self.period - 1) + self.seconds / 60

    def start_possession(self, play_pattern: str = "Regular Play", wait: float = 0.0) -> None:
        self.possession += 1
        self.play_pattern = named(play_pattern)
        self.seconds += wait

    def add(
        self,
        kind: str,
        side: Side,
        slot: int | None = None,
        spot: Spot | None = None,
        duration: float = 0.0,
    ) -> Json:
        """Note an event, let its time pass, and return it for the caller to add its details."""
        index = len(self.events) + 1
        minute, milliseconds = divmod(int(self.seconds * 1000), 60_000)
        event = {
            "id": f"{self._match_id}-{index}",
            "index": index,
            "period": self.period,
            "timestamp": f"00:{minute:02}:{milliseconds / 1000:06.3f}",
            "minute": minute + 45 * (self.period - 1),
            "second": milliseconds // 1000,
            "type": {"name": kind},
            "possession": self.possession,
            "play_pattern": self.play_pattern,
            "team": {"id": side.club.id, "name": side.club.name},
            "duration": int(duration * 100) / 100,
        }
        if slot is not None:
            event["player"] = person(side.players[slot])
            event["position"] = {"name": side.roles[slot].name}
        if spot:
            event["location"] = location(spot)
        self.events.append(event)
        self.seconds += duration
        return event
