"""Where to draw an eleven before it has played."""

import numpy as np
import pandas as pd

from football_dag.models.passing.roles import LIKENESS, MEMORY

# A few touches from the bench say little about where a player starts.
SUBSTITUTE = 0.01


def likely_places(past: pd.DataFrame, eleven: pd.DataFrame) -> pd.DataFrame:
    """Add `x` and `y` to each `player_id`, from his team's `pass_appearances` with `kickoff`.

    Two players' habits can be the same place. So the eleven share out the places of the most
    similar recent match, each as near as he can get to his own habit.
    """
    from scipy.optimize import linear_sum_assignment

    is_chosen = past.player_id.isin(eleven.player_id)
    in_common = (past.is_starter & is_chosen).groupby(past.match_id).transform("sum")
    age = past.kickoff.rank(method="dense", ascending=False)
    past = past.assign(relevance=MEMORY**age * LIKENESS**in_common)
    places = eleven.set_index("player_id")
    located = past.dropna(subset=["x", "y"])
    weight = located.relevance * np.where(located.is_starter, 1, SUBSTITUTE)
    totals = located[["x", "y"]].mul(weight, axis=0).groupby(located.player_id).sum()
    places = places.join(totals.div(weight.groupby(located.player_id).sum(), axis=0))
    starts = located[located.is_starter]
    if len(starts):
        model = starts.match_id[starts.relevance.idxmax()]
        spots = starts[starts.match_id == model][["x", "y"]].to_numpy()
        # A newcomer takes the place that is left.
        misfit = np.nansum((places[["x", "y"]].to_numpy(float)[:, None] - spots) ** 2, axis=2)
        players, taken = linear_sum_assignment(misfit)
        places.loc[places.index[players], ["x", "y"]] = spots[taken]
    return places.reset_index()
