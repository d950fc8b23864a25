"""The indices against the paper's definitions, and their intervals against planted truth."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from football_dag.errors import NotEnoughData
from football_dag.models import hawkes
from football_dag.models.got.estimate import estimate
from football_dag.models.got.indices import INDICES, index_columns, indices
from football_dag.models.got.touches import Stretch
from football_dag.models.hawkes.study import football_like_process
from tests.figures import assert_stated

MATCH_SECONDS = 3400


def planted_team(seed):
    """At the pace of real play, with a goalkeeper and defenders who set off no threat directly."""
    process = football_like_process(seed)
    branching = process.branching * 0.6 / process.spectral_radius
    branching[11, :6] = 0
    return hawkes.HawkesProcess(process.baseline * 0.7, branching, np.full(12, 0.15))


def played(process, matches, seed):
    stretches = []
    for match in range(matches):
        times, dimensions = hawkes.simulate(
            process.baseline, process.alpha, process.beta, MATCH_SECONDS, 100 * seed + match
        )
        minute = times / MATCH_SECONDS * 90
        stretches.append(
            Stretch(str(match), 0, 90, MATCH_SECONDS, times, dimensions, minute, minute, minute)
        )
    return stretches


def test_indices_equal_the_papers_definitions():
    process = football_like_process(0)
    branching, rates = process.branching, process.mean_rates()
    generations = sum(np.linalg.matrix_power(branching, power) for power in range(1, 200))
    for slot, values in enumerate(indices(process).T):
        is_kept = np.arange(12) != slot
        without = replace(
            process,
            baseline=process.baseline * is_kept,
            branching=branching * np.outer(is_kept, is_kept),
        )
        direct, fall = branching[11, slot], rates[11] - without.mean_rates()[11]
        assert values == pytest.approx([direct, generations[11, slot], rates[slot] * direct, fall])


def test_intervals_equal_those_from_drawing_the_parameters():
    truth = planted_team(0)
    fit = estimate(played(replace(truth, branching=truth.branching + 0.01), 100, 0)).fit
    random = np.random.default_rng(0)
    weights = np.column_stack([fit.baseline, fit.branching])
    draws = [
        random.multivariate_normal(*row, 1000) for row in zip(weights, fit.covariance, strict=True)
    ]
    processes = [
        hawkes.HawkesProcess(draw[:, 0], draw[:, 1:], fit.decay) for draw in np.stack(draws, 1)
    ]
    spread = np.std([indices(process)[:, 6:] for process in processes], axis=0)
    columns = index_columns(fit, fit.duration * 90, np.arange(7, 12))
    margins = [columns[f"{name}_high"] - columns[name] for name in INDICES]
    assert np.array(margins) == pytest.approx(1.96 * spread, rel=0.15)


def coverage(matches, seeds):
    covered = []
    for seed in range(seeds):
        process = planted_team(seed)
        fit = estimate(played(process, matches, seed))
        columns = index_columns(fit.fit, fit.minutes, np.arange(1, 12))
        truth = indices(process) * np.array([[1], [1], [MATCH_SECONDS], [MATCH_SECONDS]])
        low, high = (
            np.array([columns[name + end] for name in INDICES]) for end in ("_low", "_high")
        )
        covered.append((low <= truth) & (truth <= high))
    return np.mean(covered, axis=(0, 2))


def test_intervals_cover_the_planted_indices():
    shares = np.array([coverage(matches, 60) for matches in (7, 30)])
    assert (shares > 0.92).all()
    assert (shares < 0.99).all()
    assert_stated("cover the planted indices # to # of the time", shares.min(), shares.max())


def test_a_planted_circuit_comes_first():
    branching = np.full((12, 12), 0.02)
    branching[2, 5] = branching[10, 2] = branching[11, 10] = 0.4
    process = hawkes.HawkesProcess(np.full(12, 0.008), branching, np.full(12, 0.15))
    circuits = estimate(played(process, 15, 0)).circuits(pd.Series([None] * 10 + ["Winger"]))
    best = circuits[circuits["rank"] == 1]
    assert best["circuit"].tolist() == ["slot 3 > Winger", "slot 6 > slot 3 > Winger"]
    expected = process.mean_rates()[5] * MATCH_SECONDS * 0.4**3
    assert best["threats_p90"].iloc[1] == pytest.approx(expected, rel=0.3)


def test_too_little_play_gives_a_reason():
    with pytest.raises(NotEnoughData, match="only 540 minutes, where a fit needs 600"):
        estimate(played(planted_team(0), 6, 0))
