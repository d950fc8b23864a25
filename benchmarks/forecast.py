"""Forecasting five Premier League seasons, each match from those before it, against penaltyblog.

Both get six seasons of goals in memory, on one thread. The peer refits its Dixon-Coles model every
week; ours learns after every day of play. Both scores are checked, and printed with the work.
"""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import football_dag
from benchmarks.harness import ONE_THREAD, Comparison, Cost, main, measure, peer_python
from football_dag.models.forecast.scorelines import ranked_probability_score

FITTER = Path(__file__).with_name("forecast_fitter.py")
SEASONS = "1617", "1718", "1819", "1920", "2021", "2122"


def run(data: Path) -> list[Comparison]:
    peer = peer_python("penaltyblog", ["penaltyblog", "pyarrow"])
    with tempfile.TemporaryDirectory() as folder:
        lake, file = football_dag.Lake(Path(folder, "lake")), Path(folder, "fixtures.parquet")
        for season in SEASONS:
            football_dag.add(lake, data / "results" / season / "E0.csv")
        football_dag.build(lake, select=["fixtures"])
        fixtures = lake.table("fixtures").sort_values("kickoff", ignore_index=True)
        fixtures.to_parquet(file)
        ours, our_score = walk_forward(sys.executable, "ours", file, fixtures)
        theirs, their_score = walk_forward(peer, "penaltyblog", file, fixtures)
    if our_score > their_score:
        raise RuntimeError("our forecasts are the worse")
    work = f"Walk-forward forecasts of six seasons, RPS {our_score:.4f} against {their_score:.4f}"
    return [Comparison(work, ours, "penaltyblog", theirs, goal=5)]


def walk_forward(
    python: object, fitter: str, file: Path, fixtures: pd.DataFrame
) -> tuple[Cost, float]:
    cost = measure([python, "-P", FITTER, fitter, file], ONE_THREAD)
    wall, cpu, chances = json.loads(cost.output)
    leads = (fixtures.home_goals - fixtures.away_goals)[fixtures.season > fixtures.season.min()]
    score = float(np.mean(ranked_probability_score(chances, leads)))
    return replace(cost, wall_seconds=wall, cpu_seconds=cpu), score


if __name__ == "__main__":
    main(run)
