"""Keep the latest delivery of each match of the results files."""

import glob
from pathlib import Path

from football_dag.lake.catalog import literal
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    paths = ", ".join(literal(glob.escape(file.path)) for file in inputs.raw_files())
    inputs.connection.execute(f"set variable paths = [{paths}]")
    query = Path(__file__).with_name("latest.sql").read_text("utf-8")
    return {"listed_results": inputs.connection.sql(query)}
