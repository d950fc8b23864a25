"""Bringing Dagster's view into line with the lake, after whatever happened outside its runs."""

import json
import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import dagster as dg
from pydantic import Field

from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration import automation, checks
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.recording import Recorder
from football_dag.orchestration.specs import Names, Specs
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.versions import hash_of

RECORD_JOB = "record"
_MOST_ROUNDS = 5


class RecordConfig(dg.Config):
    rechecked: list[str] = Field(default_factory=list)
    """Assets whose failures or damage have changed, which no materialization would tell."""
    most_seconds: float | None = None


def record_job(names: Names, lake: Lake) -> dg.JobDefinition:
    """It is a run, because outside one Dagster takes a partition's check only once."""

    @dg.op(name=names.own("record_the_lake"), out=dg.Out(dg.Nothing))
    def record(context: dg.OpExecutionContext, config: RecordConfig) -> Iterator[Any]:
        specs, started, asset = Specs(Plan(lake), names), time.monotonic(), None
        for event in Recorder(specs, context.instance).unrecorded(specs.plan.states()):
            if isinstance(event, dg.AssetKey):
                context.log.info(f"{event.path[-1]} has lost a league-season, and starts afresh.")
                context.instance.wipe_assets([event])
                continue
            is_late = config.most_seconds and time.monotonic() > started + config.most_seconds
            if is_late and event.asset_key != asset:
                break
            asset = event.asset_key
            yield event
        for step in specs.steps:
            for name in set(step.assets).intersection(config.rechecked):
                yield from checks.as_built(specs, step, name, specs.plan.league_seasons)
        yield dg.Output(None)

    @dg.job(
        name=names.own(RECORD_JOB),
        description="Tell Dagster of what was built, or went wrong, outside its runs.",
        executor_def=dg.in_process_executor,
    )
    def job() -> None:
        record()

    return job


def record_config(names: Names, **values: Any) -> dg.RunConfig:
    return dg.RunConfig({names.own("record_the_lake"): RecordConfig(**values)})


def has_news(specs: Specs, instance: dg.DagsterInstance, states: Mapping[Task, str]) -> bool:
    return next(Recorder(specs, instance).unrecorded(states), None) is not None


@dataclass
class Mirror:
    """What Dagster was last told. It is kept in the sensor's cursor."""

    state: str = ""
    rounds: int = 0
    faults: dict[str, str] = field(default_factory=dict)  # a hash, for each asset that has any

    @classmethod
    def resume(cls, cursor: str | None) -> "Mirror":
        return cls(**json.loads(cursor)) if cursor and cursor.startswith("{") else cls()

    def cursor(self) -> str:
        return json.dumps(asdict(self))

    def next_runs(
        self,
        specs: Specs,
        partitions: Partitions,
        loaded: Collection[str],
        instance: dg.DagsterInstance,
        last_failed_run: str,
    ) -> list[dg.RunRequest]:
        plan = specs.plan
        states = plan.states()
        state = hash_of(
            sorted(storage.folder_versions(plan.lake.root / "receipts").items()),
            sorted(str(task) for task, its in states.items() if its != "done"),
            automation.cause_of_change(specs, last_failed_run),
            [damage.message for damage in plan.lake.damage()],
        )
        self.state, self.rounds = state, self.rounds + 1 if state == self.state else 1
        if self.rounds > _MOST_ROUNDS:
            return []
        found = ((a, checks.all_faults(plan, step, a)) for step in specs.steps for a in step.assets)
        faults = {asset: hash_of(own) for asset, own in found if own}
        changed = sorted({asset for asset, _ in faults.items() ^ self.faults.items()})
        self.faults = faults
        if changed or has_news(specs, instance, states):
            config = record_config(specs.names, rechecked=changed)
            return [dg.RunRequest(job_name=specs.names.own(RECORD_JOB), run_config=config)]
        given = (specs, partitions, loaded, instance, states)
        if last_failed_run and (wrong := _wrongly_failed(*given)):
            # Dagster's cache keeps a partition red until it is materialized, which a skipped one
            # never is. This is what `dagster asset wipe-partitions-status-cache` calls.
            assets = set().union(*wrong.values())
            instance.wipe_asset_cached_status([specs.names.key(asset) for asset in assets])
            if wrong := _wrongly_failed(*given):
                # A run takes the same assets for all its league-seasons, so it spans no failure.
                undone = (task for task, its in states.items() if its != "done")
                apart = {member for task in undone for member in plan.members(task)}
                return automation.requests_for(specs, partitions, wrong, apart)
        self.rounds = _MOST_ROUNDS
        return []


def _wrongly_failed(
    specs: Specs,
    partitions: Partitions,
    loaded: Collection[str],
    instance: dg.DagsterInstance,
    states: Mapping[Task, str],
) -> dict[LeagueSeason, set[str]]:
    """A failed run leaves red all that it did not materialize, in its healthy leagues too.

    Only a later run that is aimed at them, and succeeds, takes that back.
    """
    plan = specs.plan
    known = set(plan.league_seasons).intersection(partitions.league_seasons)
    wrong: dict[LeagueSeason, set[str]] = {}
    for step in specs.steps:
        sound = {ls.key: ls for ls in known if states.get(plan.task(step, ls), "done") == "done"}
        for asset in set(step.assets).intersection(loaded if sound else ()):
            key = specs.names.key(asset)
            shown = instance.get_status_by_partition(key, list(sound), partitions.definition) or {}
            for name, status in shown.items():
                if status == dg.AssetPartitionStatus.FAILED:
                    wrong.setdefault(sound[name], set()).add(asset)
    return wrong
