"""Bringing tasks up to date, in order and in parallel. The CLI and Dagster both build with this."""

import time
from bisect import insort
from collections.abc import Callable, Container, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from operator import itemgetter
from typing import Any

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.receipts import Receipt
from football_dag.pipeline import graph, workers
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan, Waits, stops
from football_dag.pipeline.running import run_order


@dataclass(frozen=True)
class Outcome:
    """What became of a task: `built`, `fresh`, `failed`, or `blocked` by a failure before it."""

    task: Task
    state: str
    error: str | None = None


@dataclass
class BuildResult:
    outcomes: list[Outcome] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def built(self) -> list[Task]:
        return [outcome.task for outcome in self.outcomes if outcome.state == "built"]


class BuildFailed(UserError):
    """Some tasks failed. All that did not depend on them was built."""

    def __init__(self, result: BuildResult) -> None:
        self.result = result
        listed = "".join(f"\n  - {failure}" for failure in failures(result.outcomes))
        super().__init__(
            f"These failed and keep their last good tables; the rest is built:{listed}"
        )


def failures(outcomes: Iterable[Outcome]) -> list[str]:
    """Each cause once, after the tasks that it stopped."""
    stopped: dict[str, list[str]] = {}
    for outcome in outcomes:
        if outcome.error:
            stopped.setdefault(outcome.error, []).append(str(outcome.task))
    return [f"{', '.join(sorted(tasks))}: {error}" for error, tasks in stopped.items()]


def build(
    lake: LakeLike = None,
    *,
    league: str | None = None,
    season: str | None = None,
    select: Sequence[str] = (),
    force: bool = False,
    on_progress: Callable[[Outcome, int], None] | None = None,
) -> BuildResult:
    """Build what is out of date: everything, or the `select`ed assets with their upstream.

    A pooled model also needs the other leagues of its pool and the earlier seasons, and builds
    them. `on_progress` gets each outcome and the number of tasks. Raises `BuildFailed` at the end
    if any task failed.
    """
    started = time.perf_counter()
    plan = Plan(as_lake(lake))
    if not plan.league_seasons:
        raise UserError(plan.lake.advice_when_empty())
    chosen = plan.lake.league_seasons(league, season)
    steps = graph.steps_for([select] if isinstance(select, str) else select) or graph.stored_steps()
    waits = plan.closure(steps, chosen)
    forced = {task for task in waits if force and set(plan.members(task)) & set(chosen)}
    result = BuildResult()
    for outcome in bring_up_to_date(plan, waits, forced):
        result.outcomes.append(outcome)
        if on_progress:
            on_progress(outcome, len(waits))
    result.seconds = time.perf_counter() - started
    if any(outcome.error for outcome in result.outcomes):
        raise BuildFailed(result)
    return result


def clear_report(lake: Lake) -> None:
    """Take the last league-season out of the report. No build would, since the lake is empty."""
    plan = Plan(lake)
    for step in graph.stored_steps():
        if step.writes and plan.receipt(task := Task(step.name, None)):
            run_order(plan.order(task))


def bring_up_to_date(
    plan: Plan, waits: Waits, forced: Iterable[Task] = (), last: Container[object] = ()
) -> Generator[Outcome, None, None]:
    """Run every task that is not done, after those that it waits for, and yield as they end.

    The league-seasons in `last` are taken last, since another build may be doing them.
    """
    plan.look_ahead(waits)
    order = TopologicalSorter(waits)
    order.prepare()
    queue = _Queue(plan, waits, set(forced), last)
    broken: set[Task] = set()
    try:
        while order.is_active():
            outcomes = []
            for task in order.get_ready():
                if any(stops(upstream, task) for upstream in waits[task] & broken):
                    outcomes.append(Outcome(task, "blocked"))
                elif task not in queue.forced and plan.is_done(task):
                    outcomes.append(Outcome(task, "fresh"))
                else:
                    queue.add(task)
            for outcome in outcomes or queue.run_some():
                if outcome.state in ("failed", "blocked"):
                    broken.add(outcome.task)
                order.done(outcome.task)
                yield outcome
    finally:
        queue.close()


class _Queue:
    """Hands ready tasks to the workers: the head of the longest chain first, then the largest."""

    def __init__(
        self, plan: Plan, waits: Waits, forced: set[Task], last: Container[object]
    ) -> None:
        self._last = last
        self._ready: list[tuple[tuple[bool, float, int], Task]] = []
        self.forced = forced
        self._plan = plan
        self._waits = waits
        self._running: dict[Future[Receipt | None], Task] = {}
        self._chains: dict[Task, float] = {}
        self._workers: Any = None

    def add(self, task: Task) -> None:
        self._chains = self._chains or _chain_lengths(self._waits)
        size = sum(self._plan.part("raw_files", each).rows for each in self._plan.members(task))
        priority = (task.unit not in self._last, self._chains[task], size)
        insort(self._ready, (priority, task), key=itemgetter(0))

    def run_some(self) -> list[Outcome]:
        """Fill the free cores, and wait until at least one task ends."""
        if self._workers is None:
            self._cores = workers.count_cores(self._plan.settings.operations.cores)
            self._workers = workers.start_workers(self._cores)
        sharing = min(self._cores, len(self._ready) + len(self._running))
        try:
            while self._ready and len(self._running) < self._cores:
                _, task = self._ready.pop()
                if task.unit and not self._plan.members(task):
                    return [Outcome(task, "fresh")]  # it has been removed
                self._submit(task, spare_threads=self._cores // sharing)
            ended, _ = wait(self._running, return_when=FIRST_COMPLETED)
            return [outcome for future in ended if (outcome := self._outcome(future))]
        except BrokenExecutor as error:
            raise UserError(
                "A worker was killed, perhaps for lack of memory. Build again to carry on; "
                "`cores` in settings.toml limits how many run at once."
            ) from error

    def close(self) -> None:
        if self._running:
            self._workers.shutdown(kill_workers=True)

    def _submit(self, task: Task, spare_threads: int) -> None:
        # Threads change the order in which floats are summed, so only loading gets them.
        threads = spare_threads if task.step.layer in ("staging", "core") else 1
        order = self._plan.order(task)
        if order.members or order.step.writes or storage.is_remote(order.location):
            future = self._workers.submit(run_order, order, threads, task in self.forced)
        else:  # noting why it is skipped costs less than handing it over
            future = Future()
            future.set_result(run_order(order, threads, task in self.forced))
        self._running[future] = task

    def _outcome(self, future: Future[Receipt | None]) -> Outcome | None:
        receipt, task = future.result(), self._running.pop(future)
        if receipt is None:
            self._plan.look_again(task)
            self.add(task)
            return None
        self._plan.note(task, receipt)
        return Outcome(task, "failed" if receipt.error else "built", receipt.error)


def _chain_lengths(waits: Waits) -> dict[Task, float]:
    """A rough cost of each task and of the longest chain that waits for it."""
    lengths = dict.fromkeys(waits, 0.0)
    for task in reversed(list(TopologicalSorter(waits).static_order())):
        lengths[task] += 30 if task.step.scope == "pool" else 5 if task.step.module else 1
        for upstream in waits[task]:
            lengths[upstream] = max(lengths[upstream], lengths[task])
    return lengths
