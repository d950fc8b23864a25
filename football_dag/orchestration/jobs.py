"""The jobs, and the schedule that refreshes followed seasons."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import dagster as dg

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.orchestration.runs import BUILD_JOB
from football_dag.orchestration.specs import Names
from football_dag.pipeline.refreshing import refresh
from football_dag.settings.operations import OperationsSettings

REFRESH_JOB = "refresh"
FOLDERS_ONLY_TAG = "football_dag/folders_only"


def build_job(names: Names, tables: dg.AssetsDefinition) -> Any:
    """The UI materializes through an asset's first job by name, hence the capital letter.

    Its own job would call a backfill failed for each table that a source cannot give.
    """
    return dg.define_asset_job(
        names.own(BUILD_JOB),
        dg.AssetSelection.assets(tables),
        description="Bring the chosen league-seasons up to date. The tag force=true rebuilds them.",
        # The build runs its own workers, so a process for each op would only add start-up time.
        executor_def=dg.in_process_executor,
    )


def refresh_job(names: Names, lake: Lake) -> dg.JobDefinition:
    @dg.op(name=names.own("take_in_new_files"))
    def take_in_new_files(context: dg.OpExecutionContext) -> None:
        """Add what is new in every followed folder and download."""
        try:
            added, problems = refresh(lake, downloads=FOLDERS_ONLY_TAG not in context.run.tags)
        except UserError as error:
            added, problems = [], [str(error)]
        for each in added:
            context.log.info("\n".join([f"{each.league_season.key}:", *each.lines()]))
        if not added:
            context.log.info("No match is new or revised.")
        with suppress(OSError):
            storage.write_text(_last_ended(lake), context.run_id)
        if problems:
            raise dg.Failure("\n".join(problems), allow_retries=False)

    @dg.job(
        name=names.own(REFRESH_JOB),
        description="Take in new files. The tables follow by themselves.",
        executor_def=dg.in_process_executor,
    )
    def job() -> None:
        take_in_new_files()

    return job


def was_interrupted(lake: Lake, run: dg.DagsterRun) -> bool:
    """Whether a refresh failed before it had looked everywhere. One terminated is cancelled."""
    is_failed = run.status == dg.DagsterRunStatus.FAILURE
    return is_failed and storage.read(_last_ended(lake)) != run.run_id.encode()


def refresh_schedule(
    names: Names, job: dg.JobDefinition, operations: OperationsSettings
) -> tuple[dg.ScheduleDefinition, list[str]]:
    """The schedule, and what is wrong with its settings. A default stands in for a faulty one."""
    faults: list[str] = []
    default = OperationsSettings()

    def schedule(cron: str, zone: str) -> dg.ScheduleDefinition:
        return dg.ScheduleDefinition(
            name=names.own("refresh_followed_seasons"),
            job=job,
            cron_schedule=cron,
            execution_timezone=zone,
            description=" ".join(faults) or None,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )

    zone = operations.refresh_timezone
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        faults.append(
            f"operations.refresh_timezone: {zone!r} is not a time zone such as 'Europe/London'. "
            f"Refreshes go by {default.refresh_timezone} until it is mended."
        )
        zone = default.refresh_timezone
    try:
        return schedule(operations.refresh_cron, zone), faults
    except dg.DagsterInvalidDefinitionError:
        faults.append(
            f"operations.refresh_cron: {operations.refresh_cron!r} is not a cron line. "
            f"Refreshes go by {default.refresh_cron!r} until it is mended."
        )
        return schedule(default.refresh_cron, zone), faults


def _last_ended(lake: Lake) -> Path:
    return lake.root / ".locks" / "last-refresh"
