"""How good the ratings are: the line-up test, forecasts, and agreement from year to year."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from football_dag.models.leviathan.contrasts import home_less_away, match_totals, within_clubs
from football_dag.models.leviathan.model import Leviathan
from football_dag.models.scoring import Score, paired_score, resampled_sums

FORECAST_PROTOCOL = "fitted to the season's midpoint, scored on the rest"
MIN_PLAYERS = 30
FRINGE_MINUTES = 300
LINEUP_BASELINES = {"plain_net": "plain Leviathan", "minutes": "minutes alone"}
LINEUP_RATINGS = ["net", *LINEUP_BASELINES]
MIN_LINEUP_FREEDOM = 30


def split_at_midpoint(segments: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each league's matches up to its median kick-off, and those after it."""
    matches = segments.drop_duplicates(["league", "match_id"])
    midpoints = matches.groupby("league")["kickoff"].median()
    is_later = segments["kickoff"] > segments["league"].map(midpoints)
    return segments[~is_later], segments[is_later]


def lineup_trials(
    ratings: pd.DataFrame, later: pd.DataFrame, appearances: pd.DataFrame
) -> pd.DataFrame:
    """For each later match, the `lead` in xG and the gap in the starters' summed LINEUP_RATINGS.

    `ratings` are frozen, by player_id; anyone unrated gets the mean of the fringe. Each figure is
    what a term for each club and one for home leave of it, at a cost that `freedom` adds up to.
    """
    matches = match_totals(later)
    ratings = ratings[LINEUP_RATINGS]
    fringe = ratings[ratings["minutes"] < max(FRINGE_MINUTES, ratings["minutes"].min() + 1)]
    starters = appearances[appearances["is_starter"]].set_index(["league", "match_id", "team_id"])
    # Counted from the fringe, so that a starter whom the source does not name is one of them.
    above = (ratings - fringe.mean()).reindex(starters["player_id"]).set_index(starters.index)
    left, freedom = within_clubs(matches, np.c_[matches["lead"], home_less_away(matches, above)])
    figures = pd.DataFrame(left, columns=["lead", *LINEUP_RATINGS])
    return matches[["league", "match_id"]].join(figures).assign(freedom=freedom / len(matches))


def score_lineups(trials: pd.DataFrame, protocol: str) -> list[Score]:
    """The slope of the lead on the gap in net, which should be 1, and its t against baselines'."""
    gaps, lead = trials[LINEUP_RATINGS].to_numpy(), trials[["lead"]].to_numpy()
    if trials["freedom"].sum() < MIN_LINEUP_FREEDOM or gaps.std(axis=0).min() < 1e-9:
        return []
    sums = resampled_sums(np.c_[gaps * lead, gaps**2, lead**2, trials["freedom"]])
    products, squares, total, freedom = np.split(sums, [3, 6, 7], axis=1)
    slopes = products / squares
    t = slopes * np.sqrt(squares * (freedom - 1) / (total - slopes * products))

    def score(metric: str, ours: np.ndarray, baseline: str, theirs: np.ndarray) -> Score:
        low, high = np.quantile((ours - theirs)[1:], [0.025, 0.975])
        figures = ours[0], baseline, theirs[0], len(trials), low, high
        return Score("leviathan", protocol, metric, *figures, is_higher_better=True)

    return [
        score("line-up slope", slopes[:, 0], "nominal", np.ones(len(t))),
        *(
            score("line-up t", t[:, 0], name, t[:, column])
            for column, name in enumerate(LINEUP_BASELINES.values(), 1)
        ),
    ]


def score_forecasts(
    model: Leviathan, baselines: Mapping[str, Leviathan], later: pd.DataFrame
) -> list[Score]:
    """The error in each side's xG for the match, given who played."""

    def squared_errors(fitted: Leviathan) -> np.ndarray:
        errors = fitted.predict(later) - later[["home_xg", "away_xg"]]
        return errors.groupby([later["league"], later["match_id"]]).sum().to_numpy().ravel() ** 2

    ours = squared_errors(model)
    return [
        paired_score(
            *("leviathan", FORECAST_PROTOCOL, "RMSE of team xG per match", name),
            losses=ours,
            baseline_losses=squared_errors(baseline),
            groups=np.arange(len(ours)) // 2,
            root=True,
        )
        for name, baseline in baselines.items()
    ]


def score_stability(now: pd.DataFrame, before: pd.DataFrame) -> list[Score]:
    """Correlations between two seasons of the chained_net, separate_net and raw_net by player_id.

    Chained ratings agree partly because one is the other's prior; separate fits share nothing.
    """
    now, before = now.set_index("player_id").align(before.set_index("player_id"), "inner", axis=0)
    if len(now) < MIN_PLAYERS:
        return []

    def agreement(column: str) -> pd.Series:
        first, second = (each[column] - each[column].mean() for each in (now, before))
        return first * second / (first.std(ddof=0) * second.std(ddof=0))

    protocols = {"chained_net": "seasons chained", "separate_net": "seasons fitted separately"}
    return [
        paired_score(
            *("leviathan", protocol, "year-to-year correlation of net", "raw on-pitch xG"),
            losses=agreement(column),
            baseline_losses=agreement("raw_net"),
            groups=now.index,
            is_higher_better=True,
        )
        for column, protocol in protocols.items()
    ]
