"""Seasons arrive in any order and in any amount, and the lake ends as if built from nothing."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import football_dag
from football_dag.simulation import planted_truth
from tests.figures import assert_stated

CHAINED = ("shot_xg", "finishing", "shot_stopping", "leviathan_ratings", "xpar")


def deliver(lake, folder, season_files, matches=None, change_shots=None):
    """Add a season of plain tables, or those of its matches that the query `matches` keeps."""
    folder.mkdir()
    listed = pd.read_csv(season_files / "matches.csv")
    kept = listed.query(matches)["match_id"] if matches else listed["match_id"]
    for name in ("matches", "appearances", "shots"):
        table = pd.read_csv(season_files / f"{name}.csv").merge(kept)
        table = change_shots(table) if change_shots and name == "shots" else table
        table.to_csv(folder / f"{name}.csv", index=False)
    football_dag.add(lake, folder)


def nets(lake, season):
    football_dag.build(lake, select=["xpar"])
    return lake.table("leviathan_ratings", season=season)["net"]


@pytest.mark.slow
def test_a_late_and_a_corrected_season_end_in_the_same_ratings(real_data, real_lake, tmp_path):
    files, lake = real_data / "tables/understat-epl", football_dag.Lake(tmp_path / "lake")
    for season in ("2021-22", "2017-18", "2019-20", "2018-19"):
        football_dag.add(lake, files / season)
    deliver(lake, tmp_path / "wrong", files / "2020-21", change_shots=lambda s: s.eval("x = x - 1"))
    without_first = nets(lake, "2021-22")

    football_dag.add(lake, files / "2016-17")
    with_first, before_correction = nets(lake, "2021-22"), nets(lake, "2019-20")
    assert not with_first.equals(without_first)

    football_dag.add(lake, files / "2020-21")
    assert not nets(lake, "2021-22").equals(with_first)
    assert nets(lake, "2019-20").equals(before_correction)

    from_nothing = real_lake("tables/understat-epl", ["xpar"])
    for table in CHAINED:
        pd.testing.assert_frame_equal(
            lake.table(table), from_nothing.table(table), check_exact=True
        )


def test_other_ids_change_nothing_and_one_match_less_changes_little(real_data, real_lake, tmp_path):
    files, rng = real_data / "tables/understat-epl/2016-17", np.random.default_rng(0)
    tables = {
        name: pd.read_csv(files / f"{name}.csv") for name in ("matches", "appearances", "shots")
    }
    new_ids = rng.permutation(20_000)
    (tmp_path / "renamed").mkdir()
    for name, table in tables.items():
        for column in table.filter(regex="_id$"):
            table[column] = new_ids[table[column]]
        table.to_csv(tmp_path / "renamed" / f"{name}.csv", index=False)
    renamed, shorter = (football_dag.Lake(tmp_path / name) for name in ("one", "other"))
    football_dag.add(renamed, tmp_path / "renamed")
    deliver(shorter, tmp_path / "shorter", files, "index != 100")

    def built(lake):
        football_dag.build(lake, select=["xpar", "leviathan_scores", "xpar_scores", "xg_scores"])
        return lake

    def points(lake):
        table = lake.table("xpar", season="2016-17").set_index(["player_name", "team_name"])
        return table[["xpar", "xpar_low", "xpar_high"]].sort_index()

    whole = real_lake("tables/understat-epl", ["xpar", "leviathan_scores"])
    np.testing.assert_allclose(points(built(renamed)), points(whole), atol=1e-4)
    for table in ("leviathan_scores", "xpar_scores", "xg_scores"):
        scores = (
            lake.table(table, season="2016-17").filter(regex="value|difference")
            for lake in (renamed, whole)
        )
        np.testing.assert_allclose(*scores, atol=1e-3)
    moved = (points(built(shorter)) - points(whole))["xpar"].abs()
    assert moved.mean() < 0.015
    assert moved.max() < 0.3


def test_the_plain_setting_gives_the_baseline_that_the_scores_name(real_data, tmp_path):
    lake = football_dag.Lake(tmp_path / "lake")
    deliver(lake, tmp_path / "files", real_data / "tables/understat-epl/2016-17", "index < 60")
    (lake.root / "settings.toml").write_text("[leviathan]\nplain = true\n")
    lake = football_dag.Lake(lake.root)
    football_dag.build(lake, select=["midpoint_ratings"])
    ratings, frozen = lake.table("leviathan_ratings"), lake.table("midpoint_ratings")
    assert not ratings[["net_from_signs", "net_from_squad"]].any(axis=None)
    assert frozen["net"].std() > 0
    np.testing.assert_allclose(frozen["net"], frozen["plain_net"])


def test_thin_seasons_get_what_their_data_can_bear(real_data, tmp_path):
    files, lake = real_data / "tables/understat-epl", football_dag.Lake(tmp_path / "lake")
    thin = {
        "2016-17": "index < 1",
        "2017-18": "index < 60",
        "2018-19": "home_team == 'Liverpool' or away_team == 'Liverpool'",
        "2019-20": "index < 1",
    }
    for season, matches in thin.items():
        deliver(lake, tmp_path / season, files / season, matches)
    football_dag.build(lake, select=["xpar", "leviathan_scores", "expected_table"])

    def seasons(table):
        return sorted(set(lake.table(table)["season"]))

    assert seasons("shot_xg") == ["2017-18", "2018-19", "2019-20"]
    assert seasons("leviathan_ratings") == ["2017-18", "2018-19"]
    assert seasons("xpar") == ["2017-18", "2018-19"]
    assert seasons("expected_table") == ["2017-18"]
    assert lake.table("leviathan_ratings")["net"].abs().max() < 0.4


def test_the_demos_planted_effects_come_through_the_whole_pipeline(demo_lake):
    lake, truth = demo_lake(["xpar"]), planted_truth().players.set_index("player_id")
    ratings = lake.table("leviathan_ratings", season="2024-25").query("minutes >= 450")
    skills = lake.table("skill_state", season="2024-25").drop_duplicates(["player_id", "skill"])
    skills = skills.set_index("player_id")
    found = {
        **{name: ratings.set_index("player_id")[name] for name in ("attack", "defence", "net")},
        "finishing": skills.query("skill == 'foot' and information > 2")["effect"],
        "shot_stopping": -skills.query("skill == 'keeper'")["effect"],
    }
    for name, estimates in found.items():
        planted = truth.loc[estimates.index, name]
        shuffles = (estimates.sample(frac=1, random_state=seed).to_numpy() for seed in range(200))
        by_chance = pd.Series(planted.corr(pd.Series(each, planted.index)) for each in shuffles)
        assert estimates.corr(planted) > by_chance.quantile(0.99), name


def test_the_demos_intervals_hold_what_was_planted(demo_lake):
    lake, truth = demo_lake(["xpar"]), planted_truth().players.set_index("player_id")
    segments, shots = lake.table("segment_xg"), lake.table("shot_xg")
    # Planted effects are on the logarithmic scale, so a unit is worth a side's usual xG.
    rate = 45 * (segments["home_xg"] + segments["away_xg"]).sum() / segments["minutes"].sum()
    ratings = lake.table("leviathan_ratings")
    held = (rate * ratings["player_id"].map(truth["net"])).between(
        ratings["net_low"], ratings["net_high"]
    )
    assert held.groupby(ratings["season"]).mean().between(0.93, 0.995).all()

    def goals(people, team, effect):
        added = expit(logit(shots["xg"]) + shots[people].map(effect)) - shots["xg"]
        return added.groupby([shots["season"], shots[people], shots[team]]).sum()

    points = lake.table("xpar").set_index(["season", "player_id", "team_id"])
    skill = goals("player_id", "team_id", truth["finishing"]).reindex(
        points.index, fill_value=0
    ) - goals("keeper_id", "opponent_id", -truth["shot_stopping"]).reindex(
        points.index, fill_value=0
    )
    points = points.reset_index()
    planted = (
        rate * points["player_id"].map(truth["net"]) + 90 * skill.to_numpy() / points["minutes"]
    )
    worth = (
        lake.table("win_model").query("term == 'points_per_goal'").groupby("season")["value"].mean()
    )
    errors = planted * points["season"].map(worth) - points["xpar_p90"]
    # Each role's level is taken as known.
    errors -= errors.groupby([points["season"], points["role"]]).transform("mean")
    is_held = (errors.abs() < 1.96 * points["xpar_p90_sd"])[points["minutes"] >= 450]
    assert 0.92 < is_held.mean() < 0.995
    assert_stated("hold # of the planted effects and # of the points", held.mean(), is_held.mean())
