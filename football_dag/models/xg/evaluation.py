"""How good held-out xG is: scores against simpler models, and calibration curves."""

import numpy as np
import pandas as pd

from football_dag.models.scoring import Score, paired_score

PROTOCOL = "folds by match, without penalties"
BASELINES = {"geometry_xg": "distance and angle", "provider_xg": "the provider's xG"}
BIN_EDGES = (0, 0.02, 0.04, 0.06, 0.09, 0.13, 0.2, 0.3, 0.45, 0.65, 1)
# A provider's rounded xG can be 0 for a goal, which would cost an infinite loss.
LEAST_CHANCE = 1e-4


def score_xg(shots: pd.DataFrame) -> list[Score]:
    """Shots need match_id, situation, is_goal, own_xg and the baselines' columns, and also
    skilled_xg with the xg that it was built on.
    """
    shots = shots[shots["situation"] != "penalty"]
    contests = [("xg", "own_xg", name, column) for column, name in BASELINES.items()]
    contests.append(("finishing and shot-stopping", "skilled_xg", "xG alone", "xg"))
    scores = []
    for model, column, baseline, baseline_column in contests:
        rows = shots.dropna(subset=baseline_column)
        if rows.empty:
            continue
        missed, baseline_missed = (
            (rows[name].clip(LEAST_CHANCE, 1 - LEAST_CHANCE) - rows["is_goal"]).abs()
            for name in (column, baseline_column)
        )
        losses = {
            "log loss": (-np.log1p(-missed), -np.log1p(-baseline_missed)),
            "Brier score": (missed**2, baseline_missed**2),
        }
        scores += [
            paired_score(
                *(model, PROTOCOL, metric, baseline),
                losses=ours,
                baseline_losses=theirs,
                groups=rows["match_id"],
            )
            for metric, (ours, theirs) in losses.items()
        ]
    return scores


def calibration(shots: pd.DataFrame) -> pd.DataFrame:
    """Shots binned by our xG and by the provider's, with Wilson's interval on each goal rate."""
    shots = shots[shots["situation"] != "penalty"]
    chances = shots.melt("is_goal", ["xg", "provider_xg"], "model", "chance").dropna()
    chances["bin"] = np.digitize(chances["chance"], BIN_EDGES[1:-1])
    bins = chances.groupby(["model", "bin"], as_index=False).agg(
        shots=("chance", "size"), mean_xg=("chance", "mean"), goal_rate=("is_goal", "mean")
    )
    rate, pad = bins["goal_rate"], 1.96**2 / bins["shots"]
    centre, reach = rate + pad / 2, np.sqrt(pad * rate * (1 - rate) + pad**2 / 4)
    return bins.assign(
        goal_rate_low=(centre - reach) / (1 + pad), goal_rate_high=(centre + reach) / (1 + pad)
    )
