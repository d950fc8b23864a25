"""Simulated leagues with known effects, written in the layout of StatsBomb's open data."""

from pathlib import Path

from football_dag.simulation.files import write_world
from football_dag.simulation.truth import Truth, truth_of
from football_dag.simulation.world import World

__all__ = ["Truth", "planted_truth", "simulate"]


def simulate(
    folder: Path | str,
    *,
    leagues: int = 2,
    teams: int = 8,
    seasons: int = 3,
    seed: int = 0,
    rounds: int | None = None,
) -> Truth:
    """Play the leagues, write them to `folder`, and return what was planted in them.

    With `rounds`, the last season stops after that many matchdays and lists the rest as not yet
    played. A match is the same whatever `rounds` is.
    """
    world = World(leagues, teams, seasons, seed)
    write_world(world, Path(folder), rounds)
    return truth_of(world)


def planted_truth(*, leagues: int = 2, teams: int = 8, seasons: int = 3, seed: int = 0) -> Truth:
    """What `simulate` plants for the same arguments, without playing a match."""
    return truth_of(World(leagues, teams, seasons, seed))
