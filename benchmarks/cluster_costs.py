"""The costs behind docs/scaling-out.md: `python -m benchmarks.cluster_costs BUILT_LAKE`."""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import dagster as dg
from dagster._core.remote_representation.external_data import RepositorySnap

from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration.assembly import definitions_for
from football_dag.orchestration.specs import is_pooled
from football_dag.pipeline import graph
from football_dag.pipeline.plan import Plan

LEAGUES, SEASONS = 50, 20


def print_build_costs(lake: Lake) -> None:
    """From the receipts, for each pool."""
    plan = Plan(lake)
    for pool, members in plan.pools.items():
        seconds: Counter[str] = Counter()
        for task in plan.tasks(graph.stored_steps(), members):
            if receipt := plan.receipt(task):
                kind = (
                    "report" if task.unit is None else "pooled" if is_pooled(task.step) else "own"
                )
                seconds[kind] += receipt.cpu_seconds
        costs = ", ".join(f"{kind} {total:.1f}" for kind, total in seconds.items())
        print(f"{pool.key}, {len(members)} league-seasons, CPU seconds: {costs}")


def large_lake(folder: str, files: int = 761) -> Lake:
    """Manifests as long as a StatsBomb league's, with no files behind them."""
    lake = Lake(folder)
    entry = {"role": "events", "name": "events/3754058.json", "delivery": 1, "digest": "0" * 20}
    entry |= {"origin": "0" * 20, "location": f"events/{'0' * 20}-3754058.json"}
    for league in range(LEAGUES):
        for year in range(2000, 2000 + SEASONS):
            each = LeagueSeason("statsbomb", f"league-{league}", str(year), "statsbomb", "League")
            content = {"league_season": asdict(each), "files": [entry] * files}
            storage.write_json(lake.raw.manifest(each), content)
    return lake


@contextmanager
def timed(work: str) -> Iterator[None]:
    started = time.process_time()
    yield
    print(f"{work}: {time.process_time() - started:.1f} CPU seconds", flush=True)


def print_loading_costs(lake: Lake) -> None:
    with timed(f"Loading the definitions of {LEAGUES * SEASONS} league-seasons"):
        repository = definitions_for(lake, default_per_run=1).get_repository_def()
        repository.load_all_definitions()
    with timed("Describing them to the UI"):
        size = len(dg.serialize_value(RepositorySnap.from_def(repository, defer_snapshots=True)))
    print(f"That description has {size / 1e6:.0f} MB")
    with timed("Finding what is stale"):
        Plan(lake).states()


if __name__ == "__main__":
    print_build_costs(Lake(sys.argv[1]))
    with tempfile.TemporaryDirectory() as scratch:
        print_loading_costs(large_lake(scratch))
