"""Every table as an asset. One op builds the league-level ones, and one the pooled ones."""

import threading
import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile
from queue import SimpleQueue
from typing import Any

import dagster as dg

from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration import metadata
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.specs import asset_specs, check_specs, is_pooled
from football_dag.pipeline import graph
from football_dag.pipeline.building import Outcome, bring_up_to_date
from football_dag.pipeline.graph import Step
from football_dag.pipeline.plan import Plan, Task

# A pool is fitted once for all its members, so a run for each would only hold workers waiting.
_POOLED_PER_RUN = 50


class BuildConfig(dg.Config):
    force: bool = False
    """Rebuild the selected assets even if they are up to date."""


def assets_for(lake: Lake, partitions: Partitions) -> list[dg.AssetsDefinition]:
    # The two ops differ on purpose, and a job of both takes the smaller size.
    warnings.filterwarnings("ignore", "Asset job .* varying BackfillPolicies")

    def define(name: str, steps: list[Step], per_run: int) -> dg.AssetsDefinition:
        policy = dg.BackfillPolicy.multi_run(per_run) if per_run else dg.BackfillPolicy.single_run()

        @dg.multi_asset(
            name=name,
            specs=asset_specs(steps, partitions),
            check_specs=check_specs(steps),
            can_subset=True,
            backfill_policy=policy,
        )
        def tables(context: dg.AssetExecutionContext, config: BuildConfig) -> Iterator[Any]:
            yield from _Run(context, Plan(lake)).execute(config.force)

        return tables

    steps, per_run = graph.stored_steps(), partitions.per_run
    pooled_per_run = per_run and max(per_run, _POOLED_PER_RUN)
    return [
        define("league_tables", [step for step in steps if not is_pooled(step)], per_run),
        define("pooled_tables", [step for step in steps if is_pooled(step)], pooled_per_run),
    ]


def _in_background(outcomes: Generator[Outcome, None, None]) -> Iterator[Outcome]:
    """Keep the workers fed while this thread writes events and draws figures."""
    ended: SimpleQueue[Outcome | None] = SimpleQueue()
    is_abandoned = threading.Event()

    def drive() -> None:
        try:
            with closing(outcomes):
                for outcome in takewhile(lambda _: not is_abandoned.is_set(), outcomes):
                    ended.put(outcome)
        finally:
            ended.put(None)

    with ThreadPoolExecutor(1) as background:
        driving = background.submit(drive)
        try:
            yield from iter(ended.get, None)
        finally:
            is_abandoned.set()
        driving.result()


class _Run:
    """Builds the selected partitions, and reports each asset once all of them have ended."""

    def __init__(self, context: dg.AssetExecutionContext, plan: Plan) -> None:
        self._context = context
        self._plan = plan
        self._chosen = [ls for ls in plan.league_seasons if ls.key in context.partition_keys]
        self._assets = {key.to_user_string() for key in context.selected_asset_keys}
        self._checks = context.selected_asset_check_keys
        self._ended: dict[Task, str] = {}

    def execute(self, force: bool) -> Iterator[Any]:
        checked = {key.asset_key.to_user_string() for key in self._checks}
        selected = set(graph.steps_for(self._assets | checked))
        unreported = [step for step in graph.stored_steps() if step in selected]
        targets = self._plan.tasks(unreported, self._chosen)
        failures = []
        outcomes = bring_up_to_date(self._plan, self._plan.closure(targets), targets * force)
        for outcome in _in_background(outcomes):
            self._ended[outcome.task] = outcome.state
            if outcome.error:
                failures.append(f"{outcome.task}: {outcome.error}")
                self._context.log.error(failures[-1])
            # Dagster wants assets in the order of the graph.
            while unreported and self._has_ended(unreported[0]):
                yield from self._report(unreported.pop(0))
        for step in unreported:
            yield from self._report(step)
        if any(self._ended[task] in ("failed", "blocked") for task in targets):
            raise dg.Failure("\n".join(failures), allow_retries=False)

    def _has_ended(self, step: Step) -> bool:
        return all(task in self._ended for task in self._plan.tasks([step], self._chosen))

    def _report(self, step: Step) -> Iterator[Any]:
        states = {ls: self._ended.get(self._plan.task(step, ls)) for ls in self._chosen}
        good = [ls for ls, state in states.items() if state not in ("failed", "blocked")]
        for asset in step.assets:
            if asset in self._assets:
                yield from self._materializations(asset, good)
            for result in metadata.check_results(self._plan, asset, self._chosen):
                is_known = bool(good) or not result.passed
                key = dg.AssetCheckKey(dg.AssetKey(asset), str(result.check_name))
                if is_known and key in self._checks:
                    yield result

    def _materializations(self, asset: str, good: list[LeagueSeason]) -> Iterator[Any]:
        described = {ls.key: metadata.describe(self._plan, asset, ls) for ls in good}
        if len(good) == len(self._context.partition_keys):
            for key, values in described.items():
                self._context.add_asset_metadata(values, asset, partition_key=key)
            yield dg.MaterializeResult(asset_key=asset)
        else:
            # A result stands for the whole range, so the partitions that did build go one by one.
            for key, values in described.items():
                yield dg.AssetMaterialization(asset, partition=key, metadata=values)
