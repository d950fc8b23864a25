"""Each trap in StatsBomb's files, on a variant of the scripted match."""

import pytest
from pytest import approx

from tests.ingest.variants import Variants, build, quality, rows
from tests.providers import scripted_match, write_statsbomb

variant = Variants()


def insert(events, period, second, player, kind, **details):
    """Add an event in its place. Its index is given afterwards."""
    timestamp = f"00:{second // 60:02}:{second % 60:02}.000"
    row = {"id": f"{kind}-{second}", "period": period, "timestamp": timestamp}
    row |= {"type": {"name": kind}, "team": {"id": player // 100}, "player": {"id": player}}
    place = sum((each["period"], each["timestamp"]) <= (period, timestamp) for each in events)
    events.insert(place, row | {"location": [60, 40]} | details)
    return events[place]


def named(name):
    return {"name": name}


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    files = write_statsbomb.open_data(list(variant))
    for listing, (match_id, alter) in zip(files["matches/5/6.json"], variant.items(), strict=True):
        events = files[f"events/{match_id}.json"]
        alter(listing, events)
        for index, each in enumerate(events):
            each["index"] = index
        events.reverse()  # only the index says what came first
        files[f"lineups/{match_id}.json"][0]["lineup"][0]["player_nickname"] = "Zed"
    return build(tmp_path_factory.mktemp("statsbomb"), files)


@variant
def shoot_out(listing, events):
    insert(events, 5, 5, 109, "Shot", shot={"type": named("Penalty"), "outcome": named("Goal")})
    insert(events, 5, 9, 209, "Bad Behaviour", bad_behaviour={"card": named("Red Card")})


def test_a_shoot_out_is_out_of_everything_and_an_own_goal_counts_once(lake):
    assert quality(lake, shoot_out) == ("ok", None)
    assert rows(lake, shoot_out, "matches", "minutes") == [(scripted_match.FULL_TIME,)]
    assert rows(lake, shoot_out, "goals", "team_id, is_own_goal")[2:] == [("1", True)]
    assert rows(lake, shoot_out, "shots", "count(*)") == [(len(scripted_match.SHOTS),)]
    assert rows(lake, shoot_out, "stints", "player_id", "end_reason = 'sent_off'") == [("205",)]
    assert rows(lake, shoot_out, "cards", "player_id, card") == [("205", "red")]
    assert rows(lake, shoot_out, "shootouts", "home_goals, away_goals") == [(1, 0)]


@variant
def contests(listing, events):
    insert(events, 1, 300, 104, "Duel", duel={"type": named("Aerial Lost")})
    insert(events, 1, 301, 204, "Clearance", clearance={"aerial_won": True})
    insert(events, 1, 310, 105, "Dispossessed")
    insert(
        events, 1, 311, 206, "Duel", duel={"type": named("Tackle"), "outcome": named("Lost Out")}
    )


def test_a_duel_has_a_winner_and_a_loser(lake):
    assert rows(lake, contests, "duels", "player_id, kind, is_won") == [
        ("104", "aerial", False),
        ("204", "aerial", True),
        ("105", "ground", False),
        ("206", "ground", True),
    ]


@variant
def comings_and_goings(listing, events):
    insert(events, 1, 300, 104, "Player Off")
    insert(events, 1, 400, 104, "Player On")
    insert(events, 2, 850, 107, "Player Off")
    insert(events, 2, 2000, 107, "Bad Behaviour", bad_behaviour={"card": named("Red Card")})
    insert(events, 2, 2400, 102, "Bad Behaviour", bad_behaviour={"card": named("Second Yellow")})
    insert(events, 2, 2500, 103, "Player Off")


def test_treatment_and_cards_off_the_pitch_end_no_stint(lake):
    columns, ended = "player_id, end_reason, end_minute", "end_reason != 'full_time'"
    assert rows(lake, comings_and_goings, "stints", columns, f"team_id = '1' and {ended}") == [
        ("102", "sent_off", approx(47 + 2400 / 60)),
        ("103", "left", approx(47 + 2500 / 60)),
        ("107", "substituted", approx(47 + 870 / 60)),
    ]


@variant
def tactical_shift(listing, events):
    line_up = [
        {"player": {"id": 112}, "position": named("Right Wing")} if p["player"]["id"] == 107 else p
        for p in events[0]["tactics"]["lineup"]
    ]
    insert(events, 2, 1200, 100, "Tactical Shift", tactics={"formation": 433, "lineup": line_up})
    insert(events, 2, 1800, 112, "Substitution", substitution={"replacement": {"id": 113}})


def test_a_place_passes_through_substitutions_and_shifts(lake):
    columns = "player_id, formation, role, start_minute, end_minute"
    assert rows(
        lake, tactical_shift, "formations", columns, "player_id in ('107','112','113')"
    ) == [
        ("107", "442", "Right Midfield", 0, 61.5),
        ("112", "442", "Right Midfield", 61.5, 67),
        ("112", "433", "Right Wing", 67, 77),
        ("113", "433", "Right Wing", 77, 95),
    ]


@variant
def backward_times(listing, events):
    listing["home_score"] = 3
    insert(events, 1, 300, 108, "Pass", **{"pass": {"end_location": [100, 40]}})
    insert(events, 1, 300, 109, "Carry", carry={"end_location": [102, 18]})
    goal = insert(events, 1, 301, 109, "Shot", shot={"outcome": named("Goal")})
    goal["timestamp"] = "00:00:00.000"


def test_the_order_of_play_holds_where_time_runs_backwards(lake):
    in_order = rows(
        lake, backward_times, "actions", "type_name, end_x, end_y", "minute = 5 and not is_inferred"
    )
    assert [row[0] for row in in_order] == ["pass", "dribble", "shot"]
    assert in_order[1][1:] == (88.5, 54.16)
    assert rows(lake, backward_times, "goals", "minute")[0] == (5,)
    assert rows(lake, backward_times, "segments", "end_minute")[0] == (5,)


@variant
def shot_with_context(listing, events):
    cut_out = {"type": named("Interception"), "end_location": [108, 40], "through_ball": True}
    insert(events, 1, 300, 108, "Pass", **{"pass": cut_out | {"recipient": {"id": 109}}})
    keeper = {"location": [114, 30], "teammate": False, "position": named("Goalkeeper")}
    shot = {"first_time": True, "technique": named("Half Volley"), "freeze_frame": [keeper]}
    insert(events, 1, 302, 109, "Shot", shot=shot | {"statsbomb_xg": 0.3})
    insert(events, 1, 400, 108, "Pass", **{"pass": {"outcome": named("Injury Clearance")}})


def test_a_shot_keeps_what_was_known_before_it(lake):
    match, shot = shot_with_context, "shot_id = 'Shot-302'"
    assert rows(
        lake, match, "actions", "type_name", "minute between 5 and 10 and not is_inferred"
    ) == [
        ("interception",),
        ("pass",),
        ("shot",),
    ]
    described = rows(lake, match, "shots", "last_action, keeper_id, provider_xg", shot)
    assert described == [("through_ball", "201", 0.3)]
    details = rows(lake, match, "shot_details", "is_first_time, is_aerial, technique", shot)
    assert details == [(True, False, "half_volley")]
    assert rows(lake, match, "shot_freeze_frames", "x, y, is_keeper") == [(99.5, 43.16, True)]
    assert "1 passes with no outcome" in rows(lake, match, "match_quality", "notes")[0][0]


@variant
def not_yet_played(listing, events):
    listing |= {"home_score": None, "away_score": None, "match_status": "scheduled"}
    events.clear()


def test_a_coming_match_is_a_fixture_only(lake):
    assert quality(lake, not_yet_played) == ("not_played", "the match is not yet played")
    assert rows(lake, not_yet_played, "fixtures", "is_played, home_goals") == [(False, None)]


def _in_square_yards(events):
    for each in events:
        for holder, name in ((each, "location"), (each.get("pass", {}), "end_location")):
            if name in holder:
                holder[name] = [round(value) for value in holder[name]]
    insert(events, 1, 300, 108, "Pass", **{"pass": {"end_location": [103, 1]}})


@variant
def square_yards(listing, events):
    _in_square_yards(events)


@variant
def whole_yards_by_chance(listing, events):
    _in_square_yards(events)
    listing["metadata"] = {"xy_fidelity_version": "2", "shot_fidelity_version": "2"}


def test_a_square_yard_is_read_as_its_centre(lake):
    places = "start_x, start_y, end_x, end_y", "time_seconds = 300"
    assert rows(lake, square_yards, "actions", *places) == [(52.07, 34.46, 88.96, 67.62)]
    assert rows(lake, whole_yards_by_chance, "actions", *places) == [(52.5, 34, 89.42, 67.23)]


def test_a_player_goes_by_the_nickname(lake):
    player = lake.table("players").iloc[0]
    assert (player.player_name, player.full_name, player.position) == ("Zed", "Zoë 101", "GK")
