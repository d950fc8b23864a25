"""Keep the latest delivery of each match of plain tables."""

from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    # A bare fixture never replaces the full account of a match, whichever came later.
    files = [*inputs.raw_files("fixture"), *inputs.raw_files("match")]
    latest = {file.name: file.path for file in files}
    matches = inputs.connection.read_parquet(list(latest.values()), hive_partitioning=False)
    return {"plain_matches": matches}
