"""What a played match says of each side, from whatever its source has."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.forecast.belief import PLAY_LEVEL

# An average side's figures. A league's own level is learnt, so these only put them on one scale.
USUAL = {"progress": 9.5, "root_xg": 3.5, "shots": 12.4, "shots_on_target": 4.3}
# The measure of play, best first: the weight of each figure, and the variance of the blend.
MEASURES = (
    ({"progress": 0.7, "root_xg": 0.3}, 0.055),
    ({"root_xg": 1.0}, 0.11),
    ({"shots": 0.73, "shots_on_target": 0.27}, 0.1),
    ({"shots": 1.0}, 0.11),
    ({"shots_on_target": 1.0}, 0.25),
)
# Play differs less between sides than goals do.
PLAY_RESPONSE = 0.71
# Where there is xG, it takes this much of the goals' place, which steadies them.
XG_WEIGHT, XG_DISPERSION = 0.4, 0.6
# What an extra player for a whole match adds to the logarithm of either count.
EXTRA_PLAYER = 0.4
COLUMNS = ["goals", "xg", "extra_players", *USUAL]


@dataclass(frozen=True)
class Evidence:
    """Arrays by [match, count]: both sides' goals, then their play. A missing count is NaN."""

    design: np.ndarray
    offset: np.ndarray
    counts: np.ndarray
    dispersion: np.ndarray

    def of(self, matches: slice) -> tuple[np.ndarray, ...]:
        """The arguments of `Belief.learn`."""
        is_known = ~np.isnan(self.counts[matches])
        return tuple(array[matches][is_known] for array in vars(self).values())


def weigh(
    figures: pd.DataFrame, goal_design: np.ndarray, edge: np.ndarray, lineups: np.ndarray
) -> Evidence:
    """`figures` has `COLUMNS` for each match's home side and then its away side."""
    known = {
        name: figures[name].to_numpy(float, na_value=np.nan).reshape(-1, 2) for name in COLUMNS
    }
    has_xg = ~np.isnan(known["xg"])
    goals = known["goals"] + XG_WEIGHT * np.where(has_xg, known["xg"] - known["goals"], 0)
    play, variance = np.full((2, *goals.shape), np.nan)
    for weights, noise in MEASURES:
        blend = np.sum([w * known[name] / USUAL[name] for name, w in weights.items()], axis=0)
        is_best = np.isnan(play[:, 0]) & (blend.sum(axis=1) > 0)
        play[is_best], variance[is_best] = blend[is_best], noise
    play_design = PLAY_RESPONSE * edge
    play_design[..., PLAY_LEVEL] = 1
    numbers = EXTRA_PLAYER * np.nan_to_num(known["extra_players"]).clip(-2, 2)
    return Evidence(
        design=np.hstack([goal_design, play_design]),
        offset=np.hstack([numbers + lineups, numbers + PLAY_RESPONSE * lineups]),
        counts=np.hstack([goals, play]),
        dispersion=np.hstack([np.where(has_xg, XG_DISPERSION, 1), variance]),
    )
