"""Value every action of a pool."""

import numpy as np
import pandas as pd

from football_dag.lake.partitions import LeagueSeason
from football_dag.models.action_values import Play, rate
from football_dag.models.action_values.evaluation import score
from football_dag.models.action_values.play import ACTION_COLUMNS
from football_dag.models.action_values.play import SHOTS as SHOT_TYPES
from football_dag.models.scoring import score_frame
from football_dag.pipeline.inputs import Inputs, Outputs

PLAYER = ["match_id", "team_id", "player_id"]

# Numbered within the league, so that a new matchday leaves every other match in its fold.
MATCH_NUMBERS = """
select league, season, match_id,
    row_number() over (partition by league, season order by kickoff, home_team_name) as number
from matches
"""

SHOTS = """
select league, season, match_id, shots.player_id, action_id, xg
from shots join shot_xg using (league, season, match_id, shot_id)
order by shots.minute, shot_id
"""


def run(inputs: Inputs) -> Outputs:
    shots, matches = inputs.sql(SHOTS), inputs.sql(MATCH_NUMBERS)
    keys, plays, numbers = {}, [], []
    for member in inputs.members:
        actions = inputs.coded("actions", ["action_id", "player_id", *ACTION_COLUMNS], member)
        keys[member] = actions[[*PLAYER, "action_id"]]
        plays.append(Play.of(actions.assign(xg=xg_of(actions, _own(shots, member)))))
        in_order = actions["match_id"][actions["action_id"] == 0]
        numbers += list(_own(matches, member).set_index("match_id")["number"][in_order])
    play = Play.joined(plays)
    del plays, actions
    rating = rate(play, np.array(numbers))

    valued, stop = {}, 0
    for member, own in keys.items():
        start, stop = stop, stop + len(own)
        attacking, defending = rating.attacking[start:stop], rating.defending[start:stop]
        values = {"attacking_value": attacking, "defending_value": defending}
        valued[member] = own.join(
            pd.DataFrame(values | {"value": attacking + defending}, copy=False)
        )
    return {
        "action_values": valued,
        "player_match_values": {member: _by_player(own) for member, own in valued.items()},
        "action_value_scores": score_frame(score(play, rating, inputs.seed)),
    }


def xg_of(actions: pd.DataFrame, shots: pd.DataFrame) -> np.ndarray:
    """Shots that were listed apart from the actions are paired with them in each player's order."""
    shooter = ["match_id", "player_id"]
    taken = actions.loc[actions["type_name"].isin(SHOT_TYPES), [*shooter, "action_id"]]
    taken, shots = (
        each.assign(turn=each.groupby(shooter, dropna=False).cumcount()) for each in (taken, shots)
    )
    xg = np.zeros(len(actions))
    for rows, on in (
        (shots[shots["action_id"].isna()], [*shooter, "turn"]),
        (shots.dropna(subset="action_id"), ["match_id", "action_id"]),
    ):
        paired = taken.reset_index(names="row").merge(rows, on=on)
        xg[paired["row"]] = paired["xg"]
    return xg


def _own(rows: pd.DataFrame, member: LeagueSeason) -> pd.DataFrame:
    return rows[(rows["league"] == member.league) & (rows["season"] == member.season)]


def _by_player(valued: pd.DataFrame) -> pd.DataFrame:
    sums = valued.groupby(PLAYER, as_index=False, dropna=False, sort=False).sum()
    return sums.assign(
        player_id=sums["player_id"].astype(str).fillna(""), action_value=sums["value"]
    )
