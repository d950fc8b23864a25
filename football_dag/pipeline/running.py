"""Carrying out one order, from its lock to its receipt."""

import sys
import time
import traceback
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

import duckdb

from football_dag.errors import NotEnoughData, UserError, did_you_mean
from football_dag.lake import catalog, storage
from football_dag.lake.declarations import PACKAGE
from football_dag.lake.lake import Lake
from football_dag.lake.receipts import (
    NOT_BUILT,
    Part,
    Receipt,
    parse_receipt,
    receipt_file,
    stamp_of,
    write_receipt,
)
from football_dag.pipeline.graph import PROJECT, Step
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.pipeline.order import Order
from football_dag.pipeline.parsing import select_in
from football_dag.pipeline.publishing import CheckFailed, Publisher, Select, folder_part, is_intact
from football_dag.pipeline.versions import hash_of

Parts = dict[str, dict[str, Part]]
_PUBLISHING_SECONDS = 10


class _Overtaken(Exception):
    """Someone else changed an input after the task was planned."""


def run_order(order: Order, threads: int = 1, force: bool = False) -> Receipt | None:
    """A failure comes back in the receipt, with the old tables kept. None asks for a new order."""
    lake = Lake(order.location)
    file = receipt_file(lake.root, order.task.step_name, order.task.unit)
    with storage.locked(lake.root, str(order.task)):
        previous = parse_receipt(storage.read(file))
        must_run = force or storage.is_being_written(file)
        if previous and not must_run and _is_result_of(previous, order, lake):
            return previous  # another build has just done it
        try:
            return _attempt(lake, order, threads, file, previous, force)
        except _Overtaken:
            return None


def _is_result_of(receipt: Receipt, order: Order, lake: Lake) -> bool:
    if receipt.fingerprint != order.fingerprint or receipt.error or receipt.is_pending:
        return False
    return is_intact(lake, order.step, receipt, order.members, {})


def _attempt(
    lake: Lake, order: Order, threads: int, file: Path, previous: Receipt | None, force: bool
) -> Receipt:
    started = time.process_time()
    last_good = previous.parts if previous and not previous.is_pending else {}
    try:
        if previous and not storage.is_remote(file):
            storage.draft_of(file).touch()  # a task that is killed is done again, drafts and all
        with ExitStack() as drafts:
            parts, stamps = _compute(lake, order, threads, drafts, None if force else previous)
            _ensure_premises(lake, order)
            if previous and previous.parts != parts:
                # Killed from here on, the task is done again whatever its inputs then are.
                write_receipt(file, replace(previous, is_pending=True))
                last_good = {}
        _stamp_or_remove(lake, order, parts)
        seconds = time.process_time() - started
        receipt = Receipt(order.fingerprint, parts, time.time(), seconds, match_stamps=stamps)
        write_receipt(file, receipt)
    except _Overtaken:
        raise
    except (Exception, SystemExit) as error:
        _ensure_premises(lake, order)
        check = error.name if isinstance(error, CheckFailed) else None
        cause = _describe(error, order.step)
        receipt = Receipt(order.fingerprint, last_good, time.time(), 0, cause, check)
        with suppress(OSError):  # the failure may be a full disk
            write_receipt(file, receipt)
    return receipt


def _ensure_premises(lake: Lake, order: Order) -> None:
    if order.raw_state and order.raw_state != hash_of(lake.raw.state(*order.members)):
        raise _Overtaken
    makers = list({premise.receipt for premise in order.premises})
    files = [receipt_file(lake.root, *maker) for maker in makers]
    deadline = time.monotonic() + _PUBLISHING_SECONDS
    while True:
        receipts = dict(zip(makers, map(parse_receipt, storage.read_all(files)), strict=True))
        is_publishing = any(each and each.is_pending for each in receipts.values())
        if not is_publishing or time.monotonic() > deadline:
            break
        time.sleep(0.05)
    for premise in order.premises:
        receipt = receipts[premise.receipt]
        part = receipt.part(premise.table, premise.key) if receipt else NOT_BUILT
        if (part.digest or part.reason) != premise.state:
            raise _Overtaken


def _compute(
    lake: Lake, order: Order, threads: int, drafts: ExitStack, previous: Receipt | None
) -> tuple[Parts, dict[str, str]]:
    """What was drafted, and the stamps of the matches that the next build may keep."""
    step = order.step
    if step.writes:
        _module(step).run(lake)
        return {step.name: {"lake": folder_part(lake, step)}}, {}
    unable = {member.key: Part(reason=reason) for member, reason in order.unable.items()}
    parts: Parts = {table.name: dict(unable) for table in step.tables}
    if not order.members:
        return parts, {}
    with catalog.connect(lake.root, threads) as connection:
        inputs = Inputs(order, connection)
        if previous and (files := _files_to_keep_from(lake, order, previous)):
            inputs.keeper.last_stamps, inputs.keeper.last_files = previous.match_stamps, files
        outputs = _run(inputs, order)
        results = {}
        for table in step.tables:
            result = outputs.get(table.name, table.skip_if_empty or "there is too little data")
            if isinstance(result, str):
                parts[table.name] |= {member.key: Part(reason=result) for member in order.members}
            else:
                results[table] = result
        publisher = Publisher(lake, step, connection, drafts, previous)
        for table, member, part in publisher.draft(results, order.members):
            parts[table.name][member.key] = part
    return parts, inputs.keeper.stamps


def _files_to_keep_from(lake: Lake, order: Order, previous: Receipt) -> dict[str, Path]:
    if not previous.match_stamps or not is_intact(lake, order.step, previous, order.members, {}):
        return {}
    [member] = order.members
    published = (name for name in order.step.assets if previous.part(name, member.key).digest)
    return {name: lake.table_file(name, member) for name in published}


def _run(inputs: Inputs, order: Order) -> Outputs:
    step = order.step
    if order.body:
        return {step.name: Select(select_in(order.body))}
    try:
        outputs = _module(step).run(inputs)
    except NotEnoughData as shortage:
        return {table.name: str(shortage) for table in step.tables}
    if not isinstance(outputs, Mapping):
        raise UserError(f"`run` must return its tables by name: {{{step.assets[0]!r}: frame}}.")
    for name in outputs.keys() - step.assets:
        hint = did_you_mean(name, step.assets)
        raise UserError(f"`run` returns {name}, which {step.declaration} does not declare.{hint}")
    return outputs


def _module(step: Step) -> ModuleType:
    if step.family != PROJECT:
        return import_module(str(step.module))
    file = step.declaration.with_suffix(".py")
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # for the modules beside it
    spec = spec_from_file_location(f"football_dag_project_{step.module}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _stamp_or_remove(lake: Lake, order: Order, parts: Parts) -> None:
    for table in order.step.tables:
        for member in (*order.members, *order.unable):
            part, file = parts[table.name][member.key], lake.table_file(table.name, member)
            if not part.digest:
                storage.remove_file(file)
            elif version := storage.versions([file]).get(file):
                parts[table.name][member.key] = replace(part, stamp=stamp_of(file, version))


def _describe(error: BaseException, step: Step) -> str:
    if isinstance(error, UserError | OSError | duckdb.Error):
        return str(error)
    home = step.declaration.parent if step.family == PROJECT else PACKAGE
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(home)]
    places = [f" (in {Path(each.filename).relative_to(home)}, line {each.lineno})" for each in own]
    return f"{type(error).__name__}: {error}{''.join(places[-1:])}"
