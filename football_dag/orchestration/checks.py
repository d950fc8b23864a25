"""The results of an asset's checks: as its build found them, or run again on the stored table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import dagster as dg

from football_dag.lake import storage
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration.specs import SOUND, Specs
from football_dag.pipeline import graph
from football_dag.pipeline.checking import check_stored
from football_dag.pipeline.graph import Step
from football_dag.pipeline.plan import Plan

# On S3, a run of one league-season must not read the receipts of a thousand. A sensor does.
_MOST_READ_REMOTELY = 25


@dataclass(frozen=True)
class Fault:
    league_season: LeagueSeason
    check: str | None
    text: str
    is_error: bool


def soundness_for(specs: Specs) -> dg.AssetChecksDefinition:
    """The checks that Execute can run, which those of a graph's assets cannot be."""
    lake, names = specs.plan.lake, specs.names

    @dg.multi_asset_check(
        name=names.own("football_dag_checks"), specs=specs.soundness_checks(), can_subset=True
    )
    def check_again(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckEvaluation]:
        built = context.run.asset_selection
        is_whole_job = built is None and context.run.asset_check_selection is None
        # An asset that this run has built has just reported its checks.
        keys = [k for k in context.selected_asset_check_keys if k.asset_key not in (built or ())]
        if is_whole_job or not keys:
            return
        now = Specs(Plan(lake), names)
        for key in sorted(keys):
            [step] = graph.steps_for([asset := key.asset_key.path[-1]])
            yield from executed(now, step, asset, now.plan.league_seasons)

    return check_again


def as_built(
    specs: Specs, step: Step, asset: str, shown: Collection[LeagueSeason]
) -> Iterator[dg.AssetCheckEvaluation]:
    plan = specs.plan
    for each in shown:
        yield from by_partition(specs, step, asset, each, list(faults_of(plan, step, asset, each)))
    if not storage.is_remote(plan.lake.root) or len(plan.league_seasons) <= _MOST_READ_REMOTELY:
        yield soundness(specs, asset, all_faults(plan, step, asset))


def executed(
    specs: Specs, step: Step, asset: str, chosen: list[LeagueSeason]
) -> Iterator[dg.AssetCheckEvaluation]:
    plan = specs.plan
    found = {each: list(faults_of(plan, step, asset, each)) for each in plan.league_seasons}
    for each in chosen:
        if step.tables and plan.is_published(asset, each):
            # A failed build's verdict stands: the stored table is the one before it.
            found[each] = [fault for fault in found[each] if fault.is_error or not fault.check]
            for check, text in check_stored(plan, asset, each).items():
                found[each].append(Fault(each, check.name, text, check.severity == "error"))
            yield from by_partition(specs, step, asset, each, found[each])
    yield soundness(specs, asset, [fault for own in found.values() for fault in own])


def all_faults(plan: Plan, step: Step, asset: str) -> list[Fault]:
    faults = [fault for each in plan.league_seasons for fault in faults_of(plan, step, asset, each)]
    for damage in plan.lake.damage() if asset == "raw_files" else ():
        named = (ls for ls in plan.league_seasons if damage.league_season_key in (None, ls.key))
        faults += (Fault(each, None, damage.message, True) for each in named)
    return faults


def faults_of(plan: Plan, step: Step, asset: str, of: LeagueSeason) -> Iterator[Fault]:
    receipt = plan.receipt(plan.task(step, of)) if step.serves(of.provider) else None
    if receipt and receipt.error:
        table, _, check = (receipt.failed_check or "").partition(".")
        yield Fault(of, check if table == asset else None, receipt.error, True)
    elif receipt and step.tables:
        part = plan.part(asset, of)
        yield from (Fault(of, check, str(rows), False) for check, rows in part.warnings.items())
        if part.digest and not plan.is_published(asset, of):
            yield Fault(of, None, "Its file is lost or damaged. Materialize it again.", True)


def by_partition(
    specs: Specs, step: Step, asset: str, of: LeagueSeason, faults: list[Fault]
) -> Iterator[dg.AssetCheckEvaluation]:
    """Only for checks that ran: a table that was skipped, or never made, has passed nothing."""
    is_broken = any(fault.is_error and not fault.check for fault in faults)
    has_run = step.tables and specs.plan.part(asset, of).digest and not is_broken
    for check in (check for table in step.tables if table.name == asset for check in table.checks):
        found = [fault.text for fault in faults if fault.check == check.name]
        if found or has_run:
            yield dg.AssetCheckEvaluation(
                specs.names.key(asset),
                check.name,
                passed=not found,
                metadata={"offending_rows": found[0]} if found else {},
                severity=dg.AssetCheckSeverity[check.severity.upper()],
                description=found[0] if found else None,
                partition=of.key,
            )


def soundness(specs: Specs, asset: str, faults: list[Fault]) -> dg.AssetCheckEvaluation:
    texts: dict[str, list[str]] = {}
    for fault in faults:
        text = fault.text if fault.is_error else f"{fault.check}: {fault.text}"
        texts.setdefault(fault.league_season.key, []).append(text)
    is_error = not faults or any(fault.is_error for fault in faults)
    return dg.AssetCheckEvaluation(
        specs.names.key(asset),
        SOUND,
        passed=not faults,
        metadata={key: "\n".join(lines) for key, lines in texts.items()},
        severity=dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
        description=f"See {', '.join(texts)}." if texts else None,
    )
