"""Fit silly-kicks' VAEP on odd matches, and rate all. Runs in the peer's own environment.

Usage: silly_kicks_vaep.py ACTIONS.parquet OUT.parquet
"""

import json
import sys
import time
import warnings

import pandas as pd
from silly_kicks.spadl import config
from silly_kicks.vaep import VAEP

warnings.simplefilter("ignore")
given = pd.read_parquet(sys.argv[1])
actions = given[["action_id", "period_id", "time_seconds", "start_x", "start_y"]].assign(
    game_id=given["match_id"].astype(int),
    team_id=given["team_id"].astype(int),
    player_id=given["player_id"].fillna("0").astype(int),
    end_x=given["end_x"].fillna(given["start_x"]),
    end_y=given["end_y"].fillna(given["start_y"]),
    type_id=given["type_name"].map(config.actiontype_id),
    result_id=given["result_name"].map(config.result_id),
    bodypart_id=given["bodypart_name"].map(config.bodypart_id),
)
matches = [each.reset_index(drop=True) for _, each in actions.groupby("game_id", sort=False)]
game = pd.Series({"home_team_id": 0})  # only tracking data needs it

wall, cpu = time.perf_counter(), time.process_time()
model = VAEP()
features = [model.compute_features(game, match) for match in matches]
labels = [model.compute_labels(game, match) for match in matches[::2]]
model.fit(pd.concat(features[::2]), pd.concat(labels), random_state=0)
values = pd.concat(model.rate(game, *each) for each in zip(matches, features, strict=True))
seconds = [time.perf_counter() - wall, time.process_time() - cpu]

chances = model._estimate_probabilities(pd.concat(features))["scores"]
pd.DataFrame({"value": values["vaep_value"].array, "chance": chances.array}).to_parquet(sys.argv[2])
print("\n" + json.dumps(seconds))
