"""Every table as an asset of one graph, which has an op for each model family.

The ops are put in order by priority, and not by dependencies. Dagster would pass over an op once
one league-season of its input was skipped or had failed, and the other leagues must still build.
"""

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import dagster as dg

from football_dag.lake.lake import Lake
from football_dag.orchestration.partitions import Partitions
from football_dag.orchestration.runs import Run
from football_dag.orchestration.specs import DELIVERED, POOLED, Specs
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step


class LakeTables(dg.IOManager):
    """Hands a table to a host project's asset, for the partitions that it asks for."""

    def __init__(self, lake: Lake) -> None:
        self._lake = lake
        self.run: Run | None = None  # shared by the ops that execute in one process

    def close(self) -> None:
        if self.run:
            self.run.close()

    def handle_output(self, context: dg.OutputContext, obj: object) -> None:
        """The build has stored it already."""

    def load_input(self, context: dg.InputContext) -> object:
        keys = set(context.asset_partition_keys)
        chosen = [each for each in self._lake.league_seasons() if each.key in keys]
        return self._lake.sql(f'select * from "{context.asset_key.path[-1]}"', within=chosen)


def tables_for(specs: Specs, partitions: Partitions, is_alone: bool) -> dg.AssetsDefinition:
    """`is_alone` says that no other assets are defined beside these."""
    warnings.filterwarnings("ignore", "Specifying a partitions_def on an AssetCheckSpec")
    names, lake, resource = specs.names, specs.plan.lake, specs.names.own("football_dag_lake")
    phases = _phases(specs.steps)
    checks = {step: specs.checks(step, partitions) for step in specs.steps}

    @dg.io_manager
    def lake_tables() -> Any:
        with closing(LakeTables(lake)) as tables:
            yield tables

    def define(name: str, steps: list[Step], ins: list[str], rank: int) -> dg.OpDefinition:
        table = dg.Out(is_required=False, io_manager_key=resource)
        outs = {asset: table for step in steps for asset in step.assets}
        for check in (check for step in steps for check in checks[step]):
            outs[check.get_python_identifier()] = dg.Out(
                dg.Nothing, is_required=False, io_manager_key=resource
            )

        @dg.op(
            name=names.own(f"football_dag_{name}"),
            description=f"Builds {', '.join(asset for step in steps for asset in step.assets)}.",
            ins={each: dg.In(dg.Nothing) for each in ins},
            out=outs,
            tags={"dagster/priority": str(-rank)},
            required_resource_keys={resource},
        )
        def family(context: dg.OpExecutionContext) -> Iterator[Any]:
            tables = getattr(context.resources, resource)
            tables.run = tables.run or Run(context, lake, names, is_alone)
            failures = yield from tables.run.execute(context, steps)
            if failures:
                raise dg.Failure("\n".join(failures), allow_retries=False)

        return family

    ops = {}
    inputs: list[dg.InputMapping] = []
    for rank, (name, steps) in enumerate(phases.items()):
        files = sorted({DELIVERED, POOLED} & {each for step in steps for each in specs.deps[step]})
        ops[name] = define(name, steps, files, rank)
        inputs += (
            dg.InputMapping(
                graph_input_name=each,
                mapped_node_name=name,
                mapped_node_input_name=each,
            )
            for each in files
        )
    steps_of = {asset: step for step in specs.steps for asset in step.assets}
    tables = dg.AssetsDefinition.from_graph(
        dg.GraphDefinition(
            names.own("football_dag"),
            node_defs=list(ops.values()),
            dependencies={dg.NodeInvocation(op.name, alias=name): {} for name, op in ops.items()},
            input_mappings=inputs,
            output_mappings=[
                dg.OutputMapping(
                    graph_output_name=out, mapped_node_name=name, mapped_node_output_name=out
                )
                for name, op in ops.items()
                for out in op.outs
            ],
        ),
        keys_by_input_name={i.graph_input_name: names.key(i.graph_input_name) for i in inputs},
        keys_by_output_name={asset: names.key(asset) for asset in steps_of},
        internal_asset_deps={
            asset: set(map(names.key, specs.deps[step])) for asset, step in steps_of.items()
        },
        check_specs=[check for own in checks.values() for check in own],
        partitions_def=partitions.definition,
        backfill_policy=partitions.backfill_policy(),
        can_subset=True,
    )
    tables = tables.map_asset_specs(lambda spec: specs.describe(spec, steps_of[spec.key.path[-1]]))
    return dg.with_resources([tables], {resource: lake_tables})[0]


def _phases(steps: list[Step]) -> dict[str, list[Step]]:
    """The steps by op. A family that both feeds and reads another takes more than one."""
    producers, waiting = graph.producers(), list(steps)
    phases: dict[str, list[Step]] = {}
    counts: Counter[str] = Counter()
    while waiting:
        ready: dict[str, list[Step]] = {}
        held = set()
        for step in waiting:
            before = {producers[name] for name in graph.upstream_tables(step)}.intersection(waiting)
            if before.issubset(ready.get(step.family, ())):
                ready.setdefault(step.family, []).append(step)
            else:
                held.add(step.family)
        family = min(ready, key=lambda each: each in held)
        counts[family] += 1
        phases[family if counts[family] == 1 else f"{family}_{counts[family]}"] = ready[family]
        waiting = [step for step in waiting if step not in ready[family]]
    return phases
