import numpy as np
import pandas as pd
import pytest

from football_dag.errors import NotEnoughData
from football_dag.models.chemistry.examples import clean_examples
from football_dag.models.chemistry.features import build_profiles
from football_dag.models.chemistry.intervals import fit_spread
from football_dag.models.chemistry.predictor import Predictor, describe_pairs
from football_dag.models.chemistry.profiles import ZONE_COLUMNS
from football_dag.models.chemistry.study import study


@pytest.fixture(scope="module")
def season(demo):
    return [demo.table(name, season="2024-25") for name in ("profile_zones", "jxt_alternate")]


@pytest.fixture(scope="module")
def fitted(season):
    return study(*season)


def test_swapping_a_pair_or_storing_the_model_changes_no_prediction(season, fitted):
    profiles = build_profiles(season[0])
    a, b = np.random.default_rng(0).integers(len(profiles.who), size=(2, 3000))
    one_way, other_way = (
        describe_pairs(profiles, pd.DataFrame(pair)).features
        for pair in ({"a": a, "b": b}, {"a": b, "b": a})
    )
    predicted = fitted.predictor.predict(one_way)
    assert predicted.std() > 0.005
    np.testing.assert_array_equal(fitted.predictor.predict(other_way), predicted)
    restored = Predictor.from_bytes(fitted.predictor.to_bytes())
    np.testing.assert_array_equal(restored.predict(one_way), predicted)


def test_clean_features_know_nothing_of_the_rounds_that_they_predict(season):
    zones, observed = season
    changed = zones.copy()
    for column in [*ZONE_COLUMNS, "xt"]:
        changed[column] = zones[column].where(~zones.is_odd_round, zones[column] * 3)
    before, after = (clean_examples(build_profiles(z, True), observed) for z in (zones, changed))
    is_odd = before.frame.is_odd_round.to_numpy()
    np.testing.assert_array_equal(before.features[is_odd], after.features[is_odd])
    assert not np.allclose(before.features[~is_odd], after.features[~is_odd])


def test_a_published_prediction_knows_nothing_of_the_matches_beside_it(season, fitted):
    zones, observed = season
    is_changed = ~zones.is_odd_round & (zones.league == zones.league[0])
    changed = zones.copy()
    for column in [*ZONE_COLUMNS, "xt"]:
        changed[column] = zones[column].where(~is_changed, zones[column] * 3)
    before, after = (each.predictions(900) for each in (fitted, study(changed, observed)))
    own = before.league == zones.league[0]
    pd.testing.assert_series_equal(before.predicted_jxt_p90[own], after.predicted_jxt_p90[own])
    assert not np.allclose(before.reverse_jxt_p90[own], after.reverse_jxt_p90[own])
    even = before.merge(observed[~observed.is_odd_round])
    np.testing.assert_allclose(even.unseen_jxt_p90, 90 * even.jxt / even.shared_minutes)


def test_other_ids_change_no_prediction(season):
    zones, observed = (rows[rows.league == season[0].league[0]] for rows in season)

    def reversed_ids(ids):
        return (10**9 - ids.astype(int)).astype(str)

    renamed = study(
        zones.assign(team_id=reversed_ids(zones.team_id), player_id=reversed_ids(zones.player_id)),
        observed.assign(
            team_id=reversed_ids(observed.team_id),
            player_a_id=reversed_ids(observed.player_b_id),
            player_b_id=reversed_ids(observed.player_a_id),
        ),
    )
    before, after = (each.predictions(900) for each in (study(zones, observed), renamed))
    for column in ("predicted_jxt_p90", "predicted_jxt_p90_high"):
        np.testing.assert_allclose(np.sort(before[column]), np.sort(after[column]), atol=1e-5)


@pytest.mark.parametrize("held_out", ["league", "team"])
def test_a_prediction_never_saw_its_own_league_or_team(season, held_out):
    zones, observed = season
    if held_out == "team":
        zones, observed = (rows[rows.league == zones.league[0]] for rows in season)
    column = {"league": "league", "team": "team_id"}[held_out]
    changed = observed.assign(jxt=observed.jxt + (observed[column] == zones[column][0]))
    before, after = (study(zones, rows) for rows in (observed, changed))
    is_same = before.team_mates.predicted == after.team_mates.predicted
    assert before.held_out == held_out
    assert is_same[before.team_mates[column] == zones[column][0]].all()
    assert not is_same.all()


def test_one_club_is_too_little_to_learn_from(season):
    with pytest.raises(NotEnoughData, match="several teams"):
        study(*(rows[rows.team_id == season[0].team_id[0]] for rows in season))


def test_intervals_cover_planted_errors_and_widen_for_signings():
    rng = np.random.default_rng(0)

    def draw(noise, pairs=6000):
        predicted, minutes = rng.gamma(2, 0.02, pairs), rng.uniform(200, 2000, pairs)
        errors = noise * predicted * rng.normal(size=pairs) / np.sqrt(minutes)
        a, b = rng.integers(400, size=(2, pairs))
        frame = pd.DataFrame({"a": a, "b": b, "predicted": predicted, "shared_minutes": minutes})
        return frame.assign(jxt_p90=predicted + errors, expected_links=5.0, profile_minutes=900.0)

    spread = fit_spread(draw(15), draw(25), 0.9)
    for is_signing, fresh in enumerate([draw(15), draw(25)]):
        low, high = spread.margins(fresh, is_signing=bool(is_signing))
        covered = (fresh.jxt_p90 - fresh.predicted).between(low, high).mean()
        assert covered == pytest.approx(0.9, abs=0.02)
