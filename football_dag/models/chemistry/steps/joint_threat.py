"""What each pair made together in each match, and each player's part in all his links."""

import pyarrow as pa

from football_dag.models.chemistry.profiles import tally_zones
from football_dag.models.chemistry.turns import find_turns, joint_threat
from football_dag.models.xt import Surface
from football_dag.models.xt.steps.reading import read_actions
from football_dag.pipeline.inputs import Inputs, Outputs

# A pair who shared the pitch and never linked made nothing together, which is a result too.
EVERY_PAIR = """
    select
        match_id, team_id, player_a_id, player_b_id, shared_minutes,
        coalesce(linked.links, 0) as links,
        coalesce(linked.jxt, 0) as jxt,
        90 * coalesce(linked.jxt, 0) / shared_minutes as jxt_p90
    from shared_minutes
    left join linked using (match_id, team_id, player_a_id, player_b_id)
"""


def run(inputs: Inputs) -> Outputs:
    actions = read_actions(inputs, "player_id")
    turns = find_turns(actions, Surface.from_frame(inputs.table("xt_grid")).rate(actions))
    inputs.connection.register("linked", joint_threat(turns))
    zones = tally_zones(turns, inputs.table("alternate_appearances"))
    return {
        "jxt_matches": inputs.connection.sql(EVERY_PAIR),
        # DuckDB reads lists far faster from Arrow than from pandas.
        "profile_zones": pa.Table.from_pandas(zones),
    }
