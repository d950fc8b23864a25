"""The sensors: new files, stale tables, and whatever happened outside Dagster."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

import dagster as dg

from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.orchestration import automation, jobs, reloading
from football_dag.orchestration.mirroring import Mirror
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.specs import Names, Specs
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.refreshing import changed_folders
from football_dag.pipeline.versions import hash_of

_STATUS = dg.DagsterRunStatus
_ACTIVE = [
    dg.DagsterRunStatus(name)
    for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")
]
_ATTEMPT_TAG = "football_dag/attempt"
# A backfill that was launched through the API runs in Dagster's own job.
_IMPLICIT_JOB = "__ASSET_JOB"

Tick = Callable[[dg.SensorEvaluationContext], dg.SensorResult]


def definitions_state(specs: Specs) -> str:
    """A hash of all that the definitions take from the lake."""
    plan = specs.plan
    versions = sorted((step.name, version) for step, version in specs.code_versions.items())
    return hash_of([each.key for each in plan.league_seasons], plan.settings.operations, versions)


def running_sensor(names: Names, seconds: int, **options: Any) -> Callable[[Tick], Any]:
    """A sensor that is on from the start, and waits while the lake or a project has a mistake."""

    def define(tick: Tick) -> dg.SensorDefinition:
        @wraps(tick)
        def patient(context: dg.SensorEvaluationContext) -> dg.SensorResult:
            try:
                return tick(context)
            except UserError as error:
                return dg.SensorResult(skip_reason=f"Waiting for this to be mended: {error}")

        return dg.sensor(
            name=names.own(tick.__name__),
            minimum_interval_seconds=seconds,
            default_status=dg.DefaultSensorStatus.RUNNING,
            **options,
        )(patient)

    return define


def sensors_for(
    lake: Lake,
    names: Names,
    partitions: Partitions,
    loaded: Collection[str],
    loaded_state: str,
    seconds: int,
    build_job: Any,
    refresh_job: dg.JobDefinition,
    record_job: dg.JobDefinition,
) -> list[dg.SensorDefinition]:
    def latest(context: Any, job: str, *statuses: dg.DagsterRunStatus) -> dg.DagsterRun | None:
        wanted = dg.RunsFilter(job_name=job, statuses=list(statuses) or None)
        records = context.instance.get_run_records(wanted, limit=1)
        return records[0].dagster_run if records else None

    def latest_id(context: Any, job: str, *statuses: dg.DagsterRunStatus) -> str:
        run = latest(context, job, *statuses)
        return run.run_id if run else ""

    def is_busy(context: Any, *job_names: str) -> bool:
        return any(latest(context, job, *_ACTIVE) for job in job_names)

    building = (build_job.name, _IMPLICIT_JOB)

    @running_sensor(names, seconds, job=refresh_job)
    def watch_followed_folders(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Takes in a followed folder's new files, once it has been still for one tick."""
        last = latest(context, refresh_job.name)
        if last and not last.is_finished:
            return dg.SensorResult(skip_reason="Waiting for a refresh to end.")
        if last and jobs.was_interrupted(lake, last):
            attempt = int(last.tags.get(_ATTEMPT_TAG, 0)) + 1
            if attempt <= automation.MOST_ATTEMPTS:
                tags = {name: it for name, it in last.tags.items() if name == jobs.FOLDERS_ONLY_TAG}
                again = dg.RunRequest(last.run_id, tags=tags | {_ATTEMPT_TAG: str(attempt)})
                return dg.SensorResult([again])
        changes = changed_folders(lake)
        state = hash_of(changes)
        seen, _, taken = (context.cursor or "").partition(" ")
        if not changes:
            return dg.SensorResult(skip_reason="No new files.", cursor=state)
        if state != seen:
            return dg.SensorResult(skip_reason="Waiting for the files to settle.", cursor=state)
        if taken:
            return dg.SensorResult(skip_reason=f"See the last refresh about {', '.join(changes)}.")
        request = dg.RunRequest(tags={jobs.FOLDERS_ONLY_TAG: "true"})
        return dg.SensorResult([request], cursor=f"{state} taken")

    @running_sensor(names, seconds, job=build_job)
    def keep_tables_current(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Builds what a change of raw files, settings or models has made stale."""
        specs = Specs(Plan(lake), names)
        refreshed = latest_id(context, refresh_job.name, _STATUS.SUCCESS, _STATUS.FAILURE)
        failed = latest(context, build_job.name, _STATUS.FAILURE)
        cause = automation.cause_of_change(specs, refreshed + automation.lost_backfill_run(failed))
        progress = automation.Progress.resume(context.cursor, cause)
        is_outdated = definitions_state(specs) != loaded_state
        last = latest(context, build_job.name)
        requests = []
        if not specs.plan.league_seasons:
            reason = lake.advice_when_empty()
        elif not partitions.keys or (is_outdated and reloading.can_reload()):
            reason = "Waiting for the definitions to reload."
        elif is_busy(context, *building, refresh_job.name):
            reason = "Waiting for a run to end."
        elif progress.attempts and last and last.status == _STATUS.CANCELED:
            progress.is_over = True
            reason = "The last run was terminated. What it left waits for you, or for a change."
        else:
            requests = automation.next_runs(specs, partitions, loaded, progress)
            reason = "Nothing has changed."
        return dg.SensorResult(requests, None if requests else reason, progress.cursor())

    @running_sensor(names, seconds, jobs=[build_job, record_job])
    def mirror_the_lake(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Reloads the definitions when the lake changes, and records what was done outside runs."""
        specs, reason = Specs(Plan(lake), names), "Dagster agrees with the lake."
        if definitions_state(specs) != loaded_state:
            reason = reloading.request_reload()
            if reloading.can_reload():
                return dg.SensorResult(skip_reason=reason)
        if is_busy(context, *building, record_job.name):
            return dg.SensorResult(skip_reason="Waiting for a run to end.")
        failed = "".join(latest_id(context, job, _STATUS.FAILURE) for job in building)
        mirror = Mirror.resume(context.cursor)
        requests = mirror.next_runs(specs, partitions, loaded, context.instance, failed)
        return dg.SensorResult(requests, None if requests else reason, mirror.cursor())

    return [watch_followed_folders, keep_tables_current, mirror_the_lake]
