"""The final table, from playing out the rest of the season many times."""

import numpy as np
import pandas as pd

from football_dag.models.forecast.belief import Belief, Terms
from football_dag.models.forecast.scorelines import draw_scores
from football_dag.models.forecast.teams import SIDES

INTERVAL = 0.05, 0.95
BATCH = 1000
YEARS_PER_MATCH = 7.3 / 365


def project(
    table: pd.DataFrame,
    left: pd.DataFrame,
    belief: Belief,
    teams: pd.Index,
    simulations: int,
    seed: int,
) -> pd.DataFrame:
    """From `standings` and `matches_left`. `teams` are those of the `belief`, in its order.

    Each playing draws every team's strength afresh: the doubt about a team is shared by all its
    matches, which makes totals far less sure than independent matches would.
    """
    terms, random = Terms(len(teams)), np.random.default_rng(seed)
    sides = teams.get_indexer(left[SIDES].to_numpy().ravel()).reshape(-1, 2)
    order = np.lexsort(sides.T)
    design = terms.goals(sides[order], left.is_neutral.to_numpy(bool)[order]).swapaxes(0, 1)
    plays = (table.team_id.to_numpy() == left[SIDES].to_numpy()[order].T[..., None]).astype(float)
    remaining = plays.sum(axis=(0, 1))
    # A random walk's mean over a stretch of time has a third of the variance of its end.
    drift = terms.yearly_drift * YEARS_PER_MATCH * remaining.mean() / 3
    spread = design @ np.linalg.cholesky(belief.covariance + drift)
    centre = design @ belief.mean - (spread**2).sum(axis=2) / 2
    now = table[["points", "goal_difference", "goals_for"]].to_numpy(float).T

    def play_out(times: int) -> np.ndarray:
        draws = random.standard_normal((times, len(belief.mean)))
        goals = draw_scores(np.exp(centre[:, None] + draws @ spread.mT), random)
        lead = goals - goals[::-1]
        gained = [
            (each @ plays).sum(axis=0) for each in (3 * (lead > 0) + (lead == 0), lead, goals)
        ]
        return now[:, None] + gained

    batches = np.diff(np.r_[0:simulations:BATCH, simulations]) if len(left) else [1]
    points, difference, scored = np.hstack([play_out(times) for times in batches])
    luck = random.random(points.shape) * bool(len(left))
    place = np.lexsort([luck, -scored, -difference, -points]).argsort(axis=1)
    chances = np.array([np.bincount(own, minlength=len(table)) for own in place.T]) / len(place)
    low, high = np.quantile(points, INTERVAL, axis=0, method="inverted_cdf")
    unlisted = left[SIDES][left.match_id.isna()].stack().value_counts()
    return table[["team_id", "points"]].assign(
        matches_played=table.matches,
        matches_left=remaining,
        matches_unlisted=table.team_id.map(unlisted).fillna(0),
        projected_points=points.mean(axis=0),
        points_low=low,
        points_high=high,
        mean_place=place.mean(axis=0) + 1,
        title_chance=chances[:, 0],
        top_four_chance=(place < 4).mean(axis=0),
        bottom_three_chance=(place >= len(table) - 3).mean(axis=0),
        place_chances=chances.tolist(),
    )
