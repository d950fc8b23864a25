"""The jobs, and the schedule that refreshes followed seasons."""

from typing import Any

import dagster as dg

from football_dag.lake.lake import Lake
from football_dag.pipeline.refreshing import refresh

BUILD_JOB = "build"
REFRESH_JOB = "refresh"


class RefreshConfig(dg.Config):
    downloads: bool = True
    """Ask the providers for new matches too, and not only the followed folders."""


def build_job() -> Any:
    return dg.define_asset_job(
        BUILD_JOB,
        dg.AssetSelection.all(),
        description="Bring every table of the chosen league-seasons up to date.",
    )


def refresh_job(lake: Lake) -> dg.JobDefinition:
    @dg.op(description="Add what is new in every followed folder and download.")
    def take_in_new_files(context: dg.OpExecutionContext, config: RefreshConfig) -> None:
        added, problems = refresh(lake, downloads=config.downloads)
        for each in added:
            context.log.info(f"{each.league_season.key}: {each.new_files} new or revised files")
        if problems:
            raise dg.Failure("\n".join(problems), allow_retries=False)

    @dg.job(name=REFRESH_JOB, description="Take in new files. The tables follow by themselves.")
    def job() -> None:
        take_in_new_files()

    return job


def refresh_schedule(lake: Lake, job: dg.JobDefinition) -> dg.ScheduleDefinition:
    operations = lake.settings.operations
    return dg.ScheduleDefinition(
        name="refresh_followed_seasons",
        job=job,
        cron_schedule=operations.refresh_cron,
        execution_timezone=operations.refresh_timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
