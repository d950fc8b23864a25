"""Times one fitter on a folder of simulated processes; runs in either environment."""

import json
import sys
import time
from pathlib import Path

import numpy as np

DIMENSIONS = 12


def fit_ours(times, dimensions, horizon):
    from football_dag.models import hawkes

    return hawkes.fit(times, dimensions, horizon).log_likelihood


def fit_tick(times, dimensions, horizon):
    from scipy.optimize import minimize, minimize_scalar
    from tick.hawkes import ModelHawkesExpKernLogLik

    # L-BFGS-B is quickest when baselines and weights are of one size, so time is rescaled to
    # about one event a unit in each dimension. Each decay starts from the last one's solution.
    rate = len(times) / DIMENSIONS / horizon
    events = [times[dimensions == dimension] * rate for dimension in range(DIMENSIONS)]
    end = horizon * rate
    weights = np.r_[[len(own) / end / 2 for own in events], np.full(DIMENSIONS**2, 0.04)]
    bounds = [(1e-8, None)] * DIMENSIONS + [(0, None)] * DIMENSIONS**2

    def loss(log_decay):
        nonlocal weights
        model = ModelHawkesExpKernLogLik(float(np.exp(log_decay)) / rate, n_threads=1)
        model.fit(events, end)
        result = minimize(
            model.loss_and_grad, weights, jac=True, bounds=bounds, options={"ftol": 1e-8}
        )
        weights = result.x
        return result.fun

    best = minimize_scalar(loss, bounds=np.log([0.05, 5]), options={"xatol": 0.01})
    # tick's loss is per event, and relative to a Poisson process of rate one.
    return (np.log(rate) - best.fun) * len(times) - DIMENSIONS * end


def timed(fit, file):
    times, dimensions, horizon = np.load(file).values()
    wall, cpu = time.perf_counter(), time.process_time()
    likelihood = fit(times, dimensions, float(horizon))
    return time.perf_counter() - wall, time.process_time() - cpu, likelihood


if __name__ == "__main__":
    fit = {"ours": fit_ours, "tick": fit_tick}[sys.argv[1]]
    files = sorted(Path(sys.argv[2]).iterdir())
    timed(fit, files[0])
    print(json.dumps([timed(fit, file) for file in files]))
