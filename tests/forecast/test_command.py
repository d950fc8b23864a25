import json
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest
from typer.testing import CliRunner

import football_dag
from football_dag.cli.app import app
from football_dag.decisions.forecast import forecast
from football_dag.errors import UserError
from football_dag.models.forecast.scorelines import RESULTS
from football_dag.models.passing.places import likely_places
from football_dag.reports.pictures import pass_networks
from football_dag.simulation import simulate

TEAMS = "ashwick", "brackenford"


def starters(result, team="Ashwick United"):
    return set(result.pairs[result.pairs.team_name == team].passer_name)


@pytest.fixture(scope="module")
def lake(demo_lake):
    return demo_lake(select=["match_forecasts", "pass_forecasts", "teams"])


def command(lake, *arguments):
    arguments = ["forecast", *map(str, arguments), "--lake", str(lake.root)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def coming(lake):
    return forecast(lake, *TEAMS)


@pytest.fixture(scope="module")
def squad(lake):
    players = lake.table("pass_appearances", season="2024-25").merge(lake.table("teams"))
    return players[players.team_name == "Ashwick United"].groupby("player_name").position.last()


def test_a_played_match_gets_the_forecast_that_the_build_stored(lake):
    match = lake.table("matches", "north", "2023-24").query("round == 9").iloc[-1]
    result = forecast(lake, match.home_team_name, match.away_team_name, on=match.kickoff.date())
    stored = lake.table("pass_forecasts").query("match_id == @match.match_id and is_starting_pair")
    both = result.pairs.merge(stored, on=["passer_id", "receiver_id"])
    assert len(both) == len(result.pairs) == 220
    assert both.predicted_passes_x.tolist() == pytest.approx(both.predicted_passes_y.tolist())
    assert both.actual_passes_x.tolist() == both.actual_passes_y.tolist()
    stored = lake.table("match_forecasts").set_index("match_id").loc[[match.match_id], RESULTS]
    assert result.result[RESULTS].to_numpy() == pytest.approx(stored.to_numpy(), abs=1e-4)
    assert set(result.elevens.basis) == {"real"}


def test_a_coming_match_uses_the_whole_latest_season_and_likely_elevens(coming, squad):
    assert (coming.league_season.season, coming.matches_seen) == ("2024-25", 56)
    assert coming.pairs.team_name.unique().tolist() == ["Ashwick United", "Brackenford Rovers"]
    assert coming.pairs.groupby("team_id").predicted_passes.sum().between(200, 550).all()
    shape = squad[list(starters(coming))].value_counts().to_dict()
    assert shape == {"GK": 1, "DF": 4, "MF": 3, "FW": 3}


def test_players_can_be_ruled_in_and_out(lake, coming, squad):
    (keeper,) = starters(coming) & set(squad.index[squad == "GK"])
    reserve = min(set(squad.index[squad == "FW"]) - starters(coming))
    changed = starters(forecast(lake, *TEAMS, home_eleven=[reserve.lower()], without=[keeper]))
    assert reserve in changed
    assert keeper not in changed
    assert sorted(squad[list(changed)]) == sorted(squad[list(starters(coming))])


def test_a_whole_eleven_is_taken_as_given(lake, squad):
    named = squad.index[:11].tolist()
    assert starters(forecast(lake, *TEAMS, home_eleven=named)) == set(named)


def test_mistakes_are_explained(lake, squad):
    name = squad.index[0]
    opener = lake.table("matches", "north").query("round == 1").iloc[0]
    for teams, options, message in [
        (("ashwick", "Ashwick United"), {}, "same team"),
        (("ashwick", "brakenford"), {}, "Brackenford Rovers"),
        (("ashwick", "ironvale"), {}, "share no league"),
        (TEAMS, {"on": date(2000, 1, 1)}, "listed on 202"),
        (TEAMS, {"home_eleven": squad.index[:12].tolist()}, "eleven can start"),
        (TEAMS, {"home_eleven": [name, name]}, "twice"),
        (TEAMS, {"home_eleven": [name], "without": [name]}, "left out"),
        (TEAMS, {"without": squad.index[3:].tolist()}, "too few"),
        (
            opener[["home_team_id", "away_team_id"]],
            {"on": opener.kickoff.date(), "needs_passes": True},
            "first round",
        ),
    ]:
        with pytest.raises(UserError, match=message):
            forecast(lake, *teams, **options)


def test_a_fixture_still_to_be_played(tmp_path):
    simulate(tmp_path / "files", leagues=1, teams=4, seasons=1, rounds=1)
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, tmp_path / "files")
    with pytest.raises(UserError, match="football-dag build"):
        forecast(lake, *TEAMS)
    football_dag.build(lake, select=["pass_model", "match_forecasts", "teams"])
    fixture = lake.table("fixtures").iloc[-1]
    teams = fixture.home_team_name, fixture.away_team_name
    result = forecast(lake, *teams, on=fixture.kickoff.date())
    assert result.matches_seen == 2
    assert "actual_passes" not in result.pairs
    assert result.pairs.equals(forecast(lake, *teams).pairs)
    stored = lake.table("match_forecasts").set_index("match_id").loc[fixture.match_id]
    assert result.result.home_win.item() == pytest.approx(stored.home_win, abs=1e-4)


def test_leaving_out_a_good_player_costs_what_the_forecast_loses(lake, coming):
    own = coming.elevens[coming.elevens.team_name == "Brackenford Rovers"]
    best = own.loc[own.rating.idxmax()]
    changed = forecast(lake, *TEAMS, without=[best.player_id])
    (absence,) = changed.absences.itertuples()
    assert absence.win_with == pytest.approx(coming.result.away_win.item(), abs=1e-4)
    assert absence.win_without == pytest.approx(changed.result.away_win.item(), abs=1e-4)
    assert 0 < absence.points_lost < 0.4
    assert {absence.stand_in} == set(changed.elevens.player_name) - set(coming.elevens.player_name)
    assert f"costs {absence.points_lost:.2f} points" in command(
        lake, *TEAMS, "--without", best.player_id
    )


def test_results_alone_give_a_result_whether_or_not_the_meeting_is_listed(tmp_path):
    (tmp_path / "E0.csv").write_text(
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n"
        "E0,10/08/2024,Ashwick,Brackenford,4,0\nE0,17/08/2024,Brackenford,Ashwick,0,3\n"
    )
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, tmp_path / "E0.csv")
    football_dag.build(lake, select=["match_forecasts", "teams"])
    (result,) = json.loads(command(lake, *TEAMS, "--format", "json"))
    assert result["home_win"] > 0.55
    assert "Likeliest scores: " in command(lake, *TEAMS)
    with pytest.raises(UserError, match="no line-ups"):
        forecast(lake, *TEAMS, without=["anyone"])

    with (tmp_path / "E0.csv").open("a") as file:
        file.write("E0,24/08/2024,Ashwick,Brackenford,,\n")
    football_dag.add(lake, tmp_path / "E0.csv")
    football_dag.build(lake, select=["match_forecasts", "teams"])
    (listed,) = json.loads(command(lake, *TEAMS, "--format", "json"))
    assert listed == result | {"kickoff": "2024-08-24 00:00:00"}


def test_two_players_with_one_habit_are_drawn_on_two_sides():
    starts = [
        ("right", 20),
        ("left", 48),
        ("either", 22),
        ("left", 48),
        ("either", 26),
        ("left", 48),
    ]
    past = pd.DataFrame(starts, columns=["player_id", "y"]).assign(
        match_id=[1, 1, 2, 2, 3, 3], x=35.0, position="DF", is_starter=True
    )
    places = likely_places(
        past.assign(kickoff=past.match_id).astype({"y": float}),
        pd.DataFrame({"player_id": ["right", "either"]}),
    )
    assert places.y.tolist() == [26, 48]


def test_a_source_with_only_pass_counts(real_lake):
    lake = real_lake("tables/uefa-ucl", select=["pass_model", "match_forecasts", "teams"])
    pairs = forecast(lake, "barcelona", "juventus").pairs
    totals = pairs.groupby("team_name").predicted_passes.sum()
    assert totals["FC Barcelona"] > 1.2 * totals["Juventus"]
    assert "Lionel Messi" in set(pairs.passer_name)


def test_the_command_prints_matrices_and_draws(lake, tmp_path):
    picture = tmp_path / "networks.png"
    printed = command(lake, *TEAMS, "--picture", picture)
    parts = ["Draw", "Likeliest scores", "United, likely starters", "United: comp", "Rovers: comp"]
    assert sorted(parts, key=printed.index) == parts
    assert command(lake, *TEAMS, "--format", "csv").startswith(
        "team_id,team_name,passer_id,passer_name,receiver_id,receiver_name,predicted_passes\n"
    )
    assert len(json.loads(command(lake, *TEAMS, "--show", "elevens", "--format", "json"))) == 22
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_picture_follows_the_numbers(lake, coming):
    passes = coming.pairs.predicted_passes.to_numpy()
    other = replace(coming, pairs=coming.pairs.assign(predicted_passes=passes[::-1]))
    assert pass_networks(lake, coming) == pass_networks(lake, coming) != pass_networks(lake, other)


def test_the_command_starts_no_heavy_library(lake):
    command = [
        "-m",
        "football_dag",
        "forecast",
        *TEAMS,
        "--lake",
        str(lake.root),
        "--format",
        "json",
    ]
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *command], capture_output=True, text=True
    )
    assert len(json.loads(run.stdout)) == 220
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "pandas" in imported
    assert not imported & {"dagster", "sklearn", "scipy", "numba", "xgboost", "networkx"}
