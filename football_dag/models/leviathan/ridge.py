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
    """
    scaled = (problem.design * np.sqrt(problem.weights)[:, None]).tocsr()
    penalty = problem.penalty
    excess = penalty * (penalty * truth - noise)
    variances, covariances = np.full(len(penalty), np.inf), np.zeros(len(penalty))
    shared_precision = np.diag(penalty[is_shared])
    for block in range(problem.blocks.max() + 1):
        rows = scaled[problem.blocks == block]
        own = np.flatnonzero((rows.count_nonzero(axis=0) > 0) & ~is_shared)
        ours, shared = rows[:, own], rows[:, is_shared].toarray()
        inverse = _inverse((ours.T @ ours).toarray() + np.diag(penalty[own]))
        overlap = ours.T @ shared
        shared_precision += shared.T @ shared - overlap.T @ inverse @ overlap

        itself, partner = np.arange(len(own)), np.searchsorted(own, partners[own])
        variance, covariance = (
            noise * inverse[itself, other] + (inverse * inverse[other]) @ excess[own]
            for other in (itself, partner)
        )
        is_surer = (variance + variance[partner]) < variances[own] + variances[partners[own]]
        variances[own[is_surer]] = variance[is_surer]
        covariances[own[is_surer]] = covariance[is_surer]
    variances[is_shared] = noise * np.linalg.inv(shared_precision).diagonal()
    return variances.clip(min=0), covariances


def _inverse(matrix: np.ndarray) -> np.ndarray:
    """Of a positive definite matrix, for a third of the work of a general one."""
    upper, _ = linalg.lapack.dpotri(linalg.cholesky(matrix))
    return upper + np.triu(upper, 1).T
