"""Time one side of the xT benchmark, in that side's own environment.

Usage: xt_fitter.py ours|silly-kicks ACTIONS.parquet
"""

import json
import sys
import time

import pandas as pd

RUNS = 15


def ours(actions):
    from football_dag.models import xt

    texts = ["match_id", "team_id", "type_name", "result_name"]
    coded = actions.astype(dict.fromkeys(texts, "category"))

    def work():
        play = xt.open_play(coded)
        surface = xt.fit(play).surface
        surface.rate(play)
        return surface.values

    return work


def silly_kicks(actions):
    from silly_kicks.spadl import config
    from silly_kicks.xthreat import ExpectedThreat

    coded = actions.select_dtypes("number").assign(
        type_id=actions["type_name"].map(config.actiontype_id),
        result_id=actions["result_name"].map(config.result_id),
    )

    def work():
        model = ExpectedThreat(l=16, w=12).fit(coded)
        model.rate(coded, use_interpolation=True)
        return model.xT[::-1].T

    return work


if __name__ == "__main__":
    work = {"ours": ours, "silly-kicks": silly_kicks}[sys.argv[1]](pd.read_parquet(sys.argv[2]))
    times = []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), time.process_time()
        surface = work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    print(json.dumps([*map(min, zip(*times, strict=True)), surface.ravel().tolist()]))
