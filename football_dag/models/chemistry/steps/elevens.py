"""Each team's best eleven in its usual formation."""

from contextlib import suppress

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.chemistry.formations import with_departures
from football_dag.models.chemistry.places import APPEARANCES
from football_dag.models.chemistry.squad import Squad
from football_dag.pipeline.inputs import Inputs, Outputs

TEAM = ["league", "season", "team_id"]
NO_ELEVEN = "no team has a known goalkeeper and ten outfield players"
PLAYERS = """
    select player_profiles.*, xpar_p90
    from player_profiles left join xpar using (league, season, team_id, player_id)
    order by league, season, team_id, player_id
"""


def run(inputs: Inputs) -> Outputs:
    profiles = with_departures(inputs.sql(PLAYERS))
    pair = ["player_a_id", "player_b_id", "chemistry", "shared_minutes"]
    pairs = inputs.table("pair_chemistry", [*TEAM, *pair])
    price = inputs.sql("select value from win_model where term = 'points_per_goal'")["value"][0]
    squads = dict(iter(profiles.groupby(TEAM)))
    played = dict(iter(inputs.sql(APPEARANCES).groupby(TEAM)))
    elevens = []
    for team, own in pairs.groupby(TEAM):
        squad = Squad(
            squads[team], own, inputs.settings.chemistry.regular_share, price, played[team]
        )
        with suppress(NotEnoughData):
            best, most_used = squad.best(), squad.most_used()
            of_team = {
                "formation": best.formation,
                "is_most_used": np.isin(best.picked, most_used.picked),
                "eleven_value": best.value,
                "most_used_value": most_used.value,
                "eleven_chemistry": best.chemistry,
                "most_used_chemistry": most_used.chemistry,
            }
            keys = dict(zip(TEAM, team, strict=True))
            elevens.append(pd.DataFrame(squad.describe(best) | keys | of_team))
    return {"best_elevens": pd.concat(elevens) if elevens else NO_ELEVEN}
