"""A Python step: it reads the tables that its declaration lists, and returns its own by name."""

import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    matches = inputs.sql("select * from matches where not is_neutral")
    if matches.empty:
        raise NotEnoughData("no match had a home team")
    margin = matches["home_goals"] - matches["away_goals"]
    at_home = margin.groupby(matches["home_team_id"]).mean()
    away = (-margin).groupby(matches["away_team_id"]).mean()
    table = pd.DataFrame({"home_margin": at_home, "away_margin": away})
    return {"home_advantage": table.rename_axis("team_id").reset_index()}
