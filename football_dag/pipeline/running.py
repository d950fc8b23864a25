"""Running one task, from its lock to its receipt."""

import time
import traceback
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib import import_module

import duckdb

from football_dag.errors import NotEnoughData, UserError
from football_dag.lake import catalog, storage
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.pipeline import graph
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.pipeline.plan import Plan, Task
from football_dag.pipeline.publishing import CheckFailed, Publisher
from football_dag.pipeline.receipts import Part, Receipt, write_receipt

Parts = dict[str, dict[str, Part]]
_PUBLISHING_SECONDS = 10


class _Overtaken(Exception):
    """Another build replaced an input while this task was reading it."""


def run_task(
    location: str, league_seasons: list[LeagueSeason], task: Task, threads: int, force: bool
) -> Receipt:
    """Bring one task up to date. A failure comes back in the receipt, with the old tables kept."""
    lake = Lake(location)
    with storage.locked(lake.root, str(task)):
        while True:
            plan = _settled_plan(lake, league_seasons, task)
            previous = plan.receipt(task)
            if previous and not force and plan.is_done(task):
                return previous
            with suppress(_Overtaken):
                return _attempt(plan, task, threads)


def _settled_plan(lake: Lake, league_seasons: list[LeagueSeason], task: Task) -> Plan:
    """Let another build finish putting this task's inputs in place."""
    deadline = time.monotonic() + _PUBLISHING_SECONDS
    while True:
        plan = Plan(lake, league_seasons)
        receipts = plan.receipts(plan.upstream(task))
        if not any(each and each.is_pending for each in receipts) or time.monotonic() > deadline:
            return plan
        time.sleep(0.05)


def _attempt(plan: Plan, task: Task, threads: int) -> Receipt:
    started, fingerprint = time.process_time(), plan.fingerprint(task)
    file, previous = plan.receipt_file(task), plan.receipt(task)
    last_good = previous.parts if previous and not previous.is_pending else {}

    def ensure_not_overtaken() -> None:
        if _settled_plan(plan.lake, plan.league_seasons, task).fingerprint(task) != fingerprint:
            raise _Overtaken

    try:
        with ExitStack() as drafts:
            parts = _compute(plan, task, threads, drafts)
            ensure_not_overtaken()
            if previous and previous.parts != parts:
                # Killed from here on, the task is done again whatever its inputs then are.
                write_receipt(file, replace(previous, is_pending=True))
                last_good = {}
        _remove_skipped(plan, task, parts)
        receipt = Receipt(fingerprint, parts, time.time(), time.process_time() - started)
        write_receipt(file, receipt)
    except _Overtaken:
        raise
    except Exception as error:
        ensure_not_overtaken()
        check = error.name if isinstance(error, CheckFailed) else None
        receipt = Receipt(fingerprint, last_good, time.time(), 0, _describe(error), check)
        with suppress(OSError):  # the failure may be a full disk
            write_receipt(file, receipt)
    return receipt


def _compute(plan: Plan, task: Task, threads: int, drafts: ExitStack) -> Parts:
    step = task.step
    if step.module and step.scope == "lake":
        import_module(step.module).run(plan.lake)
        return {}
    reasons = {member: _why_not(plan, task, member) for member in plan.members(task)}
    members = [member for member, reason in reasons.items() if reason is None]
    with catalog.connect(plan.lake.root, threads) as connection:
        outputs = _run(Inputs(plan, task, members, connection), task) if members else {}
        parts: Parts = {}
        results = {}
        for table in step.tables:
            result = outputs.get(table.name, table.skip_if_empty or "there is too little data")
            why = result if isinstance(result, str) else None
            parts[table.name] = {ls.key: Part(reason=reasons[ls] or why) for ls in reasons}
            if why is None:
                results[table] = result
        publisher = Publisher(plan.lake, step, connection, drafts)
        for table, member, part in publisher.draft(results, members):
            parts[table.name][member.key] = part
    return parts


def _why_not(plan: Plan, task: Task, member: LeagueSeason) -> str | None:
    """The reason why a league-season lacks something that the step requires."""
    needs = graph.needs(task.step, member.provider)
    if needs.lacking:
        return needs.lacking.skip_if_empty or f"the source has no {needs.lacking.name}"
    parts = (plan.part(name, member) for name in sorted(needs.required))
    return next((part.reason for part in parts if not part.digest), None)


def _run(inputs: Inputs, task: Task) -> Outputs:
    step = task.step
    if body := step.body(inputs.members[0].provider):
        return {step.name: inputs.connection.sql(body.read_text(encoding="utf-8"))}
    try:
        return import_module(str(step.module)).run(inputs)
    except NotEnoughData as shortage:
        return {table.name: str(shortage) for table in step.tables}


def _remove_skipped(plan: Plan, task: Task, parts: Parts) -> None:
    for table, by_key in parts.items():
        for member in plan.members(task):
            if not by_key[member.key].digest:
                plan.lake.table_file(table, member).unlink(missing_ok=True)


def _describe(error: Exception) -> str:
    if isinstance(error, UserError | OSError | duckdb.Error):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    where = [frame for frame in frames if "football_dag" in frame.filename][-1]
    module = where.filename.rpartition("football_dag")[2].lstrip("/\\")
    return f"{type(error).__name__}: {error} (in {module}, line {where.lineno})"
