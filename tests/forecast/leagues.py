"""Simulated results of leagues whose strengths are known."""

import numpy as np
import pandas as pd

from football_dag.models.forecast.priors import flat_belief
from football_dag.models.forecast.season import walk_forward
from football_dag.models.forecast.teams import teams_of


def round_robin(teams):
    """Fixtures a week apart, in which all meet at each ground."""
    ring, rows = [f"t{number:02}" for number in range(teams)], []
    for week in range(2 * (teams - 1)):
        for pair in zip(ring[: teams // 2], ring[::-1], strict=False):
            rows.append((week, *pair[:: 1 if week % 2 else -1]))
        ring.insert(1, ring.pop())
    fixtures = pd.DataFrame(rows, columns=["round", "home_team_id", "away_team_id"])
    return fixtures.assign(
        match_id=fixtures.index.astype(str),
        kickoff=pd.Timestamp("2020-08-01 15:00") + pd.to_timedelta(7 * fixtures["round"], "D"),
        home_team_name=fixtures.home_team_id,
        away_team_name=fixtures.away_team_id,
        is_neutral=False,
        is_played=True,
    )


def play(fixtures, seed=0, home=0.13):
    """The fixtures with scores, their `forecast_sides`, and each team's attack and defence."""
    random, teams = np.random.default_rng(seed), teams_of(fixtures)
    truth = random.multivariate_normal([0, 0], [[0.065, 0.045], [0.045, 0.065]], len(teams))
    ids = fixtures[["home_team_id", "away_team_id"]].to_numpy().ravel()
    sides = teams.get_indexer(ids).reshape(-1, 2)
    edge = truth[sides, 0] - truth[sides[:, ::-1], 1] + np.array([home, -home])
    goals, shots = random.poisson(1.3 * np.exp(edge)), random.poisson(12 * np.exp(0.7 * edge))
    figures = {"team_id": ids, "goals": goals.ravel(), "shots": shots.ravel()}
    return (
        fixtures.assign(home_goals=goals[:, 0], away_goals=goals[:, 1]),
        pd.DataFrame({"match_id": fixtures.match_id.repeat(2).to_numpy(), **figures}),
        pd.DataFrame(truth, teams, ["attack", "defence"]),
    )


def until(fixtures, sides, day):
    is_played = fixtures.kickoff < day
    return fixtures.assign(is_played=is_played), sides[
        sides.match_id.isin(fixtures.match_id[is_played])
    ]


def walk(fixtures, sides, prior=None, squads=None):
    prior = prior or flat_belief(len(teams_of(fixtures)))
    return walk_forward(fixtures, sides, prior, squads or {})
