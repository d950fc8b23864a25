"""What planning hands to a worker: a task, with all that is needed to do it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from football_dag.lake.partitions import LeagueSeason, Pool
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.settings import Settings


@dataclass(frozen=True)
class Task:
    """One step on one league-season, one pool or, with no unit, the whole lake."""

    step_name: str
    unit: LeagueSeason | Pool | None

    @property
    def step(self) -> Step:
        return graph.steps()[self.step_name]

    @property
    def key(self) -> str:
        return self.unit.key if self.unit else "lake"

    def __str__(self) -> str:
        return f"{self.step_name} for {self.key}"


@dataclass(frozen=True)
class Premise:
    """An input as it was when the task was planned: its digest, or the reason for its absence."""

    receipt: tuple[str, LeagueSeason | Pool | None]  # the step's name and its unit
    table: str
    key: str
    state: str | None


@dataclass(frozen=True)
class Order:
    task: Task
    step: Step
    location: str
    fingerprint: str
    recipe: str  # the same, less the inputs
    settings: Settings
    members: list[LeagueSeason]  # those that have all that the step requires
    unable: Mapping[LeagueSeason, str]  # the others, each with the reason
    missing: Mapping[str, str]  # the optional inputs that the first member lacks, with reasons
    variables: Mapping[str, object]
    views: Mapping[str, str]  # selects by name, in the order in which they can be created
    files: Mapping[str, Mapping[LeagueSeason, Path]]  # of the stored inputs, by table
    body: Path | None
    premises: tuple[Premise, ...]
    raw_state: str | None  # of the manifest, for a step that reads it
