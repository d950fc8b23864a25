"""Deciding which runs bring the tables up to date after a change."""

import json
from dataclasses import asdict, dataclass, field

import dagster as dg

from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.specs import is_pooled
from football_dag.pipeline.plan import Plan, Task
from football_dag.pipeline.versions import hash_of

MOST_ATTEMPTS = 3
_RANGE_START = "dagster/asset_partition_range_start"
_RANGE_END = "dagster/asset_partition_range_end"


@dataclass
class Progress:
    """How far the tables have followed the last change. It is kept in the sensor's cursor."""

    cause: str
    waves: list[str] = field(default_factory=list)
    attempts: int = 0

    @classmethod
    def resume(cls, cursor: str | None, cause: str) -> "Progress":
        """With no cursor nothing is started: what was never built waits for a person."""
        if cursor is None:
            return cls(cause)
        last = cls(**json.loads(cursor))
        return last if last.cause == cause else cls(cause, ["league", "pooled"])

    def cursor(self) -> str:
        return json.dumps(asdict(self))


def cause_of_change(plan: Plan, last_refresh: str | None) -> str:
    """A hash that moves with the raw files, the settings, and every refresh."""
    manifests = sorted(plan.lake.raw.manifests().values())
    return hash_of(manifests, plan.settings.model_dump_json(), last_refresh)


def next_runs(plan: Plan, partitions: Partitions, progress: Progress) -> list[dg.RunRequest]:
    """The next wave: league-level tables first, and the pooled ones once those have ended.

    An old failure is tried once more after each change. Work that a dead run left undone is
    requested again, up to `MOST_ATTEMPTS` times.
    """
    states = plan.states() if progress.waves else {}
    while progress.waves:
        is_pooled_wave = progress.waves[0] == "pooled"
        due = [
            task
            for task, state in states.items()
            if is_pooled(task.step) == is_pooled_wave
            and (state == "stale" or (state != "done" and progress.attempts == 0))
        ]
        if due and progress.attempts < MOST_ATTEMPTS:
            progress.attempts += 1
            return _requests(plan, partitions, due, is_pooled_wave)
        progress.waves, progress.attempts = progress.waves[1:], 0
    return []


def _requests(
    plan: Plan, partitions: Partitions, due: list[Task], is_pooled_wave: bool
) -> list[dg.RunRequest]:
    assets: dict[LeagueSeason, set[str]] = {}
    for task in due:
        for member in plan.members(task) if task.unit else ():
            assets.setdefault(member, set()).update(task.step.assets)
    # The report spans the lake, so it needs no league-season of its own.
    whole_lake = {asset for task in due if task.unit is None for asset in task.step.assets}
    assets = assets or {partitions.league_seasons[-1]: set()}
    per_run = partitions.per_run
    if is_pooled_wave:
        ranges = partitions.ranges(assets, by_pool=per_run > 0)
    else:
        ranges = partitions.ranges(assets, longest=per_run)
    return [
        dg.RunRequest(
            asset_selection=[
                dg.AssetKey(name) for name in sorted(whole_lake.union(*map(assets.__getitem__, r)))
            ],
            tags={_RANGE_START: r[0].key, _RANGE_END: r[-1].key},
        )
        for r in ranges
    ]
