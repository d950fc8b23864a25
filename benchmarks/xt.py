"""Fitting expected threat to a season and rating its moves, against silly-kicks.

Both get the same actions in memory, with types and results coded as each expects. Both fit 16 by 12
cells and interpolate, on one thread. Ours also chooses its smoothing and is calibrated.
Each reports its best run.
"""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import football_dag
from benchmarks.harness import ONE_THREAD, Comparison, Cost, main, measure, peer_python
from football_dag.models.xt.play import ACTION_COLUMNS, RUN_COLUMNS

FITTER = Path(__file__).with_name("xt_fitter.py")
LEAGUE = "england"


def run(data: Path) -> list[Comparison]:
    peer = peer_python("silly-kicks", ["silly-kicks", "pyarrow"])
    with tempfile.TemporaryDirectory() as folder:
        lake, season = football_dag.Lake(Path(folder, "lake")), Path(folder, "actions.parquet")
        football_dag.add(lake, data / "wyscout")
        football_dag.build(lake, league=LEAGUE, select=["actions"])
        actions = lake.table("actions", league=LEAGUE)[[*ACTION_COLUMNS, *RUN_COLUMNS]]
        actions.to_parquet(season)
        ours, our_surface = fit_and_rate(sys.executable, "ours", season)
        theirs, their_surface = fit_and_rate(peer, "silly-kicks", season)
    if np.corrcoef(our_surface, their_surface)[0, 1] < 0.98:
        raise RuntimeError("the two surfaces differ")
    work = f"xT fit and rating of a season, {len(actions):,} actions"
    return [Comparison(work, ours, "silly-kicks", theirs, goal=10)]


def fit_and_rate(python: object, fitter: str, season: Path) -> tuple[Cost, list[float]]:
    cost = measure([python, "-P", FITTER, fitter, season], ONE_THREAD)
    wall, cpu, surface = json.loads(cost.output)
    return replace(cost, wall_seconds=wall, cpu_seconds=cpu), surface


if __name__ == "__main__":
    main(run)
