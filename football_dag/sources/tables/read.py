"""Keep the latest delivery of each part of each match of plain tables."""

from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.sources.reader.records import latest_records


def run(inputs: Inputs) -> Outputs:
    return {"plain_matches": latest_records(inputs.connection, inputs.raw_files())}
