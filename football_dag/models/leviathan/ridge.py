"""Generalised ridge regression on a sparse design, and the size of its errors.

A fit minimises  sum_i weight_i (target_i - x_i . b)^2 + sum_j penalty_j (b_j - prior_j)^2.
With A = X'WX + P, noise of variance s and true values that lie about the prior with variances T,
the errors of the fit have the covariance

    s A^-1 + A^-1 (P T P - s P) A^-1,

which is what a bootstrap tends to if each resample also draws the prior. No random number is
needed, so the same football always gives the same intervals.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

TOLERANCE = 1e-9


@dataclass(frozen=True)
class RidgeProblem:
    """`blocks` numbers from 0 the sets of rows, such as leagues, that share few columns."""

    design: sparse.csr_array
    target: np.ndarray
    weights: np.ndarray
    blocks: np.ndarray
    penalty: np.ndarray
    prior: np.ndarray

    def residuals(self, coefficients: np.ndarray) -> np.ndarray:
        return self.target - self.design @ coefficients


def solve(problem: RidgeProblem) -> np.ndarray:
    """The coefficients, by conjugate gradients: no matrix of players by players is formed."""
    design, weights, penalty = problem.design, problem.weights, problem.penalty
    transposed = design.T
    system = LinearOperator(
        (len(penalty),) * 2,
        lambda b: transposed @ (weights * (design @ b)) + penalty * b,
        dtype=float,
    )
    scale = sparse.diags_array(1 / (design.power(2).T @ weights + penalty))
    pull = transposed @ (weights * problem.residuals(problem.prior))
    step, has_failed = cg(system, pull, rtol=TOLERANCE, M=scale)
    if has_failed:
        raise ArithmeticError("The ridge regression did not converge.")
    return problem.prior + step


def error_variances(
    problem: RidgeProblem,
    noise: float,
    truth: np.ndarray,
    partners: np.ndarray,
    is_shared: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The variance of each coefficient's error, and its covariance with that of its partner.

    `truth` is T. The columns that are `is_shared` run through every block, and the rest are taken
    block by block; one that is in two, as a player who changed league is, gets the lesser doubt.

    Partners must mirror each other, as attack and defence do: swapping them all leaves the problem
    as it was. Their sums and their differences are then two problems of half the size.
    """
    scaled = (problem.design * np.sqrt(problem.weights)[:, None]).tocsr()
    penalty, columns = problem.penalty, np.arange(len(partners))
    excess = penalty * (penalty * truth - noise)
    variances, covariances = np.full(len(penalty), np.inf), np.zeros(len(penalty))
    shared_precision = np.diag(penalty[is_shared])
    for block in range(problem.blocks.max() + 1):
        rows = scaled[problem.blocks == block]
        own = np.flatnonzero((rows.count_nonzero(axis=0) > 0) & ~is_shared & (columns <= partners))
        is_alone = own == partners[own]
        lengths = np.where(is_alone, 0.5, 0.5**0.5)
        first, second = ((rows[:, each] * lengths).tocsr() for each in (own, partners[own]))
        shared = rows[:, is_shared].toarray()
        shared_precision += shared.T @ shared

        halves = []
        for ours in (first + second, first - second):
            # By the mirroring, the product of `second` with them would be the same again.
            inverse = _inverse(2 * (first.T @ ours).toarray() + np.diag(penalty[own]))
            overlap = ours.T @ shared
            shared_precision -= overlap.T @ inverse @ overlap
            halves.append(noise * inverse.diagonal() + inverse**2 @ excess[own])
        of_sum, of_difference = halves
        variance = np.where(is_alone, of_sum, (of_sum + of_difference) / 2)
        is_surer = variance < variances[own]
        for each in (own[is_surer], partners[own[is_surer]]):
            variances[each] = variance[is_surer]
            covariances[each] = np.where(is_alone, of_sum, of_sum - variance)[is_surer]
    variances[is_shared] = noise * np.linalg.inv(shared_precision).diagonal()
    return variances.clip(min=0), covariances


def _inverse(matrix: np.ndarray) -> np.ndarray:
    """Of a positive definite matrix, for a third of the work of a general one."""
    upper, _ = linalg.lapack.dpotri(linalg.cholesky(matrix))
    return upper + np.triu(upper, 1).T
