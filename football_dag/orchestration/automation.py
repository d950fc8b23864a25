"""Deciding which runs bring the tables up to date after a change."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass

import dagster as dg

from football_dag.lake.partitions import LeagueSeason
from football_dag.orchestration.partitions import Partitions, run_tags
from football_dag.orchestration.runs import BUILD_JOB, CATCH_UP_TAG
from football_dag.orchestration.specs import Specs
from football_dag.pipeline.order import Task
from football_dag.pipeline.versions import hash_of

MOST_ATTEMPTS = 3


@dataclass
class Progress:
    """How far the tables have followed the last change. It is kept in the sensor's cursor."""

    cause: str
    is_over: bool = False
    attempts: int = 0
    least_due: int | None = None

    @classmethod
    def resume(cls, cursor: str | None, cause: str) -> "Progress":
        """With no cursor nothing is started: what was never built waits for a person."""
        if cursor is None:
            return cls(cause, is_over=True)
        last = json.loads(cursor)
        return cls(**last) if last["cause"] == cause else cls(cause)

    def cursor(self) -> str:
        return json.dumps(asdict(self))


def cause_of_change(specs: Specs, last_runs: str) -> str:
    """A hash that moves with the raw files, the settings, the code, and those runs' ids."""
    files = list(map(specs.plan.raw_state, specs.plan.league_seasons))
    return hash_of(files, sorted(specs.code_versions.values()), last_runs)


def lost_backfill_run(failed: dg.DagsterRun | None) -> str:
    """The id of a backfill's run that died, if Dagster will not try it again; else nothing."""
    if not failed or "dagster/backfill" not in failed.tags:
        return ""
    is_settled = failed.tags.get("dagster/failure_reason") == "STEP_FAILURE"
    return "" if is_settled or failed.tags.get("dagster/will_retry") == "true" else failed.run_id


def next_runs(
    specs: Specs, partitions: Partitions, loaded: Collection[str], progress: Progress
) -> list[dg.RunRequest]:
    """An old failure is tried once more after each change. Work that dead runs leave undone is
    requested again, until `MOST_ATTEMPTS` in a row have got no further.
    """
    plan = specs.plan
    states = {} if progress.is_over else plan.states()
    retried = ("failed", "blocked") if progress.least_due is None else ()
    due = {task for task, state in states.items() if state == "stale" or state in retried}
    if progress.least_due is None or len(due) < progress.least_due:
        progress.least_due, progress.attempts = len(due), 0
    progress.attempts += 1
    if not due or progress.attempts > MOST_ATTEMPTS:
        progress.is_over = True
        return []
    known = set(partitions.league_seasons)
    first = [task for task in due if not plan.upstream(task) & due]
    # One league-season stands for a pool or the lake, whose task is done once for all.
    aims = {ls for task in first for ls in sorted(known.intersection(plan.members(task)))[-1:]}
    aims = aims or set(partitions.league_seasons[-1:])
    assets = {ls: _assets(specs, due, ls) & set(loaded) for ls in aims}
    requests = requests_for(specs, partitions, assets)
    if partitions.per_run and known >= set(plan.league_seasons):
        return requests  # side by side; what follows from them comes in the next round
    everything = {asset for task in due for asset in task.step.assets} & set(loaded)
    last = partitions.ranges(aims)[-1]
    catch_up = _request(specs, last, everything or {"raw_files"}, {CATCH_UP_TAG: "true"})
    return [*(each for each in requests if each.tags != run_tags(last)), catch_up]


def requests_for(
    specs: Specs,
    partitions: Partitions,
    assets: Mapping[LeagueSeason, set[str]],
    apart: Collection[LeagueSeason] = (),
) -> list[dg.RunRequest]:
    wanted = {each for each in assets if assets[each]}
    stretches = partitions.ranges(wanted.difference(apart))
    stretches += ([each] for each in sorted(wanted.intersection(apart)))
    return [
        _request(specs, stretch, set().union(*(assets[each] for each in stretch)), {})
        for stretch in stretches
    ]


def _assets(specs: Specs, due: set[Task], league_season: LeagueSeason) -> set[str]:
    steps = (step for step in specs.steps if specs.plan.task(step, league_season) in due)
    return {asset for step in steps for asset in step.assets}


def _request(
    specs: Specs, stretch: list[LeagueSeason], assets: set[str], tags: dict[str, str]
) -> dg.RunRequest:
    selection = [specs.names.key(asset) for asset in sorted(assets)]
    return dg.RunRequest(
        job_name=specs.names.own(BUILD_JOB),
        asset_selection=selection,
        tags=run_tags(stretch) | tags,
    )
