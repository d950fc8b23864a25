import numpy as np
import pytest

from football_dag.models.style.evaluation import score_styles
from football_dag.models.style.space import in_role_units, nearest, similarity
from tests.figures import assert_stated


def halves(differences, players=600):
    """Ten features in which players differ, and thirty of form that all rise and fall together."""
    rng = np.random.default_rng(0)
    rates = np.ones((players, 40)) * 5
    rates[:, :10] *= np.exp(rng.normal(0, differences, (players, 10)))
    form = np.exp(rng.normal(0, 0.3, (2, players, 1)) * (np.arange(40) >= 10))
    return rng.poisson(10 * rates * form) / 10


def test_planted_styles_are_found_through_noise_that_misleads_plain_distance():
    first, _ = score_styles(*halves(0.5), 450, seed=0)
    assert first.value > 0.85 and first.value > first.baseline_value + 0.3


def test_players_who_do_not_differ_are_found_only_by_chance():
    _, in_ten = score_styles(*halves(0), 450, seed=0)
    assert in_ten.value < 3 * 10 / 600


def test_the_nearest_are_those_of_a_full_sort():
    these, those = np.random.default_rng(0).normal(size=(2, 700, 3))
    apart = ((these[:, None] - those) ** 2).sum(axis=2)
    rows, distances = nearest(these, those, 5)
    assert (rows == apart.argsort(axis=1)[:, :5]).all()
    assert distances == pytest.approx(np.sort(apart, axis=1)[:, :5])


def test_a_typical_pair_of_one_role_is_half_alike():
    roles = np.arange(400) % 2
    places = np.random.default_rng(0).normal(size=(400, 30)) + 50 * roles[:, None]
    places = in_role_units(places, roles, np.ones(400, bool))
    alike = similarity(((places[2:] - places[:-2]) ** 2).sum(axis=1))
    assert np.median(alike) == pytest.approx(0.5, abs=0.03)


def test_real_players_odd_matches_find_their_even_ones(real_lake):
    lake = real_lake("wyscout", ["similarity_scores"])
    scores = lake.table("similarity_scores", league="england").set_index("metric")
    assert scores.value["own self is the nearest"] > 0.58
    assert scores.value["own self is in the nearest ten"] > 0.86
    assert (scores.difference_low > 0.15).all()
    scores = scores.loc[["own self is the nearest", "own self is in the nearest ten"]]
    assert_stated("Among the # players with", scores.n.max())
    assert_stated("first # of the time, and in the nearest ten #", scores.value)
    assert_stated("merely standardised, give # and #", scores.baseline_value)
