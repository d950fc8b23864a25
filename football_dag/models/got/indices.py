"""The four indices of each slot, with their standard errors.

With K the branching matrix, G = (I - K)^-1, r = G baseline the long-run rates, t the outcome's
dimension and p a slot:

    direct           K[t, p]
    indirect         G[t, p]
    direct rate      r[p] K[t, p]
    indirect rate    r[p] G[t, p] / G[p, p]

The last equals the paper's fall in threats when p is removed: r[p] / G[p, p] is the rate of touches
by p that have no touch by p among their ancestors.
"""

import numpy as np

from football_dag.models.got.shapes import SLOTS
from football_dag.models.got.touches import OUTCOME
from football_dag.models.hawkes import HawkesFit, HawkesProcess

NORMAL_QUANTILE = 1.96
PAPER_SECONDS = 90 * 60
INDICES = ["got_direct", "got_indirect", "got_direct_p90", "got_indirect_p90"]


def indices(process: HawkesProcess) -> np.ndarray:
    """The four indices by slot; the rates are per second of the compressed clock."""
    total = np.eye(SLOTS + 1) + process.descendants()
    direct, indirect, rate = np.maximum(
        [process.branching[OUTCOME], total[OUTCOME], total @ process.baseline], 0
    )
    return np.array([direct, indirect, rate * direct, rate * indirect / total.diagonal()])[
        :, :SLOTS
    ]


def index_columns(fit: HawkesFit, minutes: float, slots: np.ndarray) -> dict[str, np.ndarray]:
    """The indices of some slots (from 1), each with a 95% interval by the delta method.

    `_p90` is per 90 real minutes, and `_paper_p90` per 90 minutes of the compressed clock.
    """
    values, gradients = indices(fit)[:, slots - 1], _gradients(fit, slots - 1)
    errors = np.sqrt(((fit.covariance @ gradients[..., None])[..., 0] * gradients).sum(axis=(2, 3)))
    real_seconds = fit.duration / minutes * 90
    columns: dict[str, np.ndarray] = {}
    for name, index, scale in (
        ("got_direct", 0, 1),
        ("got_indirect", 1, 1),
        ("got_direct_p90", 2, real_seconds),
        ("got_indirect_p90", 3, real_seconds),
        ("got_direct_paper_p90", 2, PAPER_SECONDS),
        ("got_indirect_paper_p90", 3, PAPER_SECONDS),
    ):
        columns |= with_interval(name, scale * values[index], scale * errors[index])
    return columns


def with_interval(name: str, value: np.ndarray, error: np.ndarray) -> dict[str, np.ndarray]:
    margin = NORMAL_QUANTILE * error
    return {
        name: value,
        f"{name}_low": np.maximum(value - margin, 0),
        f"{name}_high": value + margin,
    }


def _gradients(process: HawkesProcess, slots: np.ndarray) -> np.ndarray:
    """By index, slot, receiver and weight (the baseline, then the sources)."""
    size = len(process.decay)
    total = np.eye(size) + process.descendants()
    rates = total @ process.baseline
    # dG[i, j] = G[i, :] dK G[:, j], and dr[i] = G[i, :] (dbaseline + dK r).
    from_slot = np.column_stack([np.zeros(len(slots)), total.T[slots]])[:, None, :]
    d_indirect = total[OUTCOME, :, None] * from_slot
    d_returns = total[slots, :, None] * from_slot
    d_rate = total[slots, :, None] * np.append(1, rates)
    d_direct = np.zeros_like(d_rate)
    d_direct[np.arange(len(slots)), OUTCOME, slots + 1] = 1

    direct, indirect, returns, rate = (
        np.maximum(part, 0)[:, None, None]
        for part in (
            process.branching[OUTCOME, slots],
            total[OUTCOME, slots],
            total[slots, slots],
            rates[slots],
        )
    )
    d_without = d_rate * indirect + rate * d_indirect - rate * indirect / returns * d_returns
    return np.array([d_direct, d_indirect, d_rate * direct + rate * d_direct, d_without / returns])
