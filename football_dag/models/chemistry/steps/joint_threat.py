"""What each pair made together in each match, and each player's part in all his links."""

import pyarrow as pa

from football_dag.models.chemistry.profiles import tally_zones
from football_dag.models.chemistry.turns import find_turns, joint_threat
from football_dag.models.xt import Surface
from football_dag.models.xt.steps.reading import read_actions
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    actions = read_actions(inputs, "player_id")
    turns = find_turns(actions, Surface.from_frame(inputs.table("xt_grid")).rate(actions))
    shared = inputs.connection.sql("select * from shared_minutes order by all").to_arrow_table()
    pairs = joint_threat(turns, shared.to_pandas(strings_to_categorical=True, use_threads=False))
    zones = tally_zones(turns, inputs.table("alternate_appearances"))
    return {
        "jxt_matches": pairs.assign(jxt_p90=90 * pairs["jxt"] / pairs["shared_minutes"]),
        # DuckDB reads lists far faster from Arrow than from pandas.
        "profile_zones": pa.Table.from_pandas(zones),
    }
