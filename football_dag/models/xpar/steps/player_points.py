"""Turn a pool's ratings, finishing and shot-stopping into points above replacement."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from football_dag.models.scoring import score_frame
from football_dag.models.xpar.points import POINTS_PER_WIN, points_above_replacement
from football_dag.models.xpar.wins import fit_wins, score_wins
from football_dag.pipeline.inputs import Inputs, Outputs

MATCHES = """
select
    sum(if(is_home, 1, -1) * skilled_xg * capped_xg / xg order by shot_id) as edge,
    any_value(sign(home_goals - away_goals)) as outcome
from shot_xg join matches using (league, season, match_id)
group by league, season, match_id
order by edge
"""
PLAYERS = """
select
    league, season, player_id, team_id, rates.position, role, rates.minutes,
    net, net_low, net_high,
    coalesce(columns('^(finishing|stopping)_goals'), 0), xg_faced
from on_pitch_rates as rates
left join finishing using (league, season, player_id, team_id)
left join shot_stopping using (league, season, player_id, team_id)
join (select * exclude (team_id) from leviathan_ratings) using (league, season, player_id)
order by league, season, player_id, team_id
"""


def run(inputs: Inputs) -> Outputs:
    matches = inputs.sql(MATCHES)
    edges, outcomes = matches["edge"].to_numpy(), matches["outcome"].to_numpy(np.int64)
    model = fit_wins(edges, outcomes)
    wins_per_goal = model.wins_per_goal(edges)
    without_draws = fit_wins(edges, outcomes, draws=False).wins_per_goal(edges)

    players = inputs.sql(PLAYERS)
    points = points_above_replacement(
        players, wins_per_goal, inputs.settings.xpar.replacement_teams
    )
    points["paper_xpar"] = points["xpar"] * without_draws / wins_per_goal
    rates = {
        "points_per_goal": POINTS_PER_WIN * wins_per_goal,
        "paper_points_per_goal": POINTS_PER_WIN * without_draws,
    }
    return {
        "xpar": players.join(points),
        "win_model": pd.DataFrame((asdict(model) | rates).items(), columns=["term", "value"]),
        "xpar_scores": score_frame([score_wins(edges, outcomes)]),
    }
