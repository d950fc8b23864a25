"""Penalised logistic regression for foot and head, with its penalties chosen by validation.

Near a fit, the log-likelihood of any set of shots is a quadratic: its `Evidence`. Evidence adds up,
so a fit to any choice of folds, with or without earlier seasons, is one small linear solve.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import linalg

from football_dag.models.logistic import logistic, newton, quadratic
from football_dag.models.xg import hexagons

# Where validation starts. `tie` is how much alike foot and head are held, the rest are by group.
USUAL_PENALTIES = {"context": 20.0, "curves": 100.0, "cells": 100.0, "tie": 6.0}
FIXED_PENALTIES = {"intercept": 0.01, "geometry": 1.0}
# Fusion alone leaves the cells' common level free.
CELL_RIDGE = 0.1
SEARCH_FACTOR, MOST_STEPS = 3.0, 2

# One design and its outcomes for each body part.
Shots = Sequence[tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Evidence:
    """The log-likelihood `score . b - b' information b / 2`, for each body part (first axis)."""

    information: np.ndarray
    score: np.ndarray

    @classmethod
    def of(cls, shots: Shots, coefficients: np.ndarray) -> Self:
        parts = (quadratic(*part, near) for part, near in zip(shots, coefficients, strict=True))
        return cls(*map(np.array, zip(*parts, strict=True)))

    def moved(self, shots: Shots, coefficients: np.ndarray) -> "Evidence":
        """With the slope that it has there, and its old curvature, which costs far more."""
        slopes = [
            (goals - logistic(design @ near.astype(design.dtype))) @ design
            for (design, goals), near in zip(shots, coefficients, strict=True)
        ]
        return Evidence(self.information, self._curvature(coefficients) + slopes)

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(self.information + other.information, self.score + other.score)

    def __mul__(self, weight: float) -> "Evidence":
        return Evidence(weight * self.information, weight * self.score)

    def loss(self, coefficients: np.ndarray) -> float:
        return float(np.vdot(self._curvature(coefficients) / 2 - self.score, coefficients))

    def maximise(self, penalty: np.ndarray) -> np.ndarray:
        system, size = penalty.copy(), self.score.shape[1]
        system[:size, :size] += self.information[0]
        system[size:, size:] += self.information[1]
        factor = linalg.cho_factor(system.T, overwrite_a=True, check_finite=False)
        return linalg.cho_solve(factor, self.score.ravel(), check_finite=False).reshape(2, -1)

    def _curvature(self, coefficients: np.ndarray) -> np.ndarray:
        return (self.information @ coefficients[..., None])[..., 0]


def penalty_matrix(groups: np.ndarray, penalties: dict[str, float]) -> np.ndarray:
    """A body part's coefficients are a shared set, plus its own under `tie` times the penalty."""
    strengths = FIXED_PENALTIES | penalties
    shared = np.diag([strengths[group] for group in groups])
    if "cells" in groups:
        cells = np.ix_(groups == "cells", groups == "cells")
        shared[cells] = penalties["cells"] * (hexagons.FUSION + CELL_RIDGE * np.eye(len(cells[0])))
    return np.kron(np.linalg.inv(1 + np.eye(2) / penalties["tie"]), shared)


def fit_logistic(
    folds: Sequence[Shots], earlier: Evidence, penalty: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, list[Evidence]]:
    """The coefficients, and each fold's evidence near them."""
    evidence: list[Evidence] = []

    def peak_near(near: np.ndarray) -> np.ndarray:
        evidence[:] = [Evidence.of(fold, near) for fold in folds]
        return sum(evidence, earlier).maximise(penalty)

    return newton(peak_near, start), evidence


def refit_logistic(
    folds: Sequence[Shots], evidence: Sequence[Evidence], earlier: Evidence, penalty: np.ndarray
) -> np.ndarray:
    """The coefficients under another penalty, from the folds' evidence near the first fit."""

    def peak_near(near: np.ndarray) -> np.ndarray:
        moved = (each.moved(fold, near) for each, fold in zip(evidence, folds, strict=True))
        return sum(moved, earlier).maximise(penalty)

    return newton(peak_near, sum(evidence, earlier).maximise(penalty))


def choose_penalties(
    evidence: Sequence[Evidence], earlier: Evidence, groups: np.ndarray
) -> dict[str, float]:
    """Move each penalty to the foot of a parabola through the loss on held-out folds.

    Unlike the best point of a grid, this moves little when one more match arrives.
    """
    total = sum(evidence, earlier)
    splits = [(total + fold * -1, fold) for fold in evidence]

    def loss(penalties: dict[str, float]) -> float:
        penalty = penalty_matrix(groups, penalties)
        return sum(fold.loss(rest.maximise(penalty)) for rest, fold in splits)

    chosen, middle = {}, loss(USUAL_PENALTIES)
    for name, usual in USUAL_PENALTIES.items():
        below, above = (
            loss(USUAL_PENALTIES | {name: usual * SEARCH_FACTOR**step}) for step in (-1, 1)
        )
        # A small pool's validation is mostly noise, so a move has to be worth something.
        curvature = max(below + above - 2 * middle, 0) + np.log(SEARCH_FACTOR) ** 2
        steps = np.clip((below - above) / 2 / curvature, -MOST_STEPS, MOST_STEPS)
        chosen[name] = usual * SEARCH_FACTOR**steps
    return chosen
