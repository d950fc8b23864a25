"""Leviathan's penalty search and 200 resamples, against the same fits by scikit-learn's Ridge.

Each side runs in a process of its own, on one thread, and only its fits are timed. Ridge is spared
the extra solves that estimate leverage, is told which strength won, and tries only its neighbours.
"""

import sys
import tempfile
import time
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

import football_dag
from benchmarks.harness import ONE_THREAD, Comparison, Cost, main, measure
from football_dag.models import leviathan
from football_dag.models.leviathan import ridge
from football_dag.models.leviathan.model import choose_strength

RESAMPLES = 200
# Coefficients must agree to a thousandth of a goal. This is the loosest power of ten that does.
AGREEMENT, RIDGE_TOLERANCE = 1e-3, 1e-6


def run(data: Path) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lake = football_dag.Lake(folder / "lake")
        football_dag.add(lake, data / "wyscout")
        football_dag.build(lake, select=["on_pitch_rates"])
        return [compare(lake, folder)]


def compare(lake: football_dag.Lake, folder: Path) -> Comparison:
    keepers = lake.sql("select player_id from players where position = 'GK'")["player_id"]
    model = leviathan.fit(lake.table("segment_xg", season="2017-18"), set(keepers))
    arrays = {field.name: getattr(model.problem, field.name) for field in fields(model.problem)}
    sparse.save_npz(folder / "design", arrays.pop("design"))
    counts = ridge.resample_groups(model.problem, RESAMPLES, np.random.default_rng(0))
    np.savez(folder / "problem", counts=counts, strength=model.strength, **arrays)

    ours, theirs = (timed(side, folder) for side in ("ours", "ridge"))
    gap = np.abs(np.load(folder / "ours.npy") - np.load(folder / "ridge.npy")).max()
    if gap > AGREEMENT:
        raise AssertionError(f"The coefficients differ by up to {gap:.2g}.")
    work = f"Leviathan, penalty search and {RESAMPLES} resamples (equal to {gap:.0e})"
    return Comparison(work, ours, "scikit-learn Ridge", theirs, goal=5)


def timed(side: str, folder: Path) -> Cost:
    cost = measure([sys.executable, "-m", "benchmarks.leviathan", side, folder], ONE_THREAD)
    wall, cpu = map(float, cost.output.split())
    return replace(cost, wall_seconds=wall, cpu_seconds=cpu)


def fit_ours(problem: ridge.RidgeProblem, counts: np.ndarray) -> np.ndarray:
    strength = choose_strength(problem)
    full = ridge.solve(problem, strength)
    unshifted = np.zeros((len(full), RESAMPLES))
    return np.column_stack([full, ridge.refit(problem, strength, full, counts, unshifted)])


def fit_ridge(problem: ridge.RidgeProblem, counts: np.ndarray, strength: float) -> np.ndarray:
    def fits(strength: float, weights: list[np.ndarray]) -> list[np.ndarray]:
        # Ridge has one penalty, towards zero: rescale the columns and take away the prior.
        scale = problem.penalty(strength) ** -0.5
        design, target = (problem.design * scale).tocsr(), problem.residuals(problem.prior)
        model = Ridge(fit_intercept=False, solver="sparse_cg", tol=RIDGE_TOLERANCE)
        return [problem.prior + scale * model.fit(design, target, each).coef_ for each in weights]

    for candidate in (strength / 2, strength * 2):
        fits(candidate, [problem.weights])
    resampled = (problem.weights * each[problem.groups] for each in counts.T)
    return np.column_stack(fits(strength, [problem.weights, *resampled]))


def work(side: str, folder: Path) -> None:
    arrays = dict(np.load(folder / "problem.npz"))
    counts, strength = arrays.pop("counts"), arrays.pop("strength").item()
    problem = ridge.RidgeProblem(sparse.load_npz(folder / "design.npz"), **arrays)
    wall, cpu = time.perf_counter(), time.process_time()
    fitted = fit_ours(problem, counts) if side == "ours" else fit_ridge(problem, counts, strength)
    print(time.perf_counter() - wall, time.process_time() - cpu)
    np.save(folder / side, fitted)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        work(sys.argv[1], Path(sys.argv[2]))
    else:
        main(run)
