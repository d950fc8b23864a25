"""Tasks, what each waits for, and whether it is up to date."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

from football_dag.lake import storage
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason, Pool
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.receipts import Part, Receipt, parse_receipt
from football_dag.pipeline.versions import code_version, hash_of

NOT_BUILT = Part(reason="it is not built")


@dataclass(frozen=True)
class Task:
    """One step on one league-season, one pool or, with no unit, the whole lake."""

    step_name: str
    unit: LeagueSeason | Pool | None

    @property
    def step(self) -> Step:
        return graph.steps()[self.step_name]

    @property
    def key(self) -> str:
        return self.unit.key if self.unit else "lake"

    def __str__(self) -> str:
        return f"{self.step_name} for {self.key}"


class Plan:
    """A view of the lake at one moment. Receipts are read once, and updated with `note`."""

    def __init__(self, lake: Lake, league_seasons: list[LeagueSeason] | None = None) -> None:
        self.lake = lake
        self.settings = lake.settings
        self.league_seasons = lake.league_seasons() if league_seasons is None else league_seasons
        self.pools: dict[Pool, list[LeagueSeason]] = {}
        for league_season in self.league_seasons:
            self.pools.setdefault(league_season.pool, []).append(league_season)
        self._receipts: dict[Task, Receipt | None] = {}
        self._present: set[Path] = set()

    def task(self, step: Step, league_season: LeagueSeason) -> Task:
        if step.scope == "league":
            return Task(step.name, league_season)
        return Task(step.name, league_season.pool if step.scope == "pool" else None)

    def tasks(self, steps: Iterable[Step], league_seasons: list[LeagueSeason]) -> list[Task]:
        pairs = ((step, each) for step in steps for each in league_seasons)
        return list(dict.fromkeys(self.task(s, ls) for s, ls in pairs if s.serves(ls.provider)))

    def members(self, task: Task) -> list[LeagueSeason]:
        if isinstance(task.unit, LeagueSeason):
            return [task.unit]
        return self.pools[task.unit] if task.unit else self.league_seasons

    def earlier_members(self, task: Task) -> list[LeagueSeason]:
        pool = task.unit.pool if isinstance(task.unit, LeagueSeason) else task.unit
        earlier = sorted(each for each in self.pools if pool and each.precedes(pool))
        return [member for each in earlier for member in self.pools[each]]

    def reads(self, task: Task) -> Iterator[tuple[str, LeagueSeason]]:
        """Every part of a table that the task reads."""
        for member in self.members(task):
            yield from ((name, member) for name in graph.needs(task.step, member.provider).stored)
        for name in task.step.earlier:
            yield from ((name, member) for member in self.earlier_members(task))

    def upstream(self, task: Task) -> set[Task]:
        producing = ((graph.producers()[name], member) for name, member in self.reads(task))
        return {self.task(step, ls) for step, ls in producing if step.serves(ls.provider)}

    def closure(self, targets: Iterable[Task]) -> dict[Task, set[Task]]:
        """The targets and all that they need, each with the tasks that it waits for.

        The report shows whatever is built, so it pulls in nothing, and only comes last.
        """
        waits: dict[Task, set[Task]] = {}
        waiting = list(targets)
        while waiting:
            task = waiting.pop()
            if task not in waits:
                waits[task] = self.upstream(task)
                waiting += waits[task] if task.unit else ()
        return {task: upstream & waits.keys() for task, upstream in waits.items()}

    def receipt_file(self, task: Task) -> Path:
        return self.lake.root / "receipts" / task.key / f"{task.step_name}.json"

    def receipt(self, task: Task) -> Receipt | None:
        if task not in self._receipts:
            self.receipts([task])
        return self._receipts[task]

    def receipts(self, tasks: Collection[Task]) -> list[Receipt | None]:
        unread = [task for task in tasks if task not in self._receipts]
        texts = storage.read_all([self.receipt_file(task) for task in unread])
        self._receipts.update(zip(unread, map(parse_receipt, texts), strict=True))
        return [self._receipts[task] for task in tasks]

    def look_ahead(self, tasks: Collection[Task]) -> None:
        """In an object store, a few listings tell what `is_current` would ask file by file."""
        if not tasks or not storage.is_remote(self.lake.root):
            return
        files = {task: self.receipt_file(task) for task in tasks}
        texts = storage.read_folder(storage.common_folder(list(files.values())))
        tables: dict[str, list[Path]] = {}
        for task, file in files.items():
            self._receipts.setdefault(task, parse_receipt(texts.get(str(file))))
            for name, table_file in self._published(task):
                tables.setdefault(name, []).append(table_file)
        for own in tables.values():
            self._present.update(storage.versions(own))

    def note(self, task: Task, receipt: Receipt) -> None:
        self._receipts[task] = receipt

    def part(self, table: str, league_season: LeagueSeason) -> Part:
        step = graph.producers()[table]
        if not step.serves(league_season.provider):
            declared = next(each for each in step.tables if each.name == table)
            return Part(reason=declared.skip_if_empty or "it is for another provider's files")
        receipt = self.receipt(self.task(step, league_season))
        parts = receipt.parts.get(table, {}) if receipt and not receipt.is_pending else {}
        return parts.get(league_season.key, NOT_BUILT)

    def fingerprint(self, task: Task) -> str:
        """A hash of the task's code, settings and inputs. Equal hashes give equal tables."""
        step, members = task.step, self.members(task)
        providers = sorted({member.provider for member in members})
        involved = [step, *(view for p in providers for view in graph.needs(step, p).views)]
        sections = sorted({section for each in involved for section in each.settings})
        if step.layer == "raw":
            inputs: list[object] = [self.lake.raw.manifest(each).read_bytes() for each in members]
        else:
            parts = ((name, ls.key, self.part(name, ls)) for name, ls in self.reads(task))
            inputs = [(name, key, part.digest or part.reason) for name, key, part in parts]
        return hash_of(
            [code_version(step, provider) for provider in providers],
            [getattr(self.settings, section).model_dump_json() for section in sections],
            members,
            inputs,
        )

    def is_current(self, task: Task) -> bool:
        """Whether the task's last attempt, good or failed, saw the inputs that are there now."""
        receipt = self.receipt(task)
        if receipt is None or receipt.is_pending or receipt.fingerprint != self.fingerprint(task):
            return False
        if receipt.error:
            return True
        files = [self.lake.root / task.step.writes] if task.step.writes else []
        files += (file for _, file in self._published(task))
        return all(file in self._present or file.exists() for file in files)

    def _published(self, task: Task) -> Iterator[tuple[str, Path]]:
        for table in task.step.tables:
            published = (ls for ls in self.members(task) if self.part(table.name, ls).digest)
            yield from ((table.name, self.lake.table_file(table.name, ls)) for ls in published)

    def is_done(self, task: Task) -> bool:
        receipt = self.receipt(task)
        return receipt is not None and not receipt.error and self.is_current(task)

    def states(self) -> dict[Task, str]:
        """Every task as `done`, `stale`, `failed`, or `blocked` by a failure before it."""
        waits = self.closure(self.tasks(graph.stored_steps(), self.league_seasons))
        self.look_ahead(waits)
        states: dict[Task, str] = {}
        for task in TopologicalSorter(waits).static_order():
            if any(states[up] in ("failed", "blocked") and stops(up, task) for up in waits[task]):
                states[task] = "blocked"
            elif any(states[up] == "stale" for up in waits[task]) or not self.is_current(task):
                states[task] = "stale"
            else:
                receipt = self.receipt(task)
                states[task] = "failed" if receipt and receipt.error else "done"
        return states


def stops(failed: Task, task: Task) -> bool:
    """Whether a failure holds up a task that reads from it.

    One league's failure must not hold up the others, so a pool and the report go on with that
    league's last good tables.
    """
    if isinstance(task.unit, Pool):
        return isinstance(failed.unit, Pool)
    return task.step.layer != "report"
