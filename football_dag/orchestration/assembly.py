"""One lake's Dagster definitions."""

import dagster as dg

from football_dag.lake.lake import Lake
from football_dag.orchestration import jobs
from football_dag.orchestration.assets import assets_for
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.sensors import sensors_for


def definitions_for(lake: Lake, default_per_run: int = 0) -> dg.Definitions:
    partitions = Partitions(lake, default_per_run)
    assets: list[dg.AssetsDefinition | dg.AssetSpec] = [*assets_for(lake, partitions)]
    if not partitions.keys:
        advice = lake.advice_when_empty()
        assets.append(dg.AssetSpec("add_data_to_begin", description=advice, group_name="raw"))
    build, refresh = jobs.build_job(), jobs.refresh_job(lake)
    return dg.Definitions(
        assets=assets,
        jobs=[build, refresh],
        schedules=[jobs.refresh_schedule(lake, refresh)],
        sensors=sensors_for(lake, partitions, build, refresh),
        # The build runs its own workers, so a process for each op would only add start-up time.
        executor=dg.in_process_executor,
    )
