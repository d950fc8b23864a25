"""What every provider's files must become: one scripted match, and real samples when present."""

import pytest

import football_dag
from tests.providers import scripted_match as match
from tests.providers import write_kloppy, write_opta, write_statsbomb, write_tables, write_wyscout

# A new provider adds its line here. Each is added as a source of this name.
WRITERS = {
    "wyscout": write_wyscout.write_wyscout,
    "statsbomb": write_statsbomb.write_statsbomb,
    "opta": write_opta.write_opta,
    "statsperform": write_opta.write_statsperform,
    "whoscored": write_opta.write_whoscored,
    "kloppy": write_kloppy.write_kloppy,
    "wyscout-v2": write_wyscout.write_wyscout_v2,
    "wyscout-v3": write_wyscout.write_wyscout_v3,
    "action-tables": write_tables.write_action_tables,
    "tables": write_tables.write_tables,
    "understat": write_tables.write_understat,
}
WITHOUT_ACTIONS = ("tables", "understat")
WITH_ACTIONS = [name for name in WRITERS if name not in WITHOUT_ACTIONS]
WITH_FORMATIONS = ("statsbomb", "opta", "statsperform", "whoscored", "kloppy", "wyscout-v3")
CORE = ["match_quality", "teams", "actions", "passes", "formations", "segment_players"]
# Whole minutes, on a clock without stoppage time, are all that these give.
MINUTES_OFF = {"understat": 5, "wyscout": 0.6, "wyscout-v2": 0.6}

# Folder and file, with the options that they need, the score and the number of shots.
SAMPLES = {
    "opta": ("opta/f*-1009316-*", {}, (2, 1), 28),
    "statsperform": ("opta/statsperform_*", {}, (2, 1), 33),
    "wyscout-v2": ("wyscout-api/*v2.json", {"league": "England", "season": "2017-18"}, (3, 2), 33),
    "understat": ("understat/*", {}, (0, 0), 19),
}


def reader(lake, source):
    chosen = [each for each in lake.league_seasons() if each.source == source]
    return lambda query: lake.sql(query, within=chosen)


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    lake = football_dag.Lake(tmp_path_factory.mktemp("lake"))
    for source, write in WRITERS.items():
        write(folder := tmp_path_factory.mktemp(source))
        football_dag.add(lake, folder, source=source, league="Utopia League", season="2023-24")
    football_dag.build(lake, select=CORE)
    return lake


@pytest.fixture
def sql(scripted, source):
    return reader(scripted, source)


def rows(frame):
    return [tuple(row) for row in frame.to_numpy().tolist()]


@pytest.mark.parametrize("source", WRITERS)
class TestEveryProvider:
    def test_the_match(self, sql):
        assert rows(sql("select status from match_quality")) == [("ok",)]
        listed = "season, match_id, kickoff::text, home_team_name, home_goals, away_goals"
        assert rows(sql(f"select {listed} from matches")) == [
            ("2023-24", "7001", "2024-01-13 15:00:00", "North", 2, 1)
        ]

    def test_goals_are_credited_to_the_right_side(self, sql):
        assert rows(sql("select team_id, player_id, is_own_goal from goals order by minute")) == [
            ("1", "109", False),
            ("2", "209", False),
            ("1", "206", True),
        ]

    def test_who_played_and_when(self, sql, source):
        stints = sql("select * from stints").set_index("player_id")
        assert len(stints) == len(match.spells())
        for player, times in match.spells().items():
            found = stints.loc[str(player), ["start_minute", "end_minute"]].tolist()
            assert found == pytest.approx(times, abs=MINUTES_OFF.get(source, 0.02))
        sides = sql("select home_players, away_players from segments order by segment_id")
        assert rows(sides.drop_duplicates()) == [(11, 11), (11, 10)]

    def test_players_have_names_and_positions(self, sql):
        players = sql("select * from players").set_index("player_id")
        assert players.player_name["109"] == "Zoë 109"
        assert players.position[["101", "103", "108", "109"]].tolist() == ["GK", "DF", "MF", "FW"]

    def test_shots(self, sql):
        shots = sql("select * from shots order by minute")
        assert sorted(rows(shots[["player_id", "keeper_id"]])) == sorted(
            (str(shot.player), "201" if shot.team == 1 else "101") for shot in match.SHOTS
        )
        penalty, header = shots[shots.is_goal].itertuples()
        assert (penalty.situation, penalty.body_part) == ("penalty", "foot")
        assert (penalty.x, penalty.y) == pytest.approx((94, 34), abs=0.1)
        assert (header.situation, header.body_part) == ("open_play", "head")
        assert header.y < 33


@pytest.mark.parametrize("source", WITH_ACTIONS)
def test_passes_go_between_the_right_players_and_left_backs_are_on_the_left(sql):
    passes = sql("select * from actions where type_name = 'pass' order by action_id")
    assert rows(passes[["period_id", "time_seconds", "player_id", "receiver_id"]]) == [
        (event.period, event.second, str(event.player), str(event.other)) for event in match.PASSES
    ]
    assert passes.start_y[passes.player_id.isin(match.LEFT_BACKS)].min() > 55
    assert passes.end_y[passes.receiver_id.isin(match.LEFT_BACKS)].min() > 55
    assert sql("select sum(passes) from passes").iloc[0, 0] == len(match.PASSES)


@pytest.mark.parametrize("source", WITH_FORMATIONS)
def test_a_substitute_takes_the_place_in_the_formation(sql, source):
    places = sql("select * from formations").set_index("player_id")
    assert set(places.formation) == {"442"}
    assert places.role["103"] == "Left Back"
    assert places.role["112"] == places.role["107"]
    if source in ("opta", "statsperform", "whoscored"):
        assert places.slot[["103", "107", "112"]].tolist() == [3, 7, 7]


@pytest.fixture(scope="module")
def samples(real_data, tmp_path_factory):
    lake = football_dag.Lake(tmp_path_factory.mktemp("samples"))
    for source, (pattern, options, _, _) in SAMPLES.items():
        folder = tmp_path_factory.mktemp(source)
        for file in (real_data / "samples").glob(pattern):
            (folder / file.name).symlink_to(file)
        football_dag.add(lake, folder, source=source, **options)
    football_dag.build(lake, select=CORE)
    return lake


@pytest.mark.parametrize("source", SAMPLES)
def test_real_samples(samples, source):
    sql = reader(samples, source)
    _, _, score, shots = SAMPLES[source]
    assert rows(sql("select home_goals, away_goals from matches")) == [score]
    is_home = sql("select team_id = home_team_id from goals join matches using (match_id)")
    assert (rows(is_home).count((True,)), rows(is_home).count((False,))) == score
    assert len(sql("select * from shots where x > 60 and keeper_id is not null")) == shots
    sides = set(rows(sql("select home_players, away_players from segments")))
    assert sides == ({(11, 11), (11, 10)} if source == "statsperform" else {(11, 11)})


@pytest.mark.parametrize("source", ["opta", "statsperform"])
def test_real_left_backs_are_on_the_left(samples, source):
    across = reader(samples, source)(
        "select slot, avg(start_y) as y from actions join formations using (team_id, player_id) "
        "where slot in (2, 3) group by team_id, slot"
    )
    assert ((across.y > 34) == (across.slot == 3)).all() and len(across) == 4
