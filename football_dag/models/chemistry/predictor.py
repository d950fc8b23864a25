"""XGBoost on pair features, starting from the gravity model's own estimate."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.boosting import xgboost
from football_dag.models.chemistry.features import FLOW, GRAVITY, Profiles, pair_features

TREES = 50
PARAMETERS = {
    "max_depth": 4,
    "eta": 0.12,
    "min_child_weight": 40,
    "colsample_bynode": 0.5,
    "max_bin": 48,
    "nthread": 1,
}


@dataclass(frozen=True)
class Pairs:
    """Pairs of players: a frame about them, and their features row for row."""

    frame: pd.DataFrame
    features: np.ndarray


def describe_pairs(profiles: Profiles, frame: pd.DataFrame) -> Pairs:
    """`frame` names each pair by two rows of the profiles, `a` and `b`."""
    a, b = frame["a"].to_numpy(), frame["b"].to_numpy()
    features, minutes = pair_features(profiles, a, b), profiles.who["minutes"].to_numpy()
    known = {
        "expected_links": features[:, FLOW],
        "profile_minutes": np.minimum(minutes[a], minutes[b]),
    }
    return Pairs(frame.reset_index(drop=True).assign(**known), features)


@dataclass(frozen=True)
class Predictor:
    booster: xgboost.Booster

    @classmethod
    def fit(cls, features: np.ndarray, jxt_p90: np.ndarray, minutes: np.ndarray) -> "Predictor":
        """Each pair is weighted by its shared `minutes`."""
        # The bins depend on the order of the rows, and that must not follow ids.
        order = np.lexsort([minutes, features[:, FLOW]])
        features, jxt_p90, minutes = features[order], jxt_p90[order], minutes[order]
        examples = xgboost.QuantileDMatrix(
            features,
            jxt_p90 - features[:, GRAVITY],
            weight=minutes / minutes.mean(),
            max_bin=PARAMETERS["max_bin"],
            nthread=1,
        )
        return cls(xgboost.train(PARAMETERS, examples, TREES))

    def predict(self, features: np.ndarray) -> np.ndarray:
        """JxT per 90 shared minutes."""
        if not len(features):
            return np.zeros(0)
        return (features[:, GRAVITY] + self.booster.inplace_predict(features)).astype(float)

    def to_bytes(self) -> bytes:
        """XGBoost's own binary JSON, which holds numbers and no code."""
        return bytes(self.booster.save_raw("ubj"))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Predictor":
        return cls(xgboost.Booster({"nthread": 1}, model_file=bytearray(stored)))
