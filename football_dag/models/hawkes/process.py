"""A Hawkes process with known parameters: what it implies, and draws from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from football_dag.errors import NotEnoughData
from football_dag.models.hawkes.events import InvalidInput


class UnstableProcess(NotEnoughData):
    """Events multiply without end, so there are no long-run averages."""


@dataclass(frozen=True, eq=False)
class HawkesProcess:
    baseline: np.ndarray
    """Events per unit of time that nothing set off, per dimension."""
    branching: np.ndarray
    """Direct offspring in the row's dimension of one event in the column's."""
    decay: np.ndarray
    """How fast excitation fades, per unit of time, per receiver."""

    @property
    def beta(self) -> np.ndarray:
        """The decays in the shape of `alpha`: constant along each row."""
        return np.repeat(self.decay[:, None], len(self.decay), axis=1)

    @property
    def alpha(self) -> np.ndarray:
        """The jump in the row's intensity at an event in the column's dimension."""
        return self.branching * self.beta

    @cached_property
    def spectral_radius(self) -> float:
        return float(np.abs(np.linalg.eigvals(self.branching)).max())

    @property
    def is_stable(self) -> bool:
        # No eigenvalue exceeds the largest column sum, which is far quicker to find.
        return bool(self.branching.sum(axis=0).max() < 1) or self.spectral_radius < 1

    def descendants(self) -> np.ndarray:
        """Offspring over all generations, K (I - K)^-1, laid out like `branching`."""
        self.require_stable()
        return np.linalg.solve(np.eye(len(self.decay)) - self.branching, self.branching)

    def mean_rates(self) -> np.ndarray:
        """Long-run events per unit of time, (I - K)^-1 baseline."""
        return self.baseline + self.descendants() @ self.baseline

    def require_stable(self) -> None:
        if not self.is_stable:
            raise UnstableProcess(
                f"the process is unstable: its spectral radius is {self.spectral_radius:.2f}, "
                "and long-run averages need one below 1"
            )


def simulate(
    baseline: ArrayLike, alpha: ArrayLike, beta: ArrayLike, horizon: float, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Draw the times, in order, and the dimensions of a stable process on [0, horizon].

    `beta` is one decay, one per receiver, or a matrix that is constant along each row.
    The draw goes a generation at a time, after Hawkes and Oakes (1974).
    """
    process = _checked_process(baseline, alpha, beta)
    process.require_stable()
    if not 0 < horizon < np.inf:
        raise InvalidInput(f"the horizon must be positive and finite, not {horizon}")
    random = np.random.default_rng(seed)
    dimensions = np.repeat(
        np.arange(len(process.decay)), random.poisson(process.baseline * horizon)
    )
    times = random.uniform(0, horizon, len(dimensions))
    generations = [(times, dimensions)]
    while len(times):
        children = random.poisson(process.branching.T[dimensions])
        parents, dimensions = np.divmod(
            np.repeat(np.arange(children.size), children.ravel()), len(process.decay)
        )
        times = times[parents] + random.exponential(1 / process.decay[dimensions])
        times, dimensions = times[times <= horizon], dimensions[times <= horizon]
        generations.append((times, dimensions))
    times, dimensions = map(np.concatenate, zip(*generations, strict=True))
    order = np.argsort(times, kind="stable")
    return times[order], dimensions[order]


def _checked_process(baseline: ArrayLike, alpha: ArrayLike, beta: ArrayLike) -> HawkesProcess:
    rates = np.atleast_1d(np.asarray(baseline, dtype=float))
    jumps = np.atleast_2d(np.asarray(alpha, dtype=float))
    decays = np.atleast_1d(np.asarray(beta, dtype=float))
    size = len(rates)
    if rates.ndim != 1 or jumps.shape != (size, size) or len(decays) not in (1, size):
        raise InvalidInput(
            f"{size} baselines need a {size} by {size} alpha, and 1 or {size} decays"
        )
    decays = decays.reshape(len(decays), -1)
    if not all(np.isfinite(part).all() and (part >= 0).all() for part in (rates, jumps, decays)):
        raise InvalidInput("baseline, alpha and beta must be finite and not negative")
    if (decays == 0).any() or (decays != decays[:, :1]).any():
        raise InvalidInput("beta must hold one positive decay per receiver")
    return HawkesProcess(rates, jumps / decays[:, :1], np.broadcast_to(decays[:, 0], size))
