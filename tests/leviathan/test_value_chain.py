"""Seasons arrive in any order and in any amount, and the lake ends as if built from nothing."""

import pandas as pd

import football_dag
from football_dag.simulation import planted_truth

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
    football_dag.build(lake, select=["xpar", "leviathan_scores"])

    def seasons(table):
        return sorted(set(lake.table(table)["season"]))

    assert seasons("shot_xg") == ["2017-18", "2018-19", "2019-20"]
    assert seasons("leviathan_ratings") == ["2017-18", "2018-19"]
    assert seasons("expected_table") == seasons("xpar") == ["2017-18"]
    assert lake.table("leviathan_ratings")["net"].abs().max() < 0.2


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
