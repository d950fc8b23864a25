"""Tasks, what each waits for, whether it is up to date, and the order that does it."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from football_dag.errors import UserError, did_you_mean
from football_dag.lake import catalog, schema, storage
from football_dag.lake.declarations import notice_project
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason, Pool
from football_dag.lake.receipts import (
    NOT_BUILT,
    Part,
    Receipt,
    parse_receipt,
    receipt_file,
    unit_of,
)
from football_dag.pipeline import graph
from football_dag.pipeline.graph import Step
from football_dag.pipeline.order import Order, Premise, Task
from football_dag.pipeline.parsing import select_in
from football_dag.pipeline.publishing import is_intact
from football_dag.pipeline.versions import code_version, hash_of
from football_dag.settings import Settings

Waits = dict[Task, set[Task]]


class Plan:
    """A view of the lake at one moment. Receipts are read once, and updated with `note`."""

    def __init__(self, lake: Lake, settings: Settings | None = None) -> None:
        notice_project()
        self.lake = lake
        self.settings = settings or lake.settings
        self._sections = {name: section.model_dump(mode="json") for name, section in self.settings}
        self._receipts: dict[Task, Receipt | None] = {}
        self._versions: dict[Path, object] = {}
        self._raw_states: dict[LeagueSeason, str] = {}
        self._table_file = cache(lake.table_file)
        self._set_members(lake.league_seasons())
        for step in graph.steps().values():
            for section in set(step.settings) - self._sections.keys():
                hint = did_you_mean(section, self._sections)
                raise UserError(f"{step.declaration}: no settings are called {section}.{hint}")

    def task(self, step: Step, league_season: LeagueSeason) -> Task:
        return Task(step.name, unit_of(step.scope, league_season))

    def tasks(self, steps: Iterable[Step], league_seasons: list[LeagueSeason]) -> list[Task]:
        pairs = ((step, each) for step in steps for each in league_seasons)
        return list(dict.fromkeys(self.task(s, ls) for s, ls in pairs if s.serves(ls.provider)))

    def members(self, task: Task) -> list[LeagueSeason]:
        return self._members.get(task.unit, [])

    def earlier_members(self, task: Task) -> list[LeagueSeason]:
        pool = task.unit.pool if isinstance(task.unit, LeagueSeason) else task.unit
        earlier = sorted(each for each in self.pools if pool and each.precedes(pool))
        return [member for each in earlier for member in self.pools[each]]

    def reads(self, task: Task) -> Iterator[tuple[str, LeagueSeason]]:
        """Every part of a table that the task reads."""
        step = task.step
        for member in self.members(task):
            yield from ((name, member) for name in graph.needs(step, member.provider).stored)
        for name in step.earlier:
            yield from ((name, member) for member in self.earlier_members(task))

    def upstream(self, task: Task) -> set[Task]:
        producers = graph.producers()
        producing = ((producers[name], member) for name, member in self.reads(task))
        return {self.task(step, ls) for step, ls in producing if step.serves(ls.provider)}

    def closure(self, steps: Iterable[Step], chosen: list[LeagueSeason]) -> Waits:
        """The steps' tasks and all that they need, each with the tasks that it waits for.

        A step over the whole lake takes the other league-seasons as they are.
        """
        units = {None, *chosen, *(each.pool for each in chosen)}
        waits: Waits = {}
        waiting = self.tasks(steps, chosen)
        while waiting:
            task = waiting.pop()
            if task not in waits:
                waits[task] = self.upstream(task)
                waiting += (up for up in waits[task] if task.unit or up.unit in units)
        return {task: upstream & waits.keys() for task, upstream in waits.items()}

    def receipt_file(self, task: Task) -> Path:
        return receipt_file(self.lake.root, task.step_name, task.unit)

    def receipt(self, task: Task) -> Receipt | None:
        if task not in self._receipts:
            self._receipts[task] = parse_receipt(storage.read(self.receipt_file(task)))
        return self._receipts[task]

    def look_ahead(self, tasks: Collection[Task]) -> None:
        """In an object store, a few listings tell what `is_current` would ask file by file."""
        if not tasks or not storage.is_remote(self.lake.root):
            return
        files = {task: self.receipt_file(task) for task in tasks}
        texts = storage.read_folder(storage.common_folder(list(files.values())))
        tables: dict[str, list[Path]] = {}
        for task, file in files.items():
            self._receipts.setdefault(task, parse_receipt(texts.get(str(file))))
            for table in task.step.tables:
                published = (ls for ls in self.members(task) if self.part(table.name, ls).digest)
                own = tables.setdefault(table.name, [])
                own += (self.lake.table_file(table.name, each) for each in published)
        for own in tables.values():
            self._versions |= storage.versions(own)

    def note(self, task: Task, receipt: Receipt) -> None:
        self._receipts[task] = receipt

    def look_again(self, task: Task) -> None:
        """After someone else has changed what a task reads, or removed a league-season."""
        for each in (task, *self.upstream(task)):
            self._receipts.pop(each, None)
        self._versions.clear()
        self._raw_states.clear()
        remaining = set(self.lake.league_seasons())
        self._set_members([each for each in self.league_seasons if each in remaining])

    def part(self, table: str, league_season: LeagueSeason) -> Part:
        step = graph.producers()[table]
        if not step.serves(league_season.provider):
            reason = schema.tables()[table].skip_if_empty
            return Part(reason=reason or "it is for another provider's files")
        receipt = self.receipt(self.task(step, league_season))
        return receipt.part(table, league_season.key) if receipt else NOT_BUILT

    def is_published(self, table: str, league_season: LeagueSeason) -> bool:
        """Whether a table has been built and its file is whole, however old it is."""
        part, file = self.part(table, league_season), self.lake.table_file(table, league_season)
        return bool(part.digest) and part.is_whole_at(file, self._versions.get(file))

    def recipe(self, step: Step, providers: Iterable[str]) -> str:
        """A hash of all but the data that shapes a step's result: code, libraries and settings."""
        providers = sorted(set(providers))
        return hash_of(
            [code_version(step, provider) for provider in providers],
            self._variables(step, providers),
            [storage.read(self.lake.root / name) for name in step.files],
        )

    def raw_state(self, league_season: LeagueSeason) -> str:
        if league_season not in self._raw_states:
            self._raw_states[league_season] = hash_of(self.lake.raw.state(league_season))
        return self._raw_states[league_season]

    def fingerprint(self, task: Task) -> str:
        """A hash of the task's recipe and inputs. Equal hashes give equal tables."""
        parts = ((name, ls.key, self.part(name, ls)) for name, ls in self.reads(task))
        inputs = [(name, key, part.digest or part.reason) for name, key, part in parts]
        return hash_of(self._recipe(task), inputs, self._raw_state(task))

    def is_current(self, task: Task) -> bool:
        """Whether the last attempt, good or failed, saw today's inputs and left whole files."""
        receipt = self.receipt(task)
        if receipt is None or receipt.is_pending or receipt.fingerprint != self.fingerprint(task):
            return False
        members = self.members(task)
        return bool(receipt.error) or is_intact(
            self.lake, task.step, receipt, members, self._versions
        )

    def is_done(self, task: Task) -> bool:
        if task.unit and not self.members(task):
            return True  # it has been removed
        receipt = self.receipt(task)
        if receipt is None or receipt.error or not self.is_current(task):
            return False
        return not storage.is_being_written(self.receipt_file(task))

    def states(self) -> dict[Task, str]:
        """Every task as `done`, `stale`, `failed`, or `blocked` by a failure before it."""
        waits = self.closure(graph.stored_steps(), self.league_seasons)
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

    def order(self, task: Task) -> Order:
        """All that a worker needs, which then asks neither the graph nor the plan."""
        step, producers = task.step, graph.producers()
        reasons = {member: self._why_not(step, member) for member in self.members(task)}
        able = [member for member, reason in reasons.items() if reason is None]
        premises = []
        for name, member in self.reads(task):
            if (maker := producers[name]).serves(member.provider):
                part, receipt = self.part(name, member), (maker.name, unit_of(maker.scope, member))
                premises.append(Premise(receipt, name, member.key, part.digest or part.reason))
        optional = ((n, self.part(n, each)) for each in able[:1] for n in step.optional_inputs)
        return Order(
            task=task,
            step=step,
            location=str(self.lake.root),
            fingerprint=self.fingerprint(task),
            recipe=self._recipe(task),
            settings=self.settings,
            members=able,
            unable={member: reason for member, reason in reasons.items() if reason},
            missing={name: part.reason for name, part in optional if part.reason},
            variables=self._variables(step, [member.provider for member in able]),
            views=self._views(task, able) if able and not step.writes else {},
            files={name: self._files(name, able) for name in self._stored(step, able)},
            body=step.body(able[0].provider) if able else None,
            premises=tuple(premises),
            raw_state=self._raw_state(task),
        )

    def _set_members(self, league_seasons: list[LeagueSeason]) -> None:
        self.league_seasons = league_seasons
        self.pools: dict[Pool, list[LeagueSeason]] = {}
        self._members: dict[LeagueSeason | Pool | None, list[LeagueSeason]] = {None: league_seasons}
        for each in league_seasons:
            self._members[each] = [each]
            self._members[each.pool] = self.pools.setdefault(each.pool, [])
            self.pools[each.pool].append(each)

    def _recipe(self, task: Task) -> str:
        members = self.members(task)
        return hash_of(self.recipe(task.step, (each.provider for each in members)), members)

    def _raw_state(self, task: Task) -> str | None:
        if task.step.layer != "raw" or not isinstance(task.unit, LeagueSeason):
            return None
        return self.raw_state(task.unit)

    def _variables(self, step: Step, providers: list[str]) -> dict[str, object]:
        views = (view for provider in providers for view in graph.needs(step, provider).views)
        variables: dict[str, object] = {}
        for section in sorted({section for each in (step, *views) for section in each.settings}):
            variables |= {f"{section}_{k}": value for k, value in self._sections[section].items()}
        return variables

    def _why_not(self, step: Step, member: LeagueSeason) -> str | None:
        """The reason why a league-season lacks something that the step requires."""
        needs = graph.needs(step, member.provider)
        if needs.lacking:
            return needs.lacking.skip_if_empty or f"the source has no {needs.lacking.name}"
        parts = (self.part(name, member) for name in sorted(needs.required))
        return next((part.reason for part in parts if not part.digest), None)

    def _stored(self, step: Step, members: list[LeagueSeason]) -> list[str]:
        providers = sorted({member.provider for member in members})
        return [name for each in providers for name in graph.needs(step, each).stored]

    def _views(self, task: Task, members: list[LeagueSeason]) -> dict[str, str]:
        step, provider = task.step, members[0].provider
        stored = self._stored(step, members)
        views = {name: self.scan(name, members, step.scope != "league") for name in stored}
        for name in step.earlier:
            earlier = self.earlier_members(task)
            filled = [each for each in earlier if self.part(name, each).rows]
            latest = [each for each in filled if each.pool == filled[-1].pool]
            for prefix, chosen in (("earlier", earlier), ("latest", latest)):
                scan = self.scan(name, chosen, True)
                views[f"{prefix}_{name}"] = f"select *, season[:4]::int as pool_year from ({scan})"
        for view in graph.needs(step, provider).views:
            body = view.body(provider)
            for table in view.tables:
                own = table.typed(f"({select_in(body)}\n)") if body else table.empty()
                views.setdefault(table.name, own)
        return views

    def scan(self, name: str, members: list[LeagueSeason], with_partition: bool) -> str:
        files = list(self._files(name, members).values())
        return catalog.scan(schema.tables()[name], files, with_partition=with_partition)

    def _files(self, name: str, members: list[LeagueSeason]) -> dict[LeagueSeason, Path]:
        published = (member for member in members if self.part(name, member).digest)
        return {member: self._table_file(name, member) for member in published}


def stops(failed: Task, task: Task) -> bool:
    """Whether a failure holds up a task that reads from it.

    One league's failure must not hold up the others, so they, its pool, the whole lake and the
    report go on with its last good tables.
    """
    if task.unit is None or task.step.layer == "report":
        return False
    return failed.unit == task.unit or not isinstance(failed.unit, LeagueSeason)
