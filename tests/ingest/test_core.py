"""The core models on a few staged rows, whatever provider they came from."""

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from football_dag.lake import schema
from football_dag.lake.declarations import SQL_FOLDER

MODELS = [
    *("listed_matches", "match_flaws"),
    *("fixtures", "match_exclusions", "usable_matches", "periods", "clocks", "team_managers"),
    *("managers", "matches", "players", "lineup_changes", "stints", "actions", "goals"),
    *("segments", "action_shots", "shots", "passes", "match_quality"),
]
MATCH = {"match_id": "m", "kickoff": "2024-01-01", "status": "played", "home_goals": 0}
MATCH |= {"away_goals": 0, "home_team_id": "h", "away_team_id": "a"}
STARTERS = [f"{team}{shirt}" for team in "ha" for shirt in range(1, 12)]
HALVES = [{"period_id": period, "duration_seconds": 2820} for period in (1, 2)]


def core(until="match_quality", *, lineup=(), **staged):
    """Run the models, with their checks, on a match in which `STARTERS` start."""
    changes = [change("start", player, 0) for player in STARTERS] + list(lineup)
    players = [{"player_id": f"{team}{shirt}"} for team in "ha" for shirt in range(1, 20)]
    staged = {"matches": [MATCH], "players": players, "lineup_events": changes} | staged
    connection = duckdb.connect(config={"threads": 1})
    for name, table in schema.tables().items():
        if name.startswith("stg_") or name == "match_amendments":
            connection.execute(f"create table {name} as {table.empty()}")
            if given_rows := staged.get(name.removeprefix("stg_")):
                numbered = (
                    {"match_id": "m", "event_order": n} | r for n, r in enumerate(given_rows)
                )
                frame = pd.DataFrame(numbered).filter([column.name for column in table.columns])
                connection.register("frame", frame)
                connection.execute(f"insert into {name} by name select * from frame")
    for name in MODELS[: MODELS.index(until) + 1]:
        table, body = schema.tables()[name], (SQL_FOLDER / f"core/{name}.sql").read_text()
        order = f" order by {', '.join(table.key)}" if table.key else ""
        connection.execute(f"create table {name} as {table.typed(f'({body})')}{order}")
        for check in table.checks:
            offending = check.severity == "error" and connection.execute(check.query).fetchall()
            assert not offending, f"{name}: {check.name}"
    return lambda query: connection.execute(query).fetchall()


def at(player, minute):
    return {"team_id": player[0], "player_id": player, "time_seconds": 60 * minute}


def change(kind, player, minute, **more):
    return {"kind": kind} | at(player, minute) | more


def action(second, player, type_name, result_name="success", x=50, to=50):
    row = {"period_id": 1, "type_name": type_name, "result_name": result_name}
    row |= {"start_x": x, "start_y": 34, "end_x": to, "end_y": 34, "bodypart_name": "foot"}
    return row | at(player, 0) | {"time_seconds": second}


def test_substitutions_are_not_paired_by_adjacency_and_a_repeat_changes_nothing():
    double = [change("off", "h2", 60), change("off", "a2", 60), change("off", "h3", 60.1)]
    double += [change("on", "h12", 60.2), change("on", "h13", 60.3), change("on", "a12", 60.4)]
    repeat = [change("off", "h2", 70), change("on", "h12", 70), change("sent_off", "h3", 80)]
    sql = core("segments", lineup=double + repeat)
    assert sql(
        "select player_id, replaced_player_id, start_minute from stints where not is_starter"
    ) == [
        ("a12", "a2", 60),
        ("h12", "h2", 60),
        ("h13", "h3", 60.1),
    ]
    assert sql("select distinct home_players, away_players from segments") == [(11, 11)]


def test_play_goes_on_after_a_clock_that_stops_at_90():
    lineup = [change("off", player, 90) for player in STARTERS]
    lineup += [change("on", "h12", 90), change("off", "h12", 90)]
    shots = [
        at("h9", 0) | {"shot_id": "first"},
        at("h12", 94) | {"shot_id": "last", "is_goal": True},
    ]
    goals = [at("h12", 94) | {"is_own_goal": False}]
    sql = core(lineup=lineup, shots=shots, goals=goals, matches=[MATCH | {"home_goals": 1}])
    assert sql("select distinct start_minute, end_minute from stints") == [(0, 94)]
    assert sql("select shot_id, segment_id, period_id from shots") == [
        ("first", 1, 1),
        ("last", 2, 2),
    ]
    assert sql("select status from match_quality") == [("ok",)]


@pytest.mark.parametrize(
    ("named", "is_neutral", "expected"),
    [
        ("x1 x1 x2 x2 x1", False, "x1 x1 x1 x1 x1"),  # two ids, one name
        ("x1 x1 y1 x1 x1", False, "x1 x1 x1 x1 x1"),  # a stand-in
        ("x1 x1 ?1 ?1 x1", False, "x1 x1 x1 x1 x1"),  # an id without a name
        ("x1 x1 y1 y1 x1 x1", False, "x1 x1 y1 y1 x1 x1"),  # sacked, and called back
        ("x1 y1 z1 z1", False, "x1 y1 z1 z1"),  # a caretaker
        ("y1 x1 x1 x1", True, "x1 x1 x1 x1"),  # a tournament
    ],
)
def test_a_team_changes_its_manager_only_when_it_really_did(named, is_neutral, expected):
    matches = [
        MATCH
        | {"match_id": str(n), "is_neutral": is_neutral, "home_manager_id": each}
        | {"home_manager_name": each[0].strip("?") or None}
        for n, each in enumerate(named.split())
    ]
    starts = [change("start", p, 0, match_id=m["match_id"]) for m in matches for p in STARTERS]
    sql = core("matches", matches=matches, lineup_events=starts)
    assert sql("select list(home_manager_id) from matches") == [(expected.split(),)]


def test_a_blank_position_comes_from_other_matches_and_a_manager_from_agreeing_neighbours():
    managers = ["x", None, "x", None, "y"]
    matches = [
        MATCH | {"match_id": str(n), "home_manager_id": manager, "home_manager_name": manager}
        for n, manager in enumerate(managers)
    ]
    starts = [
        change(
            "start", player, 0, match_id=str(n), position="GK" if (n, player) == (3, "h1") else None
        )
        for n in range(5)
        for player in STARTERS
    ]
    sql = core("stints", matches=matches, lineup_events=starts)
    assert sql("select list(home_manager_id) from matches") == [(["x", "x", "x", None, "y"],)]
    assert sql("select player_id, count(*) from stints where position = 'GK' group by 1") == [
        ("h1", 5)
    ]


def test_carries_and_receivers_are_inferred_only_within_a_teams_play():
    play = [
        action(10, "h2", "pass", to=55),
        action(14, "h3", "pass", x=65, to=70),
        action(13, "h4", "pass", "fail", x=71, to=80),
        action(18, "h5", "pass", x=90),
        action(40, "h6", "pass", x=60),
        action(42, "a2", "tackle", x=20),
    ]
    sql = core("actions", actions=play, periods=HALVES)
    assert sql(
        "select action_id, player_id, is_inferred, receiver_id, time_seconds from actions"
    ) == [
        (0, "h2", False, "h3", 10),
        (1, "h3", True, None, 12),
        (2, "h3", False, "h4", 14),
        (3, "h4", False, None, 14),
        (4, "h5", False, "h6", 18),
        (5, "h6", False, None, 40),
        (6, "a2", False, None, 42),
    ]
    assert sql("select start_x, end_x from actions where is_inferred") == [(55, 65)]


def test_shots_are_described_by_what_led_to_them():
    play = [
        action(10, "h7", "corner_crossed"),
        action(12, "h9", "shot", "fail"),
        action(13, "a1", "keeper_save"),
        action(14, "h10", "shot", "fail"),
        action(20, "h7", "throw_in"),
        action(21, "h9", "shot", "fail"),
        action(100, "h7", "freekick_short"),
        action(104, "h8", "take_on"),
        action(105, "a4", "tackle", "fail"),
        action(106, "h8", "shot", "fail"),
        action(200, "h8", "shot_penalty", "fail"),
    ]
    sql = core("shots", actions=play, periods=HALVES)
    assert sql("select situation, last_action, attack_id from shots order by minute") == [
        ("corner", "cross", 1),
        ("corner", "rebound", 1),
        ("open_play", "pass", 2),
        ("set_piece", "take_on", 3),
        ("penalty", "none", 4),
    ]


def test_a_season_with_no_usable_match_says_why():
    sql = core(matches=[MATCH | {"status": "abandoned"}])
    assert sql("select status, reason from match_quality") == [
        ("excluded", "the match is abandoned")
    ]


MINUTES = st.integers(0, 96)
PEOPLE = st.sampled_from(["h2", "h3", "h12", "h13", "a2", "a12"])
CHANGES = st.builds(change, st.sampled_from(["on", "off", "sent_off"]), PEOPLE, MINUTES)


@settings(max_examples=12)
@given(st.lists(CHANGES, max_size=14), st.lists(st.tuples(PEOPLE, MINUTES), min_size=1, max_size=6))
def test_any_line_up_gives_segments_that_tile_the_match_and_count_its_stints(lineup, scorers):
    goals = [at(player, minute) | {"is_own_goal": False} for player, minute in scorers]
    shots = [goal | {"shot_id": str(n), "is_goal": True} for n, goal in enumerate(goals)]
    sql = core("shots", lineup=lineup, goals=goals, shots=shots)
    stints = sql("select team_id, player_id, start_minute, end_minute from stints")
    segments = sql("select start_minute, end_minute, home_players, home_score from segments")
    starts, ends, *_ = zip(*segments, strict=True)
    assert (*starts, sql("select minutes from matches")[0][0]) == (0, *ends)
    for start, end, home_players, home_score in segments:
        present = [p for team, p, on, off in stints if team == "h" and on <= start and end <= off]
        assert len(present) == len(set(present)) == home_players
        assert home_score == sum(p[0] == "h" and minute <= start for p, minute in scorers)
    ending = sql("select minute, end_minute from shots join segments using (segment_id)")
    assert all(minute == pytest.approx(end) for minute, end in ending if minute > 0)
