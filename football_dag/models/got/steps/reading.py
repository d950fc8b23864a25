"""What the threat steps share."""

import pandas as pd

from football_dag.models.got.touches import ACTION_COLUMNS
from football_dag.pipeline.inputs import Inputs


def read_actions(inputs: Inputs) -> pd.DataFrame:
    # Through Arrow, the text columns never become Python objects.
    actions = inputs.connection.table("actions").select(*ACTION_COLUMNS)
    return actions.to_arrow_table().to_pandas()
