"""Features, fit and rating of a season's actions, against silly-kicks' VAEP.

Both get the same actions in memory, on one thread. The peer fits once, on odd matches; ours fits on
each half, and is given the shots' xG. The accuracy of both goes to standard error.
"""

import json
import resource
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import football_dag
from benchmarks.harness import ONE_THREAD, Comparison, Cost, main, measure, peer_python
from football_dag.models import action_values
from football_dag.models.action_values.evaluation import scores_soon, steadiness

PEER = Path(__file__).parent / "peers" / "silly_kicks_vaep.py"
LEAGUE = "england"
ACTIONS = f"""
select actions.*, shot_xg.xg from actions
join matches using (league, match_id)
left join shots using (league, match_id, action_id)
left join shot_xg using (league, match_id, shot_id)
where league like '{LEAGUE}%'
order by kickoff, home_team_name, action_id
"""


def run(data: Path) -> list[Comparison]:
    peer = peer_python("silly-kicks-vaep", ["silly-kicks", "pyarrow", "xgboost"])
    with tempfile.TemporaryDirectory() as folder:
        lake = football_dag.Lake(Path(folder, "lake"))
        football_dag.add(lake, data / "wyscout")
        football_dag.build(lake, league=LEAGUE, select=["player_match_stats"])
        return [compare(lake, peer, Path(folder))]


def compare(lake: football_dag.Lake, peer: Path, folder: Path) -> Comparison:
    actions = lake.sql(ACTIONS)
    wall, cpu = time.perf_counter(), time.process_time()
    play = action_values.Play.of(actions)
    rating = action_values.rate(play)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    ours = Cost(time.perf_counter() - wall, time.process_time() - cpu, peak)

    actions.to_parquet(folder / "actions.parquet")
    command = [peer, "-P", PEER, folder / "actions.parquet", folder / "rated.parquet"]
    theirs = measure(command, ONE_THREAD)
    wall, cpu = json.loads(theirs.output.splitlines()[-1])
    rated = pd.read_parquet(folder / "rated.parquet")

    appearances = lake.sql(f"select * from player_match_stats where league like '{LEAGUE}%'")
    is_even, scores = play.match % 2 == 1, scores_soon(play)
    for name, value, chance in (
        ("ours", rating.value, rating.chance),
        ("silly-kicks", rated["value"], rated["chance"]),
    ):
        auc = roc_auc_score(scores[is_even], np.where(play.is_goal, 1, chance)[is_even])
        sums = actions.assign(action_value=value).groupby(["match_id", "player_id"])["action_value"]
        valued = appearances.drop(columns="action_value").join(
            sums.sum(), ["match_id", "player_id"]
        )
        overall, within = steadiness(valued)
        report = f"{name}: AUC {auc:.4f}, split-half {overall:.3f}, within positions {within:.3f}"
        print(report, file=sys.stderr)

    work = f"Action values of a season, {len(actions):,} actions"
    theirs = replace(theirs, wall_seconds=wall, cpu_seconds=cpu)
    return Comparison(work, ours, "silly-kicks' VAEP", theirs, goal=20)


if __name__ == "__main__":
    main(run)
