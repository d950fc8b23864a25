"""The hubs of each team's JxT network."""

import pandas as pd

from football_dag.models.chemistry.network import centrality
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    pairs = inputs.table("jxt_pairs", ["team_id", "player_a_id", "player_b_id", "jxt"])
    teams = [centrality(own).assign(team_id=team) for team, own in pairs.groupby("team_id")]
    return {"jxt_centrality": pd.concat(teams)} if teams else {}
