"""Give each source's matches the odds that any source has for them."""

from pathlib import Path

from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    return {"closing_odds": inputs.sql(Path(__file__).with_suffix(".sql").read_text("utf-8"))}
