"""From a player's odd matches, is his own even-match self the nearest of the pool's players?"""

import numpy as np

from football_dag.models.scoring import Score, paired_score
from football_dag.models.style.space import fit_space, nearest

METRICS = {"own self is the nearest": 1, "own self is in the nearest ten": 10}


def score_styles(odd: np.ndarray, even: np.ndarray, least_minutes: float, seed: int) -> list[Score]:
    """Each player is sought in a space that was fitted to the other half of the players."""
    players = np.arange(len(odd))
    # By their rates, so that ids do not decide the halves.
    half = np.argsort(np.argsort(odd.sum(axis=1))) % 2
    found = np.zeros((len(odd), min(10, len(odd))), int)
    for own in (half == 0, half == 1):
        space = fit_space(odd[~own], even[~own])
        found[own] = nearest(space.place(odd[own]), space.place(even), 10)[0]
    spread = np.sqrt(odd).std(axis=0) + 1e-12
    plain = nearest(np.sqrt(odd) / spread, np.sqrt(even) / spread, 10)[0]
    return [
        paired_score(
            "similar",
            f"odd matches against even, {least_minutes:.0f} minutes in each",
            metric,
            "the same features, standardised",
            losses=(found[:, :count] == players[:, None]).any(axis=1),
            baseline_losses=(plain[:, :count] == players[:, None]).any(axis=1),
            groups=np.argsort(np.argsort(odd.sum(axis=1))),
            is_higher_better=True,
            seed=seed,
        )
        for metric, count in METRICS.items()
    ]
