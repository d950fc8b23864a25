"""The data behind one league-season's pages: a file for the season, and two for each team."""

import json

import pandas as pd

from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.reports import content
from football_dag.reports.content.tables import Tables


def run(inputs: Inputs) -> Outputs:
    tables = Tables(inputs)
    tables.choose()
    pages = {
        "season": tables.packed(tables.season())[None],
        "directory": json.dumps(inputs.connection.execute(content.query("directory")).fetchall()),
        "version": content.VERSION,
    }
    for kind, queries in (("team", tables.teams()), ("matches", tables.matches())):
        own = tables.packed(queries)
        pages |= {file: own.get(team, "{}") for team, file in tables.file_names(kind).items()}
    return {"report_pages": pd.DataFrame(pages.items(), columns=["page", "content"])}
