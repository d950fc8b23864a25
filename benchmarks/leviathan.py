"""Leviathan's fit and exact intervals, against a fit and 200 resamples by scikit-learn's Ridge.

Each side runs in a process of its own, on one thread, and only its fits are timed. Ours also
chooses the penalty, which Ridge is told.
"""

import pickle
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

import football_dag
from benchmarks.harness import ONE_THREAD, Comparison, Cost, main, measure
from football_dag.models import leviathan
from football_dag.models.leviathan import ridge
from football_dag.models.leviathan.contrasts import measure_spread
from football_dag.models.leviathan.design import Design, build_design

RESAMPLES = 200
# Coefficients must agree to a thousandth of a goal. This is the loosest power of ten that does.
AGREEMENT, RIDGE_TOLERANCE = 1e-3, 1e-6
# The most that the standard errors may differ on average. Those from resamples are out by 4%.
ERROR_AGREEMENT = 0.06


def run(data: Path) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lake = football_dag.Lake(folder / "lake")
        football_dag.add(lake, data / "wyscout")
        football_dag.build(lake, select=["on_pitch_rates"])
        return [compare(lake, folder)]


def compare(lake: football_dag.Lake, folder: Path) -> Comparison:
    keepers = lake.sql("select player_id from players where position = 'GK'")["player_id"]
    segments = lake.table("segment_xg", season="2017-18")
    model = leviathan.fit(segments, set(keepers))
    (folder / "problem").write_bytes(pickle.dumps((build_design(segments), model)))

    ours, theirs = (timed(side, folder) for side in ("ours", "ridge"))
    (our_fit, our_errors), (fit, errors) = (np.load(folder / f"{s}.npy") for s in ("ours", "ridge"))
    gap, is_player = np.abs(our_fit - fit).max(), model.terms["kind"] == "player"
    error_gap = np.abs(our_errors / errors - 1)[is_player].mean()
    if gap > AGREEMENT or error_gap > ERROR_AGREEMENT:
        raise AssertionError(f"The fits differ by up to {gap:.2g}, and errors by {error_gap:.0%}.")
    work = f"Leviathan's fit and intervals, against {RESAMPLES} resamples (equal to {gap:.0e})"
    return Comparison(work, ours, "scikit-learn Ridge", theirs, goal=5)


def timed(side: str, folder: Path) -> Cost:
    cost = measure([sys.executable, "-m", "benchmarks.leviathan", side, folder], ONE_THREAD)
    wall, cpu = map(float, cost.output.split())
    return replace(cost, wall_seconds=wall, cpu_seconds=cpu)


def fit_ours(design: Design, model: leviathan.Leviathan) -> np.ndarray:
    measure_spread(design)
    problem, is_context = model.problem, (model.terms["kind"] == "context").to_numpy()
    truth, partners = model.noise / problem.penalty * ~is_context, model.partners
    variances, _ = ridge.error_variances(problem, model.noise, truth, partners, is_context)
    return np.array([ridge.solve(problem), np.sqrt(variances)])


def fit_ridge(rows: Design, model: leviathan.Leviathan) -> np.ndarray:
    # Ridge has one penalty, towards zero: rescale the columns and take away the prior.
    problem, rng = model.problem, np.random.default_rng(0)
    scale, matches = problem.penalty**-0.5, rows.match_numbers
    design = (problem.design * scale).tocsr()
    solver = Ridge(fit_intercept=False, solver="sparse_cg", tol=RIDGE_TOLERANCE)

    def fit(prior: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return prior + scale * solver.fit(design, problem.residuals(prior), weights).coef_

    count, spread = matches.max() + 1, scale * np.sqrt(model.noise)
    draws = [
        fit(rng.normal(problem.prior, spread), problem.weights * drawn[matches])
        for drawn in rng.multinomial(count, np.full(count, 1 / count), RESAMPLES)
    ]
    return np.array([fit(problem.prior, problem.weights), np.std(draws, axis=0)])


def work(side: str, folder: Path) -> None:
    design, model = pickle.loads((folder / "problem").read_bytes())
    wall, cpu = time.perf_counter(), time.process_time()
    fitted = (fit_ours if side == "ours" else fit_ridge)(design, model)
    print(time.perf_counter() - wall, time.process_time() - cpu)
    np.save(folder / side, fitted)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        work(sys.argv[1], Path(sys.argv[2]))
    else:
        main(run)
