"""Multivariate Hawkes processes with exponential kernels: a fast estimator and a simulator.

    intensity_i(t) = baseline_i + sum over earlier events (s, j) of alpha_ij exp(-beta_i (t - s))

Rows are receivers and columns are sources. `branching = alpha / beta` is the expected number of
events in dimension i that one event in dimension j sets off directly.
"""

from football_dag.models.hawkes.estimator import HawkesFit, fit, log_likelihood, refit
from football_dag.models.hawkes.process import HawkesProcess, UnstableProcess, simulate

__all__ = [
    "HawkesFit",
    "HawkesProcess",
    "UnstableProcess",
    "fit",
    "log_likelihood",
    "refit",
    "simulate",
]
