"""Value every action of a pool."""

import numpy as np
import pandas as pd

from football_dag.models.action_values import Play, rate_together
from football_dag.models.action_values.evaluation import score
from football_dag.models.action_values.play import ACTION_COLUMNS
from football_dag.models.action_values.play import SHOTS as SHOT_TYPES
from football_dag.models.scoring import score_frame
from football_dag.pipeline.inputs import Inputs, Outputs

PLAYER = ["match_id", "team_id", "player_id"]
VALUES = ["value", "attacking_value", "defending_value"]

# Numbered within the league, so that a new matchday leaves every other match in its fold.
MATCH_NUMBERS = """
select match_id, row_number() over (order by kickoff, home_team_name) as number
from matches where league = ? and season = ?
"""

SHOTS = """
select match_id, shots.player_id, action_id, xg
from shots join shot_xg using (league, season, match_id, shot_id)
where league = ? and season = ?
order by shots.minute, shot_id
"""


def run(inputs: Inputs) -> Outputs:
    keys, plays, numbers = {}, [], []
    for member in inputs.members:
        within = [member.league, member.season]
        actions = inputs.coded("actions", ["action_id", "player_id", *ACTION_COLUMNS], member)
        keys[member] = actions[[*PLAYER, "action_id"]]
        plays.append(Play.of(actions.assign(xg=xg_of(actions, inputs.sql(SHOTS, within)))))
        matches = inputs.sql(MATCH_NUMBERS, within).set_index("match_id")
        numbers += list(matches["number"][_match_starts(actions).index])
    ratings = rate_together(plays, np.array(numbers))
    valued = {
        member: own.assign(
            value=rating.value, attacking_value=rating.attacking, defending_value=rating.defending
        )
        for (member, own), rating in zip(keys.items(), ratings, strict=True)
    }
    return {
        "action_values": valued,
        "player_match_values": {member: _by_player(own) for member, own in valued.items()},
        "action_value_scores": score_frame(score(plays, ratings, inputs.seed)),
    }


def xg_of(actions: pd.DataFrame, shots: pd.DataFrame) -> np.ndarray:
    """Shots that were listed apart from the actions are paired with them in each player's order."""
    if shots["action_id"].isna().any():
        shooter = ["match_id", "player_id"]
        taken = actions.loc[actions["type_name"].isin(SHOT_TYPES), [*shooter, "action_id"]]
        listed, taken = (
            each.assign(turn=each.groupby(shooter).cumcount()).dropna(subset="turn")
            for each in (shots, taken)
        )
        paired = listed.reset_index().merge(taken, on=[*shooter, "turn"], suffixes=("_listed", ""))
        shots = shots.fillna({"action_id": paired.set_index("index")["action_id"]})
    rows = shots["match_id"].map(_match_starts(actions)) + shots["action_id"]
    xg = np.zeros(len(actions))
    xg[rows.dropna().to_numpy(int)] = shots["xg"][rows.notna()]
    return xg


def _match_starts(actions: pd.DataFrame) -> pd.Series:
    rows = np.flatnonzero(actions["action_id"] == 0)
    return pd.Series(rows, actions["match_id"].take(rows).astype(str))


def _by_player(valued: pd.DataFrame) -> pd.DataFrame:
    sums = valued.groupby(PLAYER, as_index=False, dropna=False, sort=False)[VALUES].sum()
    return sums.assign(
        player_id=sums["player_id"].astype(str).fillna(""), action_value=sums["value"]
    )
