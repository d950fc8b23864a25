"""Value every action of a pool."""

import numpy as np
import pandas as pd

from football_dag.models import action_values
from football_dag.models.action_values.evaluation import score
from football_dag.models.action_values.play import ACTION_COLUMNS
from football_dag.models.scoring import score_frame
from football_dag.pipeline.inputs import Inputs, Outputs

MATCH = ["league", "season", "match_id"]

# Numbered within the league, so that a new matchday leaves every other match in its fold.
MATCH_NUMBERS = """
select league, season, match_id,
    row_number() over (partition by league, season order by kickoff, home_team_name) as number
from matches
"""

# Shots that were listed apart from the actions are paired with them in each player's order.
SHOTS = """
with listed as (
    select league, season, match_id, shots.player_id, action_id, xg,
        row_number() over (partition by league, season, match_id, shots.player_id
            order by shots.minute, shot_id) as turn
    from shots join shot_xg using (league, season, match_id, shot_id)
), taken as (
    select league, season, match_id, player_id, action_id,
        row_number() over (partition by league, season, match_id, player_id
            order by action_id) as turn
    from actions
    where exists (from shots where action_id is null) and type_name like 'shot%'
)
select league, season, match_id, coalesce(listed.action_id, taken.action_id) as shot_action, xg
from listed left join taken using (league, season, match_id, player_id, turn)
where shot_action is not null
"""

BY_PLAYER = """
select league, season, match_id, team_id, coalesce(player_id::text, '') as player_id,
    sum(value) as action_value,
    sum(attacking_value) as attacking_value, sum(defending_value) as defending_value
from valued group by all
"""


def run(inputs: Inputs) -> Outputs:
    columns = ["league", "season", "action_id", "player_id", *ACTION_COLUMNS]
    stored = inputs.connection.table("actions").select(*columns).to_arrow_table()
    actions = stored.to_pandas(strings_to_categorical=True, use_threads=False, self_destruct=True)
    is_first = actions["action_id"].to_numpy() == 0
    firsts = actions.loc[is_first, MATCH].astype(str).reset_index(names="row")
    shots = inputs.sql(SHOTS).merge(firsts, on=MATCH)
    xg = np.zeros(len(actions))
    xg[shots["row"] + shots["shot_action"]] = shots["xg"]

    # Two leagues may use the same match id.
    play = action_values.Play.of(actions.assign(xg=xg, match_id=is_first.cumsum()))
    numbers = firsts.merge(inputs.sql(MATCH_NUMBERS), how="left", on=MATCH)["number"]
    rating = action_values.rate(play, numbers.to_numpy())
    valued: pd.DataFrame = actions[[*MATCH, "action_id", "team_id", "player_id"]].assign(
        value=rating.value, attacking_value=rating.attacking, defending_value=rating.defending
    )
    inputs.connection.register("valued", valued)
    return {
        "action_values": valued,
        "player_match_values": inputs.connection.sql(BY_PLAYER),
        "action_value_scores": score_frame(score(play, rating, inputs.seed)),
    }
