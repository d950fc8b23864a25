"""The graph that Dagster is shown: an asset for each table that this lake's providers give."""

import re
from collections.abc import Sequence
from functools import cached_property

import dagster as dg

from football_dag.errors import UserError
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.schema import PARTITION_COLUMNS, Table
from football_dag.orchestration.partitions import Partitions
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.parsing import select_in
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.versions import hash_of

DELIVERED = "delivered_files"
POOLED = "pool_files"
SOUND = "every_league_season_is_sound"
KeyPrefix = str | Sequence[str] | None

_SOUND = (
    "In every league-season, the last build of this asset succeeded, its file is whole and its "
    "checks pass. Execute runs them all again on the stored tables."
)
_FILES = {
    DELIVERED: "What `add`, `fetch` and refreshes have brought for a league-season.",
    POOLED: "The files of the other league-seasons in its pool and in earlier pools, from which "
    "pooled models also learn.",
}


class Names:
    """Keys and names under a host project's prefix."""

    def __init__(self, prefix: KeyPrefix = None) -> None:
        self._parts = prefix.split("/") if isinstance(prefix, str) else list(prefix or ())
        if not all(re.fullmatch(r"[\w-]+", part, re.ASCII) for part in self._parts):
            raise UserError(f"{prefix!r} is not a key prefix: use letters, digits, - and _.")

    def key(self, asset: str) -> dg.AssetKey:
        return dg.AssetKey([*self._parts, asset])

    def own(self, name: str) -> str:
        """For a job, sensor, op or resource, of which a host may have one by the same name."""
        return "_".join([name, *self._parts]).replace("-", "_")


class Specs:
    def __init__(self, plan: Plan, names: Names) -> None:
        self.plan = plan
        self.names = names
        self.providers = sorted({ls.provider for ls in plan.league_seasons}) or graph.providers()
        self.steps = [step for step in graph.stored_steps() if self._serving(step)]

    @cached_property
    def deps(self) -> dict[Step, list[str]]:
        """The assets that each step reads. Those that only lend names to its ids are left out."""
        found: dict[Step, list[str]] = {}
        is_pooled: dict[str, bool] = {}
        for step in self.steps:
            read = (graph.needs(step, provider).read for provider in self._serving(step))
            found[step] = sorted(set().union(*read))
            follows_pool = any(is_pooled[name] for name in found[step])
            pools = step.scope == "pool" or bool(step.earlier)
            is_pooled |= dict.fromkeys(step.assets, pools or follows_pool)
            if not found[step]:
                found[step].append(DELIVERED)
            elif pools and not follows_pool:
                found[step].append(POOLED)
        return found

    @cached_property
    def code_versions(self) -> dict[Step, str]:
        """Each covers its upstream's too, since Dagster does not hand staleness down."""
        found: dict[Step, str] = {}
        for step in self.steps:
            stored = {name for p in self._serving(step) for name in graph.needs(step, p).stored}
            upstream = [found[graph.producers()[name]] for name in sorted(stored)]
            found[step] = hash_of(self.plan.recipe(step, self._serving(step)), upstream)
        return found

    def file_versions(self, league_season: LeagueSeason) -> dict[str, str]:
        """The data versions of the two assets that stand for a league-season's files."""
        pool = league_season.pool
        pools = (each for each in self.plan.pools if each == pool or each.precedes(pool))
        others = [ls for each in pools for ls in self.plan.pools[each] if ls != league_season]
        return {
            DELIVERED: self.plan.raw_state(league_season),
            POOLED: hash_of(sorted(map(self.plan.raw_state, others))),
        }

    def file_specs(self, partitions: Partitions) -> list[dg.AssetSpec]:
        to_pools = dg.AssetDep(self.names.key(DELIVERED), partition_mapping=partitions.to_pools())
        return [
            dg.AssetSpec(
                self.names.key(name),
                description=description,
                deps=[to_pools] if name == POOLED else [],
                group_name=self.names.own("raw"),
                kinds={"file"},
                partitions_def=partitions.definition,
            )
            for name, description in _FILES.items()
        ]

    def describe(self, spec: dg.AssetSpec, step: Step) -> dg.AssetSpec:
        table = next((each for each in step.tables if each.name == spec.key.path[-1]), None)
        text = [step.description]
        metadata: dict[str, object] = {"made_per": step.scope, "step": step.name}
        if table:
            grain = f"One row per {table.grain}." if table.grain else ""
            text = [table.description, grain, *self._sql(step)]
            metadata["dagster/column_schema"] = _schema(table)
        return spec.replace_attributes(
            description="\n\n".join(filter(None, [*text, *self._views(step)])),
            group_name=self.names.own(step.family),
            code_version=self.code_versions[step],
            metadata=metadata,
            tags={"layer": step.layer},
            kinds={"python"} if step.module else {"duckdb"},
        )

    def checks(self, step: Step, partitions: Partitions) -> list[dg.AssetCheckSpec]:
        key, by_partition = self.names.key, partitions.definition
        return [
            dg.AssetCheckSpec(
                check.name,
                asset=key(table.name),
                description=check.description,
                partitions_def=by_partition,
            )
            for table in step.tables
            for check in table.checks
        ]

    def soundness_checks(self) -> list[dg.AssetCheckSpec]:
        """Dagster's Execute refuses checks by partition, so one more covers the whole lake."""
        keys = (self.names.key(asset) for step in self.steps for asset in step.assets)
        return [dg.AssetCheckSpec(SOUND, asset=key, description=_SOUND) for key in keys]

    def _serving(self, step: Step) -> list[str]:
        return [provider for provider in self.providers if step.serves(provider)]

    def _sql(self, step: Step) -> list[str]:
        bodies = {step.body(provider): provider for provider in self._serving(step)}
        return [
            (f"For {provider}:\n\n" if len(bodies) > 1 else "") + f"```sql\n{select_in(body)}\n```"
            for body, provider in bodies.items()
            if body
        ]

    def _views(self, step: Step) -> list[str]:
        """A view is never stored, and so is no asset. It is shown where it is read."""
        needed = (view for p in self._serving(step) for view in graph.needs(step, p).views)
        text = []
        for view in dict.fromkeys(needed):
            for table in view.tables:
                if not self._serving(view):
                    text.append(f"`{table.name}` is empty here: no source in this lake gives it.")
                elif table.is_ephemeral:
                    text += [f"**The view `{table.name}`.** {table.description}", *self._sql(view)]
        return text


def _schema(table: Table) -> dg.TableSchema:
    columns = [dg.TableColumn(name, "text", "The partition.") for name in PARTITION_COLUMNS]
    for column in table.columns:
        constraints = dg.TableColumnConstraints(nullable=column.name not in table.key)
        columns.append(dg.TableColumn(column.name, column.type, column.description, constraints))
    return dg.TableSchema(columns)
