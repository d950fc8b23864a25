"""One lake's Dagster definitions."""

import dagster as dg

from football_dag.errors import UserError
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.orchestration import jobs, reloading, sensors
from football_dag.orchestration.assets import tables_for
from football_dag.orchestration.checks import soundness_for
from football_dag.orchestration.mirroring import record_job
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.specs import KeyPrefix, Names, Specs
from football_dag.pipeline.plan import Plan
from football_dag.settings import Settings

_FAULTY_SENSOR_SECONDS = 5


def definitions_for(lake: LakeLike = None, key_prefix: KeyPrefix = None) -> dg.Definitions:
    """Every table as an asset, with the jobs, sensors and schedule, to merge with your own.

    `key_prefix` goes before each asset's key, and after each other name.
    """
    return _definitions(as_lake(lake), Names(key_prefix), is_alone=False, default_per_run=0)


def own_definitions(lake: Lake, default_per_run: int = 0) -> dg.Definitions:
    """For a code location that holds nothing else."""
    alone = _definitions(lake, Names(), is_alone=True, default_per_run=default_per_run)
    return dg.Definitions.merge(alone, dg.Definitions(executor=dg.in_process_executor))


def _definitions(lake: Lake, names: Names, is_alone: bool, default_per_run: int) -> dg.Definitions:
    """These always load. A mistake is shown as an asset, and a sensor waits for its mending."""
    faults = []
    try:
        settings = lake.settings
    except UserError as error:
        settings, faults = Settings(), [str(error)]
    try:
        specs = Specs(Plan(lake, settings), names)
        state = "faulty" if faults else sensors.definitions_state(specs)
        operations = settings.operations
        per_run = operations.league_seasons_per_run or default_per_run
        partitions = Partitions(specs.plan.league_seasons, per_run)
        tables = tables_for(specs, partitions, is_alone)
    except UserError as error:
        return _only_a_notice(lake, names, str(error))
    build, refresh = jobs.build_job(names, tables), jobs.refresh_job(names, lake)
    record = record_job(names, lake)
    schedule, schedule_faults = jobs.refresh_schedule(names, refresh, operations)
    assets: list[dg.AssetsDefinition | dg.AssetSpec] = [tables, *specs.file_specs(partitions)]
    if faults := faults + schedule_faults:
        assets.append(_notice(names, "mend_the_settings", " ".join(faults)))
    if not partitions.keys:
        assets.append(_notice(names, "add_data_to_begin", lake.advice_when_empty()))
    loaded = {asset for step in specs.steps for asset in step.assets}
    return dg.Definitions(
        assets=assets,
        asset_checks=[soundness_for(specs)],
        jobs=[build, refresh, record],
        schedules=[schedule],
        sensors=sensors.sensors_for(
            lake,
            names,
            partitions,
            loaded,
            state,
            operations.sensor_seconds,
            build,
            refresh,
            record,
        ),
    )


def _only_a_notice(lake: Lake, names: Names, fault: str) -> dg.Definitions:
    @sensors.running_sensor(names, _FAULTY_SENSOR_SECONDS)
    def mirror_the_lake(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Reloads the definitions once the mistake is mended."""
        sensors.definitions_state(Specs(Plan(lake), names))
        return dg.SensorResult(skip_reason=reloading.request_reload())

    return dg.Definitions([_notice(names, "mend_the_models", fault)], sensors=[mirror_the_lake])


def _notice(names: Names, name: str, text: str) -> dg.AssetSpec:
    return dg.AssetSpec(names.key(name), description=text, group_name=names.own("raw"))
