"""Replay each match from its shots, and add up the league table."""

from football_dag.errors import NotEnoughData
from football_dag.models.xpar.table import expected_results, league_table
from football_dag.pipeline.inputs import Inputs, Outputs

ATTACKS = """
select match_id, is_home, attack_id, sum(capped_xg order by shot_id) as xg
from shot_xg group by all order by all
"""


def run(inputs: Inputs) -> Outputs:
    played = inputs.sql("select * from fixtures where is_played order by match_id")
    results = played.merge(expected_results(inputs.sql(ATTACKS)), how="left", on="match_id")
    outputs = {"expected_results": results.dropna(subset="draw")}
    try:
        return outputs | {"expected_table": league_table(results)}
    except NotEnoughData as shortage:
        return outputs | {"expected_table": str(shortage)}
