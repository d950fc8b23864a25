"""The data behind one league-season's pages: all that `report_play` does not hold."""

import json

import pandas as pd

from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.reports import content
from football_dag.reports.content.tables import OF_PLAY, STORED, Tables, tables_in

# All that a league of results alone can fill. The other queries would take longer to find nothing.
_OF_RESULTS = {
    "season": {"matches", "projection", "scores", "skipped", "standings", "teams"},
    "team": {"changes", "managers", "schedule", "strength"},
}


def run(inputs: Inputs) -> Outputs:
    tables = Tables(inputs, **STORED)
    rest = {kind: tables_in(kind) - done for kind, done in OF_PLAY.items()}
    pages = tables.pages(_OF_RESULTS if "report_play" in inputs.missing() else rest)
    directory = inputs.connection.execute(content.query("directory")).fetchall()
    pages |= {"version": content.VERSION, "directory": json.dumps(directory)}
    return {"report_pages": pd.DataFrame(pages.items(), columns=["page", "content"])}
