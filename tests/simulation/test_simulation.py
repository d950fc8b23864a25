import json

import pandas as pd
import pytest

from football_dag.errors import UserError
from football_dag.simulation import planted_truth, simulate
from football_dag.simulation.match import Match
from football_dag.simulation.world import World

TINY = {"leagues": 1, "teams": 4, "seasons": 1}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.json")}


@pytest.fixture(scope="module")
def events():
    world = World(leagues=2, teams=8, seasons=1, seed=0)
    rows = [
        (
            fixture.id,
            event["type"]["name"],
            event["team"]["id"] == fixture.home.id,
            event.get("position", {}).get("name"),
            *event.get("location", (None, None)),
            json.dumps(event.get("shot") or event.get("foul_committed")),
        )
        for season in world.seasons
        for fixture in season.fixtures
        for event in Match(fixture, world).play()
    ]
    return pd.DataFrame(rows, columns=["match", "kind", "is_home", "role", "x", "y", "details"])


def test_matches_look_like_football(events):
    matches = events.match.nunique()
    per_match = events.kind.value_counts() / matches
    assert 800 < per_match["Pass"] < 1100
    assert 22 < per_match["Shot"] < 29
    assert 4 < per_match["Substitution"] <= 8
    assert 2.3 < events.details.str.contains('"Goal"').sum() / matches < 3.2
    assert events.x.dropna().between(0, 120).all()
    assert events.y.dropna().between(0, 80).all()
    mean = events[events.kind == "Pass"].groupby("role")[["x", "y"]].mean()
    assert mean.y["Left Back"] < 20 < 60 < mean.y["Right Back"]
    assert mean.x["Goalkeeper"] < mean.x["Center Back"] < mean.x["Center Forward"]


def test_the_rare_things_happen(events):
    assert events.details.str.contains("Red Card").any()
    assert events.details.str.contains("Penalty").any()
    assert (events.kind == "Own Goal Against").any()


def test_home_sides_shoot_more(events):
    assert events[events.kind == "Shot"].is_home.mean() > 0.52


def test_the_seed_decides_everything(tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        simulate(tmp_path / name, seed=seed, **TINY)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_stopping_early_changes_no_match(tmp_path):
    simulate(tmp_path / "all", **TINY)
    simulate(tmp_path / "some", rounds=2, **TINY)
    some, whole = contents(tmp_path / "some/events"), contents(tmp_path / "all/events")
    assert len(some) == 4
    assert some.items() < whole.items()
    (listing,) = contents(tmp_path / "some/matches").values()
    assert [match["home_score"] is None for match in json.loads(listing)] == [False] * 4 + [
        True
    ] * 8


def test_the_truth_needs_no_matches(tmp_path):
    written, planted = simulate(tmp_path, **TINY), planted_truth(**TINY)
    for table in "players", "managers", "squads", "pairs", "slots":
        pd.testing.assert_frame_equal(getattr(written, table), getattr(planted, table))


def test_players_move_in_summer_and_in_winter():
    squads = planted_truth().squads
    clubs = squads.groupby(["player_id", "season"]).team_id.nunique()
    assert (clubs > 1).any()
    assert (squads[squads.from_round == 1].groupby("player_id").team_id.nunique() > 1).sum() > 50


def test_everyone_hosts_everyone_once():
    (season,) = World(leagues=1, teams=6, seasons=1, seed=0).seasons
    assert len({(f.home.id, f.away.id) for f in season.fixtures}) == len(season.fixtures) == 30


def test_names_are_distinct_in_a_large_world():
    truth = planted_truth(leagues=10, teams=20, seasons=1)
    assert truth.players.player_name.is_unique
    assert truth.squads.team_name.nunique() == 200


def test_an_odd_league_is_refused():
    with pytest.raises(UserError, match="even number"):
        planted_truth(teams=5)
