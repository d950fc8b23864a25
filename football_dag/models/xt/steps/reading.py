"""A season's actions, read the way that the array models work on them."""

import numpy as np
import pandas as pd

from football_dag.models.xt.play import ACTION_COLUMNS, RUN_COLUMNS
from football_dag.pipeline.inputs import Inputs


def read_actions(inputs: Inputs, *more_columns: str) -> pd.DataFrame:
    """In the order of play, with text as categories.

    Folds follow the matches' codes, so those are numbered by their play and not by their ids.
    """
    frame = inputs.coded("actions", [*ACTION_COLUMNS, *RUN_COLUMNS, *more_columns])
    matches = frame["match_id"].array
    sums = np.bincount(matches.codes, frame["start_x"].fillna(0))
    frame["match_id"] = matches.reorder_categories(matches.categories[sums.argsort()])
    return frame
