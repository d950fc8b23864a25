"""Which matches make a league table, the table itself, and the matches that are left."""

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.forecast.teams import SIDES, teams_of

MIN_TEAMS = 4
# Postponements and curtailed seasons leave teams this far apart in matches played.
MOST_MATCHES_BEHIND, MOST_SHARE_BEHIND = 2, 0.3
_REGULAR = r"regular|league (?:phase|stage)"
_LATER = r"play.?(?:off|out|in)|final|knock.?out|round.of|promotion|relegation|championship"
_NEVER_PLAYED = ["cancelled", "withdrawn"]


def regular_season(fixtures: pd.DataFrame) -> pd.DataFrame:
    """The stage that is called regular or, where none is, all but play-offs and the like."""
    stage = fixtures.reindex(columns=["stage"]).stage.astype("string").str.lower()
    is_regular = stage.str.contains(_REGULAR)
    if not is_regular.any():
        is_regular = ~stage.str.contains(_LATER)
    return fixtures[is_regular.fillna(True).astype(bool)]


def standings(fixtures: pd.DataFrame) -> pd.DataFrame:
    """The table of the regular season, best first. Only a whole league has one."""
    listed = regular_season(fixtures).dropna(subset=SIDES)
    played = listed[listed.is_played].dropna(subset=["home_goals", "away_goals"])
    _require_whole_league(listed, played)
    scored = played[["home_goals", "away_goals"]].to_numpy(int)
    goals_for, goals_against = scored.ravel(), scored[:, ::-1].ravel()
    sides = pd.DataFrame(
        {
            "matches": 1,
            "wins": goals_for > goals_against,
            "draws": goals_for == goals_against,
            "losses": goals_for < goals_against,
            "goals_for": goals_for,
            "goals_against": goals_against,
        },
        index=played[SIDES].to_numpy().ravel(),
    )
    table = sides.groupby(level=0).sum().reindex(teams_of(listed), fill_value=0)
    table["points"] = 3 * table.wins + table.draws
    table["goal_difference"] = table.goals_for - table.goals_against
    order = ["points", "goal_difference", "goals_for"]
    table = table.sort_values(order, ascending=False, kind="stable").reset_index(names="team_id")
    return table.assign(rank=table.index + 1)


def matches_left(fixtures: pd.DataFrame, *, listed_only: bool = False) -> pd.DataFrame:
    """The regular season's unplayed fixtures, with rows made up for those that are not listed.

    Many sources list only the next few days. So teams that meet at most twice are taken to meet
    once at each ground.
    """
    listed = regular_season(fixtures).dropna(subset=SIDES)
    is_off = listed.reindex(columns=["status"]).status.isin(_NEVER_PLAYED)
    coming = listed[~listed.is_played & ~is_off]
    if listed_only or listed.is_neutral.all():
        return coming
    played, everything = _meetings(listed, listed[listed.is_played]), _meetings(listed, listed)
    met, due = ((each + each.T).to_numpy() for each in (played, everything))
    # An abandoned match and its replay are listed as three meetings, so a few of those say nothing.
    if met.max() > 2 or (due > 2).sum() > len(due):
        if coming.empty or np.ptp(due.sum(axis=0)):
            raise NotEnoughData(
                "its teams meet more than twice, and no whole list of the matches to come is given"
            )
        return coming
    home, away = np.nonzero((played.to_numpy() == 0) & (met < 2) & ~np.eye(len(met), dtype=bool))
    left = pd.DataFrame(dict(zip(SIDES, (played.index[home], played.index[away]), strict=True)))
    off = listed[is_off].merge(coming[SIDES], how="left_anti")
    left = left.merge(off[SIDES], how="left_anti")
    left = left.merge(coming.sort_values("kickoff").drop_duplicates(SIDES, keep="last"), how="left")
    return left.assign(is_neutral=left.is_neutral.astype("boolean").fillna(False))


def _meetings(listed: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """How many of the `matches` each team of the `listed` (row) has at home to each other."""
    teams = pd.Index(listed[SIDES].to_numpy().ravel()).unique()
    counts = np.zeros((len(teams), len(teams)), int)
    np.add.at(counts, tuple(teams.get_indexer(matches[side]) for side in SIDES), 1)
    return pd.DataFrame(counts, teams, teams)


def _require_whole_league(listed: pd.DataFrame, played: pd.DataFrame) -> None:
    if listed.empty:
        raise NotEnoughData("this is a cup: it has no regular season")
    met, due = (
        (each + each.T).to_numpy() for each in (_meetings(listed, m) for m in (played, listed))
    )
    counts = [met.sum(axis=0), due.sum(axis=0)][len(played) == 0 :]
    is_level = [np.ptp(n) <= max(MOST_MATCHES_BEHIND, MOST_SHARE_BEHIND * n.max()) for n in counts]
    if not any(is_level) or counts[-1].max() == len(listed):
        fewest, most = counts[0].min(), counts[0].max()
        raise NotEnoughData(
            f"this is a cup or part of a league: its teams have from {fewest} to {most} matches"
        )
    reached = np.linalg.matrix_power((due + np.eye(len(due))) > 0, len(due))
    if len(due) < MIN_TEAMS or not reached.all():
        raise NotEnoughData("too few of its teams have met to make one league table")
