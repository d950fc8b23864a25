"""The Hawkes estimator against planted truth, a quadratic-time likelihood and SciPy."""

import os
import sys
from itertools import compress
from subprocess import check_output

import numpy as np
import pytest
from scipy import optimize, stats

from football_dag.errors import NotEnoughData, UserError
from football_dag.models import hawkes
from football_dag.models.hawkes.study import football_like_process
from tests.figures import assert_stated


def draw(process, horizon, seed):
    return hawkes.simulate(process.baseline, process.alpha, process.beta, horizon, seed)


def small_process(seed, size=3):
    """Decays that differ a hundredfold, and rows from strong to absent."""
    random = np.random.default_rng(seed)
    branching = random.uniform(0, 0.9 / size, (size, size)) * (random.random((size, size)) < 0.6)
    decay = np.exp(random.uniform(-2, 3, size))
    return hawkes.HawkesProcess(random.uniform(0.05, 0.2, size), branching, decay)


def direct_row_likelihood(row, baseline, branching, decay, times, dimensions, horizon):
    ages = times[dimensions == row, None] - times
    kernels = np.where(ages > 0, decay * np.exp(-decay * np.abs(ages)), 0)
    expected = baseline * horizon - branching[dimensions] @ np.expm1(-decay * (horizon - times))
    return np.log(baseline + kernels @ branching[dimensions]).sum() - expected


def direct_likelihood(process, *events):
    rows = zip(process.baseline, process.branching, process.decay, strict=True)
    return sum(direct_row_likelihood(row, *values, *events) for row, values in enumerate(rows))


def simulation_study(minutes):
    errors, covered = [], []
    for seed in range(30):
        truth = football_like_process(seed)
        fit = hawkes.fit(*draw(truth, minutes * 60, seed), minutes * 60)
        linked = truth.alpha > 0
        errors.append(np.abs(fit.alpha - truth.alpha)[linked].sum() / truth.alpha.sum())
        covered.append(
            (np.abs(fit.branching - truth.branching) < 1.96 * fit.branching_error)[linked]
        )
    return np.mean(errors), np.concatenate(covered).mean()


def test_simulation_study_of_the_paper():
    errors, covered = np.transpose([simulation_study(each) for each in (300, 600, 1200, 2400)])
    assert (errors <= [0.23, 0.153, 0.115, 0.078]).all()
    assert ((covered > 0.91) & (covered < 0.97)).all()
    papers = [0.257, 0.193, 0.124, 0.114]
    assert_stated("| Minutes | 300", errors, papers)


@pytest.mark.parametrize("seed", range(5))
def test_likelihood_equals_the_direct_computation_with_ties_and_stretches(seed):
    truth, horizons = small_process(seed), [300.0, 0.5, 200.0]
    stretches = [draw(truth, horizon, seed + index) for index, horizon in enumerate(horizons)]
    stretches = [(np.round(times, 1), dimensions) for times, dimensions in stretches]
    events = *zip(*stretches, strict=True), horizons
    fit = hawkes.fit(*events)
    for process, value in (fit, fit.log_likelihood), (truth, hawkes.log_likelihood(truth, *events)):
        direct = sum(direct_likelihood(process, *stretch) for stretch in zip(*events, strict=True))
        assert value == pytest.approx(direct, abs=1e-7)


@pytest.mark.parametrize("seed", range(6))
def test_a_general_optimiser_does_no_better(seed):
    times, dimensions = draw(small_process(seed), 400, seed)
    log_decays = np.log([1 / 400, 1 / np.diff(times).min()])

    def loss(values, row):
        decay = np.exp(values[4])
        return -direct_row_likelihood(row, values[0], values[1:4], decay, times, dimensions, 400)

    bounds = [(1e-9, None), *[(0, None)] * 3, log_decays]
    reached = -sum(
        min(
            optimize.minimize(loss, [0.1] * 4 + [start], row, "L-BFGS-B", bounds=bounds).fun
            for start in (-3, 0, 3)
        )
        for row in range(3)
    )
    assert hawkes.fit(times, dimensions, 400).log_likelihood >= reached - 1e-6


def test_the_higher_of_two_distant_peaks_is_found():
    random = np.random.default_rng(0)
    slow, fast = random.uniform(0, 9000, (2, 600))
    followers = np.r_[
        slow + random.exponential(3, 600), fast[:300] + random.exponential(0.002, 300)
    ]
    fit = hawkes.fit(np.r_[slow, fast, followers], np.repeat([0, 1, 2], [600, 600, 900]), 9100)
    assert fit.decay[2] == pytest.approx(500, rel=0.2)


@pytest.mark.parametrize("seed", range(20))
def test_a_sample_hides_no_peak(seed, monkeypatch):
    """Three sources are followed, each at a pace of its own."""
    random = np.random.default_rng(seed)
    sources = [random.uniform(0, 19_000, random.integers(500, 3000)) for _ in range(3)]
    followed = [times[: random.integers(100, len(times))] for times in sources]
    waits = [random.exponential(np.exp(random.uniform(-5, 3)), len(times)) for times in followed]
    parts = [*sources, np.concatenate(followed) + np.concatenate(waits)]
    events = np.concatenate(parts), np.repeat(range(4), [*map(len, parts)]), 20_000
    sampled = hawkes.fit(*events)
    monkeypatch.setattr("football_dag.models.hawkes.decay.SAMPLE_GAIN", 1e12)
    assert sampled.log_likelihood == pytest.approx(hawkes.fit(*events).log_likelihood, abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_a_loose_tolerance_loses_no_more_than_it_allows(seed):
    events = *draw(football_like_process(seed), 18_000, seed), 18_000
    loose = hawkes.fit(*events, tolerance=0.01)
    reached = hawkes.log_likelihood(loose, *events)
    assert 0 <= hawkes.fit(*events).log_likelihood - reached < 12 * 0.01
    assert loose.log_likelihood == pytest.approx(reached, abs=12 * 0.01)


def test_rows_are_receivers():
    events = hawkes.simulate([0.2, 0.05], [[0, 0], [1.2, 0]], [1, 2], 30_000)
    fit = hawkes.fit(*events, 30_000)
    assert fit.branching == pytest.approx(np.array([[0, 0], [0.6, 0]]), abs=0.05)
    assert fit.beta[1] == pytest.approx([2, 2], rel=0.1)
    assert fit.alpha / fit.beta == pytest.approx(fit.branching)
    assert fit.offspring.sum(axis=1) + fit.baseline * fit.duration == pytest.approx(fit.counts)


def test_simulated_events_are_poisson_on_the_compensators_clock():
    truth = small_process(1)
    times, dimensions = draw(truth, 3000, 0)
    for row in range(3):
        own = times[dimensions == row]
        spent = -np.expm1(-truth.decay[row] * np.maximum(own[:, None] - times, 0))
        clock = truth.baseline[row] * own + spent @ truth.branching[row, dimensions]
        assert stats.kstest(np.diff(clock), "expon").pvalue > 0.01


def test_order_and_units_of_time_change_nothing():
    times, dimensions = draw(small_process(2), 2000, 0)
    shuffled = np.random.default_rng(0).permutation(len(times))
    fit = hawkes.fit(times, dimensions, 2000)
    assert np.array_equal(hawkes.fit(times[shuffled], dimensions[shuffled], 2000).alpha, fit.alpha)
    for unit in (1e-6, 1e6):
        rescaled = hawkes.fit(times * unit, dimensions, 2000 * unit)
        assert rescaled.branching == pytest.approx(fit.branching, abs=1e-3)


def test_a_warm_start_reaches_the_same_fit():
    truth = football_like_process(0)
    events = *draw(truth, 36_000, 0), 36_000
    warm = hawkes.fit(*events, start=truth)
    assert warm.branching == pytest.approx(hawkes.fit(*events).branching, abs=1e-4)


def test_an_empty_dimension_gets_zeros_and_changes_no_other():
    times, dimensions = draw(small_process(3), 1000, 0)
    fit = hawkes.fit(times, dimensions * 2, 1000, n_dimensions=6)
    assert not fit.baseline[1::2].any()
    assert not fit.branching[1::2].any()
    assert not fit.branching[:, 1::2].any()
    dense = hawkes.fit(times, dimensions, 1000)
    assert fit.branching[::2, ::2] == pytest.approx(dense.branching, abs=1e-4)


def test_an_unstable_fit_is_not_rescaled_and_gives_no_averages():
    fit = hawkes.fit(np.log(np.arange(1, 2000)), np.zeros(1999, int), np.log(2000))
    assert fit.spectral_radius > 1
    assert not fit.is_stable
    with pytest.raises(hawkes.UnstableProcess, match="spectral radius"):
        fit.mean_rates()
    with pytest.raises(hawkes.UnstableProcess):
        hawkes.simulate([1], [[2]], 1, 10)


def test_awkward_events_never_give_nan():
    for seed in range(200):
        random = np.random.default_rng(seed)
        count, size, unit = (
            random.integers(10, 60),
            random.integers(1, 8),
            10.0 ** random.integers(-6, 7),
        )
        times = np.round(random.random(count) ** random.choice([0, 1, 8]), random.integers(0, 6))
        fit = hawkes.fit(times * unit, random.integers(0, size, count), unit)
        parts = fit.baseline, fit.alpha, fit.beta, fit.branching_error, fit.log_likelihood
        assert all(np.isfinite(part).all() for part in parts), seed
        seen = fit.counts[fit.counts > 0]
        assert fit.log_likelihood >= seen @ (np.log(seen / unit) - 1) - 1e-6, seed


TIMES, ZEROS = list(range(12)), [0] * 12


@pytest.mark.parametrize(
    ("times", "dimensions", "horizon", "message"),
    [
        ([-1, *TIMES[1:]], ZEROS, 20, "between 0 and the horizon"),
        ([np.nan, *TIMES[1:]], ZEROS, 20, "nan does not"),
        (TIMES, ZEROS, 5, "between 0 and the horizon"),
        (TIMES, ZEROS, np.inf, "positive and finite"),
        (TIMES, ZEROS[1:], 20, "equally long"),
        (TIMES, [0.5] * 12, 20, "whole numbers"),
        (TIMES, [-1] * 12, 20, "whole numbers"),
        (TIMES, ["Messi"] * 12, 20, "whole numbers"),
        (TIMES, [25707] * 12, 20, "whole numbers"),
        ([TIMES, TIMES], [ZEROS, ZEROS], [20, 20, 20], "one per stretch"),
        (None, None, 20, "arrays of numbers"),
    ],
)
def test_bad_input_is_named(times, dimensions, horizon, message):
    with pytest.raises(UserError, match=message):
        hawkes.fit(times, dimensions, horizon)


@pytest.mark.parametrize("count", [0, 1, 9])
def test_too_few_events(count):
    with pytest.raises(NotEnoughData, match="at least 10 events"):
        hawkes.fit(TIMES[:count], ZEROS[:count], 20)


def test_a_refit_to_some_stretches_equals_a_fit_to_them_alone_at_those_decays():
    horizons = [900.0, 0.01, 700.0, 800.0]
    stretches = [draw(small_process(4), horizon, seed) for seed, horizon in enumerate(horizons)]
    events = *zip(*stretches, strict=True), horizons
    whole = hawkes.fit(*events, decay_range=(2, 2))
    parts = np.array([[1, 1, 0, 1], [0, 0, 1, 0], [1, 1, 1, 1]], bool)
    for is_chosen, refit in zip(parts, hawkes.refit(whole, *events, parts), strict=True):
        alone = hawkes.fit(*([*compress(each, is_chosen)] for each in events), decay_range=(2, 2))
        for name in ("baseline", "branching", "offspring", "counts", "duration", "log_likelihood"):
            assert getattr(refit, name) == pytest.approx(getattr(alone, name), abs=1e-5), name
        assert refit.information == pytest.approx(alone.information, rel=1e-3)


def test_a_refit_keeps_each_receivers_decay_and_gives_zeros_to_one_without_events():
    first, second = (draw(small_process(4), 900, seed) for seed in (0, 1))
    second = tuple(each[second[1] != 2] for each in second)
    events = *zip(first, second, strict=True), 900
    whole = hawkes.fit(*events)
    both, last = hawkes.refit(whole, *events, np.array([[True, True], [False, True]]))
    assert both.alpha == pytest.approx(whole.alpha, abs=1e-3)
    assert last.log_likelihood == pytest.approx(direct_likelihood(last, *second, 900))
    assert not np.r_[last.baseline[2], last.branching[2], last.branching_error[:, 2]].any()


@pytest.mark.slow
def test_freshly_compiled_code_rounds_as_the_cached_does(tmp_path):
    script = """
from football_dag.models import hawkes
from football_dag.models.hawkes.study import football_like_process
truth = football_like_process(0)
events = hawkes.simulate(truth.baseline, truth.alpha, truth.beta, 36_000)
print(hawkes.fit(*events, 36_000).branching.tobytes())
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    fresh, cached = (check_output([sys.executable, "-c", script], env=environment) for _ in "12")
    assert fresh == cached
