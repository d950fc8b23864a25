"""The data behind one league-season's pages: a file for the season, and three for each team."""

import json

import pandas as pd

from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.reports import content
from football_dag.reports.content.tables import Tables

# All that a league of results alone can fill. The other queries would take longer to find nothing.
_OF_RESULTS = {
    "season": ("matches", "projection", "scores", "skipped", "standings", "teams"),
    "team": ("changes", "managers", "schedule", "strength"),
}


def run(inputs: Inputs) -> Outputs:
    tables = Tables(inputs)
    tables.choose()
    directory = inputs.connection.execute(content.query("directory")).fetchall()
    if any(page == "player" for page, *_ in directory):
        files = {"season": tables.season(), "team": tables.teams()}
        files |= {"matches": tables.matches(), "chances": tables.chances()}
    else:
        files = {"season": tables.season(), "team": content.queries_in("team")}
        files = {kind: {n: files[kind][n] for n in names} for kind, names in _OF_RESULTS.items()}
    pages = {
        "version": content.VERSION,
        "directory": json.dumps(directory),
        "season": tables.packed(files.pop("season"))[None],
    }
    for kind, queries in files.items():
        own = tables.packed(queries)
        pages |= {file: own.get(team, "{}") for team, file in tables.file_names(kind).items()}
    return {"report_pages": pd.DataFrame(pages.items(), columns=["page", "content"])}
