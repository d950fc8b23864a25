"""The league table."""

from football_dag.models.forecast.standings import standings
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    return {"standings": standings(inputs.table("fixtures"))}
