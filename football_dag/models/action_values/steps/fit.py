"""Value every action of a pool."""

import numpy as np
import pandas as pd

from football_dag.models import action_values
from football_dag.models.action_values.evaluation import score
from football_dag.models.action_values.play import BODY_PARTS, RESULTS, STYLES, TYPES
from football_dag.models.scoring import score_frame
from football_dag.pipeline.inputs import Inputs, Outputs

MATCH = ["league", "season", "match_id"]

# Words come as codes, since millions of strings would take longer to hand over than to value.
ACTIONS = f"""
select
    action_id, period_id, hash(team_id) as team_id,
    try_cast(type_name as enum {TYPES}) as type_name,
    try_cast(result_name as enum {RESULTS}) as result_name,
    try_cast(bodypart_name as enum {BODY_PARTS}) as bodypart_name,
    try_cast(pass_style as enum {STYLES}) as pass_style,
    coalesce(columns('^(time_seconds|(start|end)_[xy])$'), 'nan')::float
from actions
"""
FIRSTS = "select league, season, match_id from actions where action_id = 0"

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

VALUED = "select *, attacking_value + defending_value as value from actions positional join rated"
BY_PLAYER = f"""
select league, season, match_id, team_id, coalesce(player_id, '') as player_id,
    sum(value) as action_value,
    sum(attacking_value) as attacking_value, sum(defending_value) as defending_value
from ({VALUED}) group by all
"""


def run(inputs: Inputs) -> Outputs:
    actions = inputs.sql(ACTIONS)
    is_first = actions["action_id"].to_numpy() == 0
    firsts = inputs.sql(FIRSTS).assign(row=np.flatnonzero(is_first))
    shots = inputs.sql(SHOTS).merge(firsts, on=MATCH)
    xg = np.zeros(len(actions))
    xg[shots["row"] + shots["shot_action"]] = shots["xg"]

    play = action_values.Play.of(actions.assign(xg=xg, match_id=is_first.cumsum()))
    del actions
    numbers = firsts.merge(inputs.sql(MATCH_NUMBERS), how="left", on=MATCH)["number"]
    rating = action_values.rate(play, numbers.to_numpy())
    values = {"attacking_value": rating.attacking, "defending_value": rating.defending}
    inputs.connection.register("rated", pd.DataFrame(values, copy=False))
    return {
        "action_values": inputs.connection.sql(VALUED),
        "player_match_values": inputs.connection.sql(BY_PLAYER),
        "action_value_scores": score_frame(score(play, rating, inputs.seed)),
    }
