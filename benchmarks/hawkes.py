"""A 12-dimensional Hawkes fit, against tick's likelihood under L-BFGS-B.

Both fit the same simulated processes, one thread each. Ours has a decay per receiver; tick has one
shared decay, found by a bounded search. Times are per fit, without imports or compilation.
"""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import ONE_THREAD, Comparison, Cost, main, measure, peer_python
from football_dag.models import hawkes
from football_dag.models.hawkes.study import football_like_process

FITTER = Path(__file__).with_name("hawkes_fitter.py")
PROCESSES = 10


def run(data: Path) -> list[Comparison]:
    tick = peer_python("tick", ["tick", "numpydoc", "six", "scipy"])
    comparisons = []
    for minutes in (600, 2400):
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(PROCESSES):
                truth, horizon = football_like_process(seed), minutes * 60.0
                events = hawkes.simulate(truth.baseline, truth.alpha, truth.beta, horizon, seed)
                np.savez(Path(folder) / f"{seed}.npz", *events, horizon)
            ours, our_likelihoods = fit_all(sys.executable, "ours", folder)
            theirs, their_likelihoods = fit_all(tick, "tick", folder)
        if (our_likelihoods < their_likelihoods - 1e-6).any():
            raise RuntimeError("tick reached a higher likelihood")
        comparisons.append(Comparison(f"Hawkes fit, {minutes} minutes", ours, "tick", theirs, 10))
    return comparisons


def fit_all(python: object, fitter: str, folder: str) -> tuple[Cost, np.ndarray]:
    cost = measure([python, "-P", FITTER, fitter, folder], ONE_THREAD)
    wall, cpu, likelihoods = np.array(json.loads(cost.output)).T
    return replace(cost, wall_seconds=wall.mean(), cpu_seconds=cpu.mean()), likelihoods


if __name__ == "__main__":
    main(run)
