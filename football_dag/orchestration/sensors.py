"""The sensors: new files, new league-seasons, stale tables, and builds made by the CLI."""

import threading
import time
from typing import Any

import dagster as dg

from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.orchestration import automation
from football_dag.orchestration.jobs import BUILD_JOB, REFRESH_JOB, RefreshConfig
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.recording import Event, unrecorded_events
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.refreshing import changed_folders
from football_dag.pipeline.versions import hash_of

_ACTIVE = [dg.DagsterRunStatus[s] for s in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED")]
_ENDED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE]
# Dagster gives a tick 60 seconds. What is left over goes into the next one.
_RECORDING_SECONDS = 20
_RELOAD_SECONDS = 180


def sensors_for(
    lake: Lake, partitions: Partitions, build_job: Any, refresh_job: dg.JobDefinition
) -> list[dg.SensorDefinition]:
    operations = lake.settings.operations
    running: dict[str, Any] = {
        "minimum_interval_seconds": operations.sensor_seconds,
        "default_status": dg.DefaultSensorStatus.RUNNING,
    }

    def are_definitions_stale() -> bool:
        has_same_keys = Partitions(lake).keys == partitions.keys
        return not has_same_keys or lake.settings.operations != operations

    @dg.sensor(job=refresh_job, **running)
    def watch_followed_folders(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Takes in a followed folder's new files, once it has been still for one tick."""
        changes = changed_folders(lake)
        state = hash_of(changes)
        if not changes or state != context.cursor:
            reason = "Waiting for the files to settle." if changes else "No new files."
            return dg.SensorResult(skip_reason=reason, cursor=state)
        config = dg.RunConfig({"take_in_new_files": RefreshConfig(downloads=False)})
        return dg.SensorResult([dg.RunRequest(run_key=state, run_config=config)])

    @dg.sensor(job=build_job, **running)
    def keep_tables_current(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Builds what a change of raw files or settings has made stale."""
        plan = Plan(lake)
        refreshes = dg.RunsFilter(job_name=REFRESH_JOB, statuses=_ENDED)
        last_refresh = next(iter(context.instance.get_run_ids(refreshes, limit=1)), None)
        cause = automation.cause_of_change(plan, last_refresh)
        progress = automation.Progress.resume(context.cursor, cause)
        requests = []
        if are_definitions_stale():
            reason = "Waiting for the definitions to reload."
        elif not plan.league_seasons:
            reason = lake.advice_when_empty()
        elif _is_busy(context.instance, BUILD_JOB) or _is_busy(context.instance, REFRESH_JOB):
            reason = "Waiting for a run to end."
        else:
            requests = automation.next_runs(plan, partitions, progress)
            reason = "Nothing has changed."
        return dg.SensorResult(requests, None if requests else reason, progress.cursor())

    @dg.sensor(**running)
    def mirror_the_lake(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Reloads when league-seasons come or go, and records what the command line built."""
        if are_definitions_stale():
            return dg.SensorResult(skip_reason=_request_reload(context))
        state = _receipts_state(lake)
        if state == context.cursor or _is_busy(context.instance):
            return dg.SensorResult(skip_reason="Nothing to record.")
        events: list[Event] = []
        deadline = time.monotonic() + _RECORDING_SECONDS
        for batch in unrecorded_events(lake, context.instance):
            events += batch
            if time.monotonic() > deadline:
                return dg.SensorResult(asset_events=events)
        return dg.SensorResult(asset_events=events, cursor=state)

    return [watch_followed_folders, keep_tables_current, mirror_the_lake]


def _is_busy(instance: dg.DagsterInstance, job_name: str | None = None) -> bool:
    return instance.get_runs_count(dg.RunsFilter(job_name=job_name, statuses=_ACTIVE)) > 0


def _receipts_state(lake: Lake) -> str:
    return hash_of(sorted(storage.folder_versions(lake.root / "receipts").items()))


def _request_reload(context: dg.SensorEvaluationContext) -> str:
    """Ask the code server that runs this sensor to load the definitions afresh."""
    create_client = getattr(context.code_location_origin, "create_client", None)
    if create_client is None:
        return "The lake has changed. Reload the definitions, or run `dagster code-server start`."
    # The reload replaces this process, so the tick must not wait for it.
    reload = create_client().reload_code
    threading.Thread(target=reload, args=(_RELOAD_SECONDS,), daemon=True).start()
    return "The lake has changed: reloading the definitions."
