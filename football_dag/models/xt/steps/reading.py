"""A season's actions, read the way that the array models work on them."""

import pandas as pd

from football_dag.models.xt.play import ACTION_COLUMNS
from football_dag.pipeline.inputs import Inputs


def read_actions(inputs: Inputs, *more_columns: str) -> pd.DataFrame:
    """In the order of play, with text as categories."""
    columns = [*ACTION_COLUMNS, "period_id", "team_id", *more_columns]
    actions = inputs.connection.table("actions").select(*columns)
    return actions.to_arrow_table().to_pandas(strings_to_categorical=True, use_threads=False)
