"""Keep the latest delivery of each match of the results files."""

from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.sources.reader.records import latest_records


def run(inputs: Inputs) -> Outputs:
    return {"listed_results": latest_records(inputs.connection, inputs.raw_files())}
