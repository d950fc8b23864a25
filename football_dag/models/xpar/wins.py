"""The win model: how a side's edge in expected goals turns into wins, draws and defeats.

    P(home win) = logistic(slope * edge + home - margin)
    P(away win) = logistic(-slope * edge - home - margin)

and a draw is what is left. The edge is the home side's xG less the away side's, with the shooters
and keepers allowed for.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from football_dag.models.scoring import Score, paired_score

FOLDS = 5
# A weak pull towards usual values, which keeps a few one-sided matches from an endless slope.
USUAL, PULL = np.array([1.0, 0.0, 0.6]), 1.0


@dataclass(frozen=True)
class WinModel:
    slope: float
    home: float
    margin: float

    def odds(self, edges: np.ndarray) -> np.ndarray:
        """The chances of an away win, a draw and a home win (columns)."""
        lean = self.slope * edges + self.home
        home_win, away_win = expit(lean - self.margin), expit(-lean - self.margin)
        return np.column_stack([away_win, 1 - home_win - away_win, home_win])

    def log_losses(self, edges: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
        return -np.log(self.odds(edges)[np.arange(len(edges)), outcomes + 1].clip(min=1e-12))

    def wins_per_goal(self, edges: np.ndarray) -> float:
        """The wins that a goal more of edge brings, on average over both sides of these matches.

        As many draws become wins as defeats become draws, so a win here is worth three points.
        """
        wins = self.odds(edges)[:, [0, 2]]
        return float(self.slope * (wins * (1 - wins)).mean())


def fit_wins(edges: np.ndarray, outcomes: np.ndarray, *, draws: bool = True) -> WinModel:
    """An outcome is 1 for a home win, 0 for a draw and -1 for an away win.

    Without `draws` this is the paper's model, which leaves drawn matches out.
    """
    kept = (outcomes != 0) | draws

    def loss(values: np.ndarray) -> float:
        pull = PULL * ((values - USUAL) ** 2).sum()
        return WinModel(*values).log_losses(edges[kept], outcomes[kept]).sum() + pull

    bounds = [(0, None), (None, None), (0.01, None) if draws else (0, 0)]
    return WinModel(*minimize(loss, USUAL, bounds=bounds, method="L-BFGS-B").x)


def score_wins(edges: np.ndarray, outcomes: np.ndarray) -> Score:
    """Held-out log loss, against the rates of home wins, draws and away wins."""
    folds = np.lexsort([outcomes, edges]).argsort() % FOLDS

    def held_out(given: np.ndarray) -> pd.Series:
        losses = np.empty(len(given))
        for fold in range(FOLDS):
            unseen = folds == fold
            model = fit_wins(given[~unseen], outcomes[~unseen])
            losses[unseen] = model.log_losses(given[unseen], outcomes[unseen])
        return pd.Series(losses)

    return paired_score(
        *("win model", "five folds by match", "log loss", "venue alone"),
        losses=held_out(edges),
        baseline_losses=held_out(np.zeros_like(edges)),
        groups=np.arange(len(edges)),
    )
