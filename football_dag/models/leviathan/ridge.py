"""Generalised ridge regression on a sparse design, many variants of one fit at a time.

Each fit minimises  sum_i weight_i (target_i - x_i . b)^2 + sum_j penalty_j (b_j - prior_j)^2.
A bootstrap is hundreds of such fits that differ only in their weights and priors. They run side
by side, as the columns of one conjugate-gradient iteration, so each pass
over the design serves them all and no dense matrix of players by players is ever formed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

MAX_ITERATIONS = 1000
# Relative residual at which a fit stops. Single precision is for searches and resamples.
TOLERANCE = {np.dtype(np.float32): 2e-4, np.dtype(np.float64): 1e-8}
# Resamples solved together: enough to fill the processor's vectors, few enough to stay in cache.
BATCH = 100
PROBES = 8


@dataclass(frozen=True)
class RidgeProblem:
    """The penalty on column j is `strength * scaled_penalty[j] + fixed_penalty[j]`.

    Columns with no scaled penalty are the few dense, nearly free terms, such as an intercept.
    `groups` numbers from 0 the sets of rows that are held out or resampled together.
    """

    design: sparse.csr_array
    target: np.ndarray
    weights: np.ndarray
    groups: np.ndarray
    scaled_penalty: np.ndarray
    fixed_penalty: np.ndarray
    prior: np.ndarray

    def penalty(self, strength: float) -> np.ndarray:
        return strength * self.scaled_penalty + self.fixed_penalty

    def residuals(self, coefficients: np.ndarray) -> np.ndarray:
        return self.target - self.design @ coefficients

    @cached_property
    def single_design(self) -> sparse.csr_array:
        return self.design.astype(np.float32)

    @cached_property
    def elimination(self) -> tuple[np.ndarray, np.ndarray]:
        """The free columns' inverse normal matrix, and how they make up for each other column."""
        free = self.scaled_penalty == 0
        gram = (self.design.T @ (self.design[:, free].toarray() * self.weights[:, None])).T
        inverse = np.linalg.inv(gram[:, free] + np.diag(self.fixed_penalty[free]))
        return inverse, inverse @ (gram * ~free)


def solve(problem: RidgeProblem, strength: float) -> np.ndarray:
    """The coefficients at one strength of penalty."""
    pull = problem.design.T @ (problem.weights * problem.residuals(problem.prior))
    step = _solve_columns(
        problem, problem.weights[:, None], problem.penalty(strength)[:, None], pull[:, None]
    )
    return problem.prior + step[:, 0]


def cross_validator(
    problem: RidgeProblem, noise: np.ndarray, rng: np.random.Generator
) -> Callable[[float], float]:
    """Generalised cross-validation: a strength's error on unseen groups, RSS / (1 - leverage)^2.

    The textbook leverage, trace(H) / n, takes rows to be independent and equally noisy. Here it is
    z'Hz / z'z, where z is `noise` (the residuals of a stiff fit) with a random sign for each group:
    the same on average when that holds, and close to leaving out each group when it does not.
    """
    weights, start = problem.weights, problem.residuals(problem.prior)
    signs = rng.choice([-1.0, 1.0], (problem.groups.max() + 1, PROBES))[problem.groups]
    targets = np.column_stack([start, signs * noise[:, None]])
    right = (problem.design.T @ (targets * weights[:, None])).astype(np.float32)
    total_noise = max(weights @ noise**2, np.finfo(float).tiny)

    def error(strength: float) -> float:
        penalty = problem.penalty(strength)[:, None]
        solved = _solve_columns(problem, weights[:, None], penalty, right)
        leverage = float(_dots(right, solved)[1:].mean()) / total_noise
        return weights @ (start - problem.design @ solved[:, 0]) ** 2 / (1 - leverage) ** 2

    return error


def resample_groups(problem: RidgeProblem, resamples: int, rng: np.random.Generator) -> np.ndarray:
    """How often each group (row) is drawn in each bootstrap resample (column)."""
    groups = problem.groups.max() + 1
    return rng.multinomial(groups, np.full(groups, 1 / groups), resamples).T


def refit(
    problem: RidgeProblem,
    strength: float,
    coefficients: np.ndarray,
    counts: np.ndarray,
    prior_shifts: np.ndarray,
) -> np.ndarray:
    """The coefficients under each column of `counts`, with the prior moved by that of the shifts.

    Only the step away from the full fit is solved for, so single precision is ample.
    """
    penalty = problem.penalty(strength)[:, None]
    residuals = problem.residuals(coefficients).astype(np.float32)[:, None]
    prior_pull = penalty * ((problem.prior - coefficients)[:, None] + prior_shifts)
    transposed = problem.single_design.T
    steps = []
    for first in range(0, counts.shape[1], BATCH):
        batch = slice(first, first + BATCH)
        weights = counts[:, batch].astype(np.float32)[problem.groups]
        weights *= problem.weights.astype(np.float32)[:, None]
        pull = transposed @ (weights * residuals) + prior_pull[:, batch].astype(np.float32)
        steps.append(_solve_columns(problem, weights, penalty, pull))
    return coefficients[:, None] + np.hstack(steps)


def _solve_columns(
    problem: RidgeProblem, weights: np.ndarray, penalties: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """Solve (X'WX + P) b = right for each column, in the precision of `right`.

    `weights` has one column for all, or one for each; `penalties` is one column.
    """
    design = problem.single_design if right.dtype == np.float32 else problem.design
    weights, penalties = weights.astype(right.dtype), penalties.astype(right.dtype)

    # The free columns overlap with everything, so the preconditioner eliminates them exactly. The
    # rest are held firmly enough that their penalty stands in for their part of the system.
    free = problem.scaled_penalty == 0
    inverse, response = (each.astype(right.dtype) for each in problem.elimination)

    solution, direction, residual = np.zeros_like(right), np.zeros_like(right), right.copy()
    size = np.ones(right.shape[1], right.dtype)
    for iteration in range(MAX_ITERATIONS):
        guess = (residual - response.T @ residual[free]) / penalties
        guess[free] = inverse @ residual[free] - response @ guess
        size, last_size = _dots(residual, guess), size
        if iteration == 0:
            small_enough = size * TOLERANCE[right.dtype] ** 2
        if (size <= small_enough).all():
            return solution
        direction = guess + direction * _ratio(size, last_size)
        fitted = design @ direction
        fitted *= weights
        image = design.T @ fitted + penalties * direction
        length = _ratio(size, _dots(direction, image))
        solution += length * direction
        residual -= length * image
    raise ArithmeticError("The ridge regression did not converge.")


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", left, right)


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """Zero for a column that is already solved exactly."""
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)
