"""The state of each league-season: its matches, and what is stale, skipped or failed."""

from collections import defaultdict
from dataclasses import dataclass, field

from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.receipts import NOT_BUILT
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan

_MATCHES = """
    select concat_ws('/', source, league, season), match_id, status, reason
    from match_quality
    where status != 'ok'
    order by all
"""


@dataclass
class Status:
    league_season: LeagueSeason
    matches_in: int = 0
    not_played: int = 0
    set_aside: dict[str, str] = field(default_factory=dict)  # reason by match
    warnings: dict[str, str] = field(default_factory=dict)  # reason by match
    stale: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)  # reason by table
    failed: dict[str, str] = field(default_factory=dict)  # error by step
    damaged: list[str] = field(default_factory=list)  # source files, each with its cure


def status(lake: Lake, league: str | None = None, season: str | None = None) -> list[Status]:
    plan = Plan(lake)
    chosen = lake.league_seasons(league, season)
    statuses = {each.key: Status(each) for each in chosen}
    for task, state in sorted(plan.states().items(), key=lambda item: item[0].step_name):
        for member in plan.members(task):
            if member.key in statuses:
                _note_task(statuses[member.key], plan, task, state)
    for damage in lake.damage():
        for key, found in statuses.items():
            if damage.league_season_key in (None, key):
                found.damaged.append(damage.message)
    for each in chosen:
        statuses[each.key].matches_in = plan.part("matches", each).rows
    judged = [each for each in chosen if plan.is_published("match_quality", each)]
    for key, match_id, quality, reason in lake.rows(_MATCHES, within=judged)[1]:
        found = statuses[key]
        if quality == "not_played":
            found.not_played += 1
        else:
            (found.set_aside if quality == "excluded" else found.warnings)[match_id] = reason
    return list(statuses.values())


def why_absent(lake: Lake, table: str, league_season: LeagueSeason) -> str:
    """A sentence for someone who needs a table and finds no rows in it."""
    part = Plan(lake).part(table, league_season)
    if part == NOT_BUILT:
        return "Run `football-dag build`; if that fails, `football-dag status` says why."
    return f"The build skipped it: {part.reason}." if part.reason else "The data gives it no rows."


def by_reason(reasons: dict[str, str]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for name, reason in reasons.items():
        grouped[reason].append(name)
    return grouped


def _note_task(status: Status, plan: Plan, task: Task, state: str) -> None:
    names = task.step.assets
    receipt = plan.receipt(task)
    if state == "failed" and receipt:
        status.failed[task.step_name] = str(receipt.error)
    elif state != "done":
        status.stale += names
    elif task.step.layer in ("models", "marts"):
        parts = ((name, plan.part(name, status.league_season)) for name in names)
        # A pool goes on without a member that failed, whose tables then wait for it.
        for name, part in parts:
            if part == NOT_BUILT:
                status.stale.append(name)
            elif part.reason:
                status.skipped[name] = part.reason
