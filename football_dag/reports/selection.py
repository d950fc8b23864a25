"""Which of a team's matches a brief or a chart rests on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import pandas as pd

from football_dag.decisions.names import Team
from football_dag.errors import UserError
from football_dag.lake import catalog
from football_dag.lake.partitions import LeagueSeason
from football_dag.models.identity import spelling
from football_dag.pipeline.inputs import Inputs
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan
from football_dag.reports.content.tables import Tables

# As a manager's name: whoever had the team's latest match.
CURRENT = "current"
# A source omits a manager for the odd match. A longer run with no name is his successor's.
_LONGEST_GAP = 2
_AT_VENUE = {"home": "at home", "away": "away", "neutral": "on neutral ground"}
_PLAYED = """
    select match_id, kickoff, venue, manager_id, manager_name
    from sides left join managers using (manager_id)
    where team_id = ? and is_played order by number
"""


@contextmanager
def tables_of(plan: Plan, league_season: LeagueSeason, **given: str) -> Iterator[Tables]:
    """What the report's pages are made from, outside a build."""
    with catalog.connect(plan.lake.root) as connection:
        yield Tables(Inputs(plan.order(Task("report_pages", league_season)), connection), **given)


@dataclass(frozen=True)
class Selection:
    """The filters combine, and `last` counts among the matches that the others leave."""

    last: int | None = None
    venue: str | None = None
    since: date | None = None
    manager: str | None = None

    def __post_init__(self) -> None:
        if self.last is not None and self.last < 1:
            raise UserError("Choose at least the last 1 match.")
        if self.venue not in (None, *_AT_VENUE):
            raise UserError(f"A venue is home, away or neutral, not {self.venue!r}.")

    def narrow(self, tables: Tables, team: Team) -> str:
        """Rest the team's tables on the chosen matches, and say in words which they are."""
        who = f"{team.team_name} ({team.season}, from {team.source})"
        match_ids, scope = self.apply(tables.sql(_PLAYED, [team.team_id]), who)
        tables.choose(team.team_id, match_ids)
        return scope

    def apply(self, played: pd.DataFrame, team: str) -> tuple[list[str], str]:
        """The chosen matches' ids, and the choice in words. `played` is in order."""
        chosen, conditions = played, []
        if self.venue:
            chosen = chosen[chosen["venue"] == self.venue]
            conditions.append(_AT_VENUE[self.venue])
        if self.manager is not None:
            is_his, name = _spell(played, self.manager, team)
            chosen = chosen[is_his[chosen.index]]
            conditions.append(f"under {name}")
        if self.since:
            chosen = chosen[chosen["kickoff"].dt.date.fillna(date.min) >= self.since]
            conditions.append(f"since {self.since.day} {self.since:%B %Y}")
        if chosen.empty:
            raise UserError(f"{' '.join([f'{team} have played no match', *conditions])}.")
        is_cut = self.last is not None and self.last < len(chosen)
        chosen = chosen.tail(self.last) if self.last else chosen
        count = f"{len(chosen)} match{'es' * (len(chosen) > 1)}"
        scope = " ".join([f"Their {'last ' * is_cut}{count}", *conditions])
        rest = f", of {len(played)} played" if len(chosen) < len(played) else ""
        return chosen["match_id"].tolist(), scope + rest


def _spell(played: pd.DataFrame, typed: str, team: str) -> tuple[pd.Series, str]:
    """Which matches were the manager's, and what to call him."""
    manager, ids = _manager(played, typed, team), played["manager_id"]
    is_unnamed_since = ids.bfill().isna()
    if is_unnamed_since.sum() <= _LONGEST_GAP:
        ids = ids.mask(is_unnamed_since, ids.ffill())
    elif typed == CURRENT:
        return is_unnamed_since, f"the unnamed successor to {manager['manager_name']}"
    return ids == manager["manager_id"], manager["manager_name"]


def _manager(played: pd.DataFrame, typed: str, team: str) -> pd.Series:
    managers = played.dropna(subset="manager_id").drop_duplicates("manager_id", keep="last")
    if managers.empty:
        raise UserError(f"The source names no manager of {team}. Choose by date, with --since.")
    if typed == CURRENT:
        return managers.iloc[-1]
    wanted = spelling.words(typed)
    # Sources shorten first names to a letter, so either name may be the fuller one.
    fits = [
        bool(wanted) and (spelling.begins(wanted, name) or spelling.begins(name, wanted))
        for name in map(spelling.words, managers["manager_name"])
    ]
    if sum(fits) != 1:
        problem = "More than one manager" if any(fits) else "No manager"
        known = ", ".join(managers["manager_name"])
        raise UserError(f'{problem} of {team} is called "{typed}". That season had: {known}.')
    return managers[fits].iloc[0]
