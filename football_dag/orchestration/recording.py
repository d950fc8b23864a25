"""Telling Dagster of what was built outside its runs. The lake's receipts are the truth."""

from collections.abc import Iterator

import dagster as dg

from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration import metadata
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan

Event = dg.AssetMaterialization | dg.AssetCheckEvaluation


def unrecorded_events(lake: Lake, instance: dg.DagsterInstance) -> Iterator[list[Event]]:
    """Asset by asset, the events for partitions built since the instance last heard of them."""
    plan = Plan(lake)
    plan.look_ahead(plan.tasks(graph.stored_steps(), plan.league_seasons))
    for step in graph.stored_steps():
        built = [ls for ls in plan.league_seasons if _is_built(plan, step, ls)]
        for asset in step.assets:
            if news := _unrecorded(plan, instance, asset, built):
                yield [
                    *(_materialization(plan, asset, league_season) for league_season in news),
                    *map(_evaluation, metadata.check_results(plan, asset, built)),
                ]


def _is_built(plan: Plan, step: graph.Step, league_season: LeagueSeason) -> bool:
    # Another provider's step has nothing to do, and is complete once the league-season has begun.
    deciding = step if step.serves(league_season.provider) else graph.producers()["raw_files"]
    receipt = plan.receipt(plan.task(deciding, league_season))
    if receipt is None or receipt.error or receipt.is_pending:
        return False
    return all(league_season.key in parts for parts in receipt.parts.values())


def _unrecorded(
    plan: Plan, instance: dg.DagsterInstance, asset: str, built: list[LeagueSeason]
) -> list[LeagueSeason]:
    key = dg.AssetKey(asset)
    materialized = dg.DagsterEventType.ASSET_MATERIALIZATION
    latest = list(instance.get_latest_storage_id_by_partition(key, materialized).values())
    heard = {}
    if latest:
        wanted = dg.AssetRecordsFilter(key, storage_ids=latest)
        for record in instance.fetch_materializations(wanted, limit=len(latest)).records:
            event = record.asset_materialization
            if event and "fingerprint" in event.metadata:
                heard[record.partition_key] = event.metadata["fingerprint"].value
    return [ls for ls in built if heard.get(ls.key) != metadata.version(plan, asset, ls)]


def _materialization(plan: Plan, asset: str, of: LeagueSeason) -> dg.AssetMaterialization:
    described = metadata.describe(plan, asset, of)
    return dg.AssetMaterialization(asset, partition=of.key, metadata=described)


def _evaluation(result: dg.AssetCheckResult) -> dg.AssetCheckEvaluation:
    assert result.asset_key and result.check_name
    return dg.AssetCheckEvaluation(
        result.asset_key,
        result.check_name,
        result.passed,
        metadata=result.metadata,
        severity=result.severity,
    )
