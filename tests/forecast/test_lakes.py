import json
import shutil

import numpy as np
import pandas as pd
import pytest

import football_dag
from football_dag.models.forecast.scorelines import RESULTS
from football_dag.pipeline.rewinding import rewind
from football_dag.simulation import simulate

TABLES = ["match_forecasts", "team_strength"]


def built(root, *folders, select=TABLES):
    for folder in folders:
        football_dag.add(root, folder)
    football_dag.build(root, select=select)
    return football_dag.Lake(root)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seasons")
    simulate(folder, leagues=1, teams=4, seasons=2)
    return folder


@pytest.fixture(scope="module")
def lake(files, tmp_path_factory):
    return built(tmp_path_factory.mktemp("built") / "lake", files)


def test_changing_a_match_changes_no_forecast_up_to_its_own(files, lake, tmp_path):
    """One side's shots become sitters and its passes reach the goal line, in the raw file."""
    match = lake.table("fixtures", season="2024-25").query("round == 4").iloc[0]
    file = shutil.copytree(files, tmp_path / "files") / "events" / f"{match.match_id}.json"
    events = json.loads(file.read_text())
    for event in (each for each in events if str(each["team"]["id"]) == match.home_team_id):
        if "shot" in event:
            event["location"], event["shot"]["statsbomb_xg"] = [118, 40], 0.9
        elif "pass" in event:
            event["pass"]["end_location"] = [110, 40]
    file.write_text(json.dumps(events))
    changed = built(tmp_path / "lake", tmp_path / "files")
    day = match.kickoff.normalize()
    for table, end in zip(TABLES, [day + pd.Timedelta(days=1), day], strict=True):
        old, new = lake.table(table), changed.table(table)
        is_later = old.kickoff >= end
        pd.testing.assert_frame_equal(old[~is_later], new[~is_later], check_exact=True)
        assert (old[is_later] != new[is_later]).select_dtypes(bool).any(axis=1).all()


def test_a_rewound_lake_knew_what_the_later_one_says_it_knew(lake, tmp_path):
    day = lake.table("fixtures", season="2024-25").query("round == 4").kickoff.min().normalize()
    then = rewind(lake, day.date(), tmp_path / "then", build=False)
    football_dag.build(then, select=TABLES)
    for table in TABLES:
        old, new = (
            each.table(table).query("kickoff < @day", local_dict={"day": day})
            for each in (then, lake)
        )
        pd.testing.assert_frame_equal(old.reset_index(drop=True), new.reset_index(drop=True))
    coming = then.table("match_forecasts").query("~is_played")
    assert len(coming) == 6
    assert coming.has_lineups.all()
    assert (then.table("season_projection", season="2024-25").matches_left == 3).all()


def test_matches_without_a_date_are_forecast_but_teach_nothing(files, tmp_path):
    listing = min((shutil.copytree(files, tmp_path / "files") / "matches").glob("*/*.json"))
    undated = [each | {"match_date": None} for each in json.loads(listing.read_text())]
    listing.write_text(json.dumps(undated))
    lake = built(tmp_path / "lake", tmp_path / "files", select=["forecast_scores"])
    forecasts = lake.table("match_forecasts")
    assert forecasts[forecasts.kickoff.isna()].home_win.round(6).value_counts().tolist() == [12]
    assert lake.table("forecast_scores").n.tolist() == [12]


def test_a_season_starts_from_the_last(lake):
    ended = lake.table("team_strength", season="2023-24").query("round == 6")
    both = ended.merge(
        lake.table("team_strength", season="2024-25").query("round == 0"), on="team_id"
    )
    assert both.net_x.corr(both.net_y) > 0.98


def test_odds_are_a_baseline_for_every_source_and_no_input(files, lake, tmp_path):
    fixtures = lake.table("fixtures")
    rows = pd.DataFrame(
        {
            "Div": "E0",
            "Date": fixtures.kickoff.dt.strftime("%d/%m/%Y"),
            "HomeTeam": fixtures.home_team_name,
            "AwayTeam": fixtures.away_team_name,
            "FTHG": fixtures.home_goals,
            "FTAG": fixtures.away_goals,
        }
    )[fixtures.season == "2024-25"]
    rows.assign(PSCH=3, PSCD=3, PSCA=3).to_csv(tmp_path / "E0.csv", index=False)
    copy = shutil.copytree(lake.root, tmp_path / "lake")
    priced = built(copy, tmp_path / "E0.csv", select=["forecast_scores"])
    scores = priced.table("forecast_scores").query("baseline == 'closing odds'")
    even = np.where(rows.FTHG == rows.FTAG, 1 / 9, 5 / 18).mean()
    assert scores.baseline_value.tolist() == pytest.approx([even, even])
    ours = priced.table("match_forecasts").query("source != 'football-data'")
    np.testing.assert_array_equal(ours[RESULTS], lake.table("match_forecasts")[RESULTS])


def test_form_is_the_rolling_value_per_90(demo_lake):
    lake = demo_lake(select=["player_form"])
    form = lake.table("player_form", "north", "2024-25").sort_values("kickoff")
    stats = lake.table("player_match_stats", "north", "2024-25")
    both = form.merge(stats, on=["match_id", "player_id"])
    assert len(both) == len(stats)
    np.testing.assert_allclose(both.value, both.action_value)
    recent = form.groupby("player_id")[["value", "minutes"]].rolling(6, 1).sum().droplevel(0)
    expected = (90 * recent.value / recent.minutes).where(recent.minutes >= 90)
    np.testing.assert_allclose(form.rolling_value_p90, expected[form.index], atol=1e-9)
