"""A season walked through day by day: each match is forecast, and only then learnt from."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from football_dag.models.forecast import evidence
from football_dag.models.forecast.belief import GOAL_LEVEL, HOME, TEAMS, Belief, Terms
from football_dag.models.forecast.scorelines import outcomes
from football_dag.models.forecast.squads import Squad
from football_dag.models.forecast.teams import SIDES, teams_of

YEAR = pd.Timedelta(days=365)
Z_95 = 1.96
# What is left of today's likely eleven's worth, with each further match to come.
ELEVEN_KEPT = 0.7
# Forecasts are stored to this many decimals, so that the order of a sum cannot show.
DECIMALS = 8


@dataclass(frozen=True)
class Walk:
    """`fixtures` are in order of kick-off, the played ones first, and arrays follow them."""

    fixtures: pd.DataFrame
    teams: pd.Index
    sides: np.ndarray  # [match, side] index into `teams`
    goals: np.ndarray  # [match, side] in normal time; NaN if not played
    expected_goals: np.ndarray  # [match, side]
    lineups: (
        np.ndarray
    )  # [match, side] what the elevens add to the logarithm of that; NaN if unknown
    beliefs: list[Belief]  # before the season, and after each day of play
    day: np.ndarray  # [played match] index of the belief after it

    @property
    def played(self) -> int:
        return len(self.day)


def walk_forward(
    fixtures: pd.DataFrame, sides: pd.DataFrame, prior: Belief, squads: dict[str, Squad]
) -> Walk:
    """Forecast each played match from earlier days, and every other from all that was played.

    `sides` is shaped like `forecast_sides`, and `prior` is in the order of `teams_of(fixtures)`.
    """
    teams = teams_of(fixtures)
    has_result = fixtures.match_id.isin(sides.match_id)
    order = np.lexsort([fixtures.kickoff, ~has_result])
    fixtures, played = fixtures.iloc[order].reset_index(drop=True), int(has_result.sum())
    team_ids = fixtures[SIDES].to_numpy().ravel()
    numbers, is_neutral = (
        teams.get_indexer(team_ids).reshape(-1, 2),
        fixtures.is_neutral.to_numpy(bool),
    )
    rows = pd.DataFrame({"match_id": fixtures.match_id.repeat(2), "team_id": team_ids})
    figures = rows.merge(sides, how="left").reindex(columns=evidence.COLUMNS)

    terms = Terms(len(teams))
    design, lineups = terms.goals(numbers, is_neutral), _lineup_edges(rows, played, squads)
    edges = np.nan_to_num(lineups)
    seen = evidence.weigh(figures, design, terms.edge(numbers, is_neutral), edges)
    days, starts, day = np.unique(
        fixtures.kickoff[:played].to_numpy("datetime64[D]"), return_index=True, return_inverse=True
    )
    waits = np.diff(days, prepend=days[:1]) / YEAR.to_timedelta64()
    beliefs = [prior]
    for years, (start, stop) in zip(waits, pairwise([*starts, played]), strict=True):
        now = Belief(beliefs[-1].mean, beliefs[-1].covariance + years * terms.yearly_drift)
        beliefs.append(now.learn(*seen.of(slice(start, stop))))
    before = np.r_[day, np.full(len(fixtures) - played, len(days))]
    means = np.array([each.mean for each in beliefs])[before]
    expected = np.exp(np.einsum("mst,mt->ms", design, means) + edges)
    goals = figures.goals.to_numpy(float, na_value=np.nan).reshape(-1, 2)
    return Walk(fixtures, teams, numbers, goals, expected, lineups, beliefs, day + 1)


def forecast_table(walk: Walk) -> pd.DataFrame:
    earlier = pd.Series(np.arange(walk.sides.size) < 2 * walk.played)
    seen = earlier.groupby(walk.sides.ravel()).cumsum() - earlier
    return walk.fixtures.join(outcomes(walk.expected_goals).round(DECIMALS)).assign(
        has_lineups=~np.isnan(walk.lineups[:, 0]),
        matches_seen=seen.to_numpy().reshape(-1, 2).min(axis=1),
    )


def strength_table(walk: Walk) -> pd.DataFrame:
    """Each team before the season and after each of its matches, against the league's average."""
    count = len(walk.teams)
    team = np.r_[np.arange(count), walk.sides[: walk.played].ravel()]
    day = np.r_[np.zeros(count, int), walk.day.repeat(2)]
    league = np.array([each.mean[:TEAMS] for each in walk.beliefs])[day]
    terms = np.array([each.teams for each in walk.beliefs])
    average = terms.mean(axis=1)[day]
    own = np.exp((terms[day, team] - average) * [1, -1])
    level = np.exp(league[:, GOAL_LEVEL] + average.sum(axis=1) @ [1, -1])
    attack, defence = level * own.prod(axis=1).T

    centring = np.eye(count) - 1 / count

    def sd(weights: list[float]) -> np.ndarray:
        contrast = np.pad(np.kron(centring, weights), ((0, 0), (TEAMS, 0)))
        variances = [(contrast @ each.covariance * contrast).sum(axis=1) for each in walk.beliefs]
        return np.sqrt(np.array(variances)[day, team])

    reach = np.exp(Z_95 * sd([0.5] * 4))
    matches = walk.fixtures[["match_id", "kickoff"]]
    table = matches.reindex(np.r_[np.full(count, -1), np.arange(walk.played).repeat(2)])
    numbers = pd.DataFrame(
        {
            "attack": attack,
            "defence": defence,
            "net": attack - defence,
            "net_low": attack / reach - defence * reach,
            "net_high": attack * reach - defence / reach,
            "attack_conversion": own[:, 1, 0],
            "defence_conversion": own[:, 1, 1],
            "play_sd": sd([1, 0, 0, 0]),
            "league_goals": level,
            "home_edge": np.exp(2 * league[:, HOME]),
        }
    )
    table = table.reset_index(drop=True).join(numbers.round(DECIMALS))
    return table.assign(team_id=walk.teams[team], round=table.groupby(team).cumcount())


def _lineup_edges(rows: pd.DataFrame, played: int, squads: dict[str, Squad]) -> np.ndarray:
    """A better eleven scores more and concedes less, by halves."""
    worth, match_ids = np.full(len(rows), np.nan), rows.match_id.to_numpy()
    for team_id, own in rows.groupby("team_id").indices.items():
        if (squad := squads.get(str(team_id))) is None:
            continue
        for row, seen in zip(own, squad.match_ids.get_indexer(match_ids[own]), strict=True):
            if seen >= 0:
                worth[row] = squad.worth(seen, squad.started[seen])
        if len(coming := own[own >= 2 * played]):
            seen = len(squad.match_ids)
            today = squad.worth(seen, squad.likely_eleven(seen))
            worth[coming] = today * ELEVEN_KEPT ** np.arange(len(coming))
    return np.outer(worth[::2] - worth[1::2], [0.5, -0.5])
