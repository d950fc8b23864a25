"""Fit expected goals to a pool's shots, and then finishing and shot-stopping."""

import pandas as pd
from scipy.special import expit, logit

from football_dag.models import xg
from football_dag.models.scoring import score_frame
from football_dag.models.xg.evaluation import LEAST_CHANCE, calibration, score_xg
from football_dag.pipeline.inputs import Inputs, Outputs

SHOTS = """
select * exclude (source) from shots
join shot_context using (source, league, season, match_id, shot_id)
left join shot_build_up using (source, league, season, match_id, shot_id)
left join shot_obstacles using (source, league, season, match_id, shot_id)
left join shot_details using (source, league, season, match_id, shot_id)
order by kickoff, match_id, league, minute, action_id, shot_id
"""


def run(inputs: Inputs) -> Outputs:
    shots = inputs.sql(SHOTS)
    memory = inputs.settings.xg.memory
    model = xg.fit(shots, inputs.carried("xg_state"), memory)
    shots = shots.join(model.shots).assign(own_xg=model.shots["xg"])
    if inputs.settings.xg.use_provider:
        given = shots["provider_xg"].clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
        shots["xg"] = given.fillna(shots["xg"])
    skills = xg.fit_skills(shots, inputs.carried("skill_state"), memory)
    shots = shots.join(skills.shots)
    return {
        "shot_xg": _in_goals(shots),
        "xg_state": model.terms,
        "skill_state": skills.effects,
        "xg_calibration": calibration(shots.assign(xg=shots["own_xg"])),
        "xg_scores": score_frame(score_xg(shots)),
    }


def _in_goals(shots: pd.DataFrame) -> pd.DataFrame:
    chance = shots["xg"]
    attacks = shots.groupby(["league", "match_id", "team_id", "attack_id"]).ngroup()
    capped = xg.share_within_attack(chance, attacks)

    def added_by(effect: pd.Series) -> pd.Series:
        return (expit(logit(chance) + effect) - chance) * capped / chance

    return shots.assign(
        capped_xg=capped,
        finishing_goals=added_by(shots["shooter_effect"]),
        stopping_goals=-added_by(shots["keeper_effect"]),
    )
