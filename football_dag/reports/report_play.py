"""The part of a league-season's pages that is kept when another league has a matchday."""

import pandas as pd

from football_dag.lake import schema
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.reports.content.tables import OF_PLAY, Tables


def run(inputs: Inputs) -> Outputs:
    # The shared `sides` have columns of xG, which this part leaves unread.
    tables = Tables(inputs, expected_results=schema.tables()["expected_results"].empty())
    return {
        "report_play": pd.DataFrame(tables.pages(OF_PLAY).items(), columns=["page", "content"]),
        "report_threat": tables.sql("select * from threat"),
    }
