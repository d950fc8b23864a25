"""One Dagster run: the engine builds in the background, while each op reports its own family."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue
from typing import Any

import dagster as dg

from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration import checks
from football_dag.orchestration.recording import DATA_VERSION, Recorder
from football_dag.orchestration.specs import Names, Specs
from football_dag.pipeline.building import Outcome, bring_up_to_date, failures
from football_dag.pipeline.graph import Step
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan

BUILD_JOB = "Build"
FORCE_TAG = "force"
# Dagster logs an event for each asset and partition that a run is aimed at. So automation aims at
# the league-seasons that changed, and with this tag has the run go on to all that follows.
CATCH_UP_TAG = "football_dag/catch_up"


class Run:
    def __init__(
        self, context: dg.OpExecutionContext, lake: Lake, names: Names, is_alone: bool
    ) -> None:
        try:
            self._plan = plan = Plan(lake)
        except UserError as error:
            raise dg.Failure(str(error), allow_retries=False) from None
        self._specs = Specs(plan, names)
        self._recorder = Recorder(self._specs, context.instance)
        # Then every op runs in this process, and no other project's op waits for an asset.
        self._is_alone = is_alone or context.job_name == names.own(BUILD_JOB)
        self._assets = {key.path[-1] for key in context.selected_asset_keys}
        self._checked = {key.asset_key.path[-1] for key in context.selected_asset_check_keys}
        is_aimed = context.has_partition_key or context.has_partition_key_range
        self._keys = set(context.partition_keys) if is_aimed else set()
        self._chosen = [ls for ls in plan.league_seasons if ls.key in self._keys or not is_aimed]
        selected = [step for step in self._specs.steps if self._assets.intersection(step.assets)]
        self._targets = set(plan.tasks(selected, self._chosen))
        self._is_forced = context.run.tags.get(FORCE_TAG, "").lower() in ("true", "yes", "1")
        if selected and CATCH_UP_TAG in context.run.tags:
            self._waits = plan.closure(self._specs.steps, plan.league_seasons)
        else:
            self._waits = plan.closure(selected, self._chosen)
        self._tasks: dict[Step, list[Task]] = {}
        for task in self._waits:
            self._tasks.setdefault(task.step, []).append(task)
        self._ended: dict[Task, Outcome] = {}
        self._reported: set[Step] = set()
        self._build: _Background | None = None

    def execute(
        self, context: dg.OpExecutionContext, steps: list[Step]
    ) -> Generator[Any, None, list[str]]:
        """Build and report an op's steps, and give the reasons why it should fail."""
        needed = self._upstream_of(steps)
        if needed and not (self._build and self._is_alone):
            self.close()
            waits = self._waits if self._is_alone else {task: self._waits[task] for task in needed}
            own = {task for task in self._targets if self._is_alone or task.step in steps}
            others = set(self._plan.league_seasons).difference(self._chosen)
            forced = own if self._is_forced else set()
            self._build = _Background(bring_up_to_date(self._plan, waits, forced, others))
        members = {member for task in needed for member in self._plan.members(task)}
        yield from self._recorder.file_events(sorted(members))
        involved = {task.step for task in needed}.union(steps) - self._reported
        for step in (step for step in self._specs.steps if step in involved):
            while self._build and not self._ended.keys() >= set(self._tasks.get(step, ())):
                outcome = self._build.next_outcome()
                self._ended[outcome.task] = outcome
            self._reported.add(step)
            yield from self._report(step, is_own=step in steps)
        outcomes = [self._ended[task] for step in steps for task in self._tasks.get(step, ())]
        self._log(context, outcomes)
        asked = [outcome for outcome in outcomes if outcome.task in self._targets]
        held = sorted({outcome.task.key for outcome in asked if outcome.state == "blocked"})
        if not held:
            return failures(asked)
        causes = failures(self._ended[task] for task in needed)
        return [f"Not built for {', '.join(held)}, because this failed:", *causes]

    def close(self) -> None:
        if self._build:
            self._build.close()

    def _upstream_of(self, steps: list[Step]) -> set[Task]:
        found: set[Task] = set()
        waiting = [task for step in steps for task in self._tasks.get(step, ())]
        while waiting:
            if (task := waiting.pop()) not in found:
                found.add(task)
                waiting += self._waits[task]
        return found

    def _report(self, step: Step, is_own: bool) -> Iterator[Any]:
        plan = self._plan
        outcomes = (self._ended[task] for task in self._tasks.get(step, ()))
        states = {ls: each.state for each in outcomes for ls in plan.members(each.task)}
        good = {ls: state for ls, state in states.items() if state in ("built", "fresh")}
        for asset in step.assets:
            is_selected = is_own and asset in self._assets
            asked = self._chosen if is_selected else []
            unserved = {ls: "fresh" for ls in asked if not step.serves(ls.provider)}
            events = self._recorder.events(step, asset, good | unserved, asked)
            yield from self._with_output(asset, events) if is_selected else events
            if is_own and asset in self._checked and not is_selected:
                yield from checks.executed(self._specs, step, asset, self._chosen)
            elif events or is_selected or "failed" in states.values():
                told = {event.partition for event in events}
                shown = [ls for ls, state in states.items() if ls.key in told or state == "failed"]
                yield from checks.as_built(self._specs, step, asset, shown)

    def _with_output(self, asset: str, events: list[Any]) -> Iterator[Any]:
        """An op's output is what lets a host's asset run. It stands for the run's whole range."""
        made = [each for each in events if isinstance(each, dg.AssetMaterialization)]
        if self._keys and self._keys <= {each.partition for each in made}:
            key = self._specs.names.key(asset)
            if len(self._keys) == 1:
                [own] = (each for each in made if each.partition in self._keys)
                events = [each for each in events if each is not own]
                version = dg.DataVersion((own.tags or {})[DATA_VERSION])
                yield dg.MaterializeResult(
                    asset_key=key, metadata=own.metadata, tags=own.tags, data_version=version
                )
            elif not self._is_alone:
                yield dg.MaterializeResult(asset_key=key)
        yield from events

    def _log(self, context: dg.OpExecutionContext, outcomes: list[Outcome]) -> None:
        for failure in failures(outcomes):
            context.log.error(failure)
        for state, heading in (("built", "Built"), ("fresh", "Left alone, being up to date")):
            lines: dict[str, list[str]] = {}
            seconds = 0.0
            for task in (each.task for each in outcomes if each.state == state):
                lines.setdefault(task.key, []).extend(self._made(task))
                seconds += receipt.cpu_seconds if (receipt := self._plan.receipt(task)) else 0
            if any(lines.values()):
                cost = f", in {seconds:.1f} CPU seconds" if state == "built" else ""
                listed = (
                    f"\n{key}: {', '.join(lines[key])}" for key in sorted(lines) if lines[key]
                )
                context.log.info(f"{heading}{cost}:{''.join(listed)}")

    def _made(self, task: Task) -> list[str]:
        members: list[LeagueSeason] = self._plan.members(task)
        part = self._recorder.part
        return [a for a in task.step.assets if any(part(task.step, a, m).digest for m in members)]


class _Background:
    """Keeps the workers fed while the run's own thread writes events and draws figures."""

    def __init__(self, outcomes: Generator[Outcome, None, None]) -> None:
        self._outcomes: SimpleQueue[Outcome | None] = SimpleQueue()
        self._is_abandoned = threading.Event()
        self._thread = ThreadPoolExecutor(1)
        self._driving: Future[None] = self._thread.submit(self._drive, outcomes)

    def next_outcome(self) -> Outcome:
        if outcome := self._outcomes.get():
            return outcome
        self._outcomes.put(None)
        error = self._driving.exception()
        raise dg.Failure(str(error), allow_retries=False) from error

    def close(self) -> None:
        self._is_abandoned.set()
        self._thread.shutdown()

    def _drive(self, outcomes: Generator[Outcome, None, None]) -> None:
        try:
            with closing(outcomes):
                for outcome in outcomes:
                    self._outcomes.put(outcome)
                    if self._is_abandoned.is_set():
                        break
        finally:
            self._outcomes.put(None)
