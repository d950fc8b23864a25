"""Dagster's view of every asset and league-season, as its pages get it, beside that of `status`."""

from football_dag.orchestration.specs import SOUND, Names, Specs
from football_dag.pipeline.plan import Plan

VIEW = """query($keys: [String!]) { assetNodes(pipeline: {
    pipelineName: "Build", repositoryName: "__repository__", repositoryLocationName: "football_dag"
}) {
    assetKey { path }
    isMaterializable
    staleStatusByPartition(partitions: $keys)
    assetPartitionStatuses { ... on DefaultPartitionStatuses {
        materializedPartitions failedPartitions
    } }
    assetChecksOrError { ... on AssetChecks {
        checks { name executionForLatestMaterialization { status } }
    } }
} }"""


def seen_by_dagster(ask, keys):
    """`fresh`, `stale`, `missing` or `failed` by asset and key, and the assets that are unsound."""
    seen, unsound = {}, set()
    for node in ask(VIEW, keys=keys):
        if not node["isMaterializable"]:
            continue
        asset = node["assetKey"]["path"][-1]
        for key, staleness in zip(keys, node["staleStatusByPartition"], strict=True):
            is_failed = key in node["assetPartitionStatuses"]["failedPartitions"]
            seen[asset, key] = "failed" if is_failed else staleness.lower()
        for check in node["assetChecksOrError"]["checks"]:
            last = check["executionForLatestMaterialization"]
            if check["name"] == SOUND and last and last["status"] == "FAILED":
                unsound.add(asset)
    return seen, unsound


def allowed_by_status(lake):
    plan = Plan(lake)
    states, allowed = plan.states(), {}
    for step in Specs(plan, Names()).steps:
        for each in plan.league_seasons:
            state = states.get(plan.task(step, each), "done")
            is_broken = any(s == "failed" and each in plan.members(t) for t, s in states.items())
            for asset in step.assets:
                is_made = step.writes or plan.part(asset, each).digest
                if state in ("failed", "blocked"):
                    allowed[asset, each.key] = {"failed"}
                elif not is_made:
                    allowed[asset, each.key] = {"missing", "failed"} if is_broken else {"missing"}
                else:
                    allowed[asset, each.key] = {"fresh" if state == "done" else "stale"}
    return allowed


def disagreements(ask, lake):
    seen, _ = seen_by_dagster(ask, [each.key for each in lake.league_seasons()])
    allowed = allowed_by_status(lake)
    return {at: (seen.get(at), its) for at, its in allowed.items() if seen.get(at) not in its}
