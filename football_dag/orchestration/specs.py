"""Asset and check specifications, from the declarations of the steps."""

import dagster as dg

from football_dag.lake.catalog import PARTITION_COLUMNS
from football_dag.lake.schema import Table
from football_dag.orchestration.partitions import Partitions
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step


def is_pooled(step: Step) -> bool:
    """Whether a step is, or comes after, one that needs several league-seasons at once."""
    return step.scope != "league" or any(
        is_pooled(graph.producers()[n]) for n in graph.upstream_tables(step)
    )


def asset_specs(steps: list[Step], partitions: Partitions) -> list[dg.AssetSpec]:
    to_pools = partitions.to_pools()
    specs = []
    for step in steps:
        # A pool's tables are made together, so only its league-level inputs need the mapping.
        deps = [
            dg.AssetDep(name, partition_mapping=to_pools)
            if is_pooled(step) and not is_pooled(graph.producers()[name])
            else dg.AssetDep(name)
            for name in graph.upstream_tables(step)
        ]
        shared = dg.AssetSpec(
            step.assets[0],
            deps=deps,
            description=step.description,
            group_name=step.layer,
            kinds={"python"} if step.module else {"duckdb"},
            partitions_def=partitions.definition,
            skippable=True,
        )
        specs += [_table_spec(shared, step, table) for table in step.tables] or [shared]
    return specs


def check_specs(steps: list[Step]) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(check.name, asset=table.name, description=check.description)
        for step in steps
        for table in step.tables
        for check in table.checks
    ]


def _table_spec(shared: dg.AssetSpec, step: Step, table: Table) -> dg.AssetSpec:
    description = f"{table.description}\n\nOne row per {table.grain}."
    if body := step.bodies.get(graph.ANY_PROVIDER):
        description += f"\n\n```sql\n{body.read_text(encoding='utf-8')}```"
    columns = [dg.TableColumn(name, "text", "The partition.") for name in PARTITION_COLUMNS]
    for column in table.columns:
        constraints = dg.TableColumnConstraints(nullable=column.name not in table.key)
        columns.append(dg.TableColumn(column.name, column.type, column.description, constraints))
    return shared.replace_attributes(
        key=table.name,
        description=description,
        metadata={"dagster/column_schema": dg.TableSchema(columns), "fitted_per": step.scope},
    )
