"""What the passing steps share."""

from football_dag.models.passing.season import Season
from football_dag.pipeline.inputs import Inputs


def read_season(inputs: Inputs) -> Season:
    passes = inputs.coded("passes", ["match_id", "team_id", "passer_id", "receiver_id", "passes"])
    return Season(inputs.table("matches"), inputs.table("pass_appearances"), passes)
