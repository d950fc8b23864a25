"""The simulation study of Baouan et al. (2023, section 4.2): football-like processes."""

import numpy as np

from football_dag.models.hawkes.process import HawkesProcess

DIMENSIONS = 12


def football_like_process(seed: int) -> HawkesProcess:
    """A stable process, in seconds, drawn as in the paper; 40% of its links are absent."""
    random = np.random.default_rng(seed)
    while True:
        baseline, decay = random.uniform(0.006, 0.01, DIMENSIONS), random.uniform(0.5, 1)
        alpha = (random.geometric(0.4, (DIMENSIONS, DIMENSIONS)) - 1) / 40
        process = HawkesProcess(baseline, alpha / decay, np.full(DIMENSIONS, decay))
        if process.is_stable:
            return process
