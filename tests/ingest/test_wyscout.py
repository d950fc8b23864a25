"""Each trap in Wyscout's files, on a variant of the scripted match."""

import pytest
from pytest import approx

from tests.ingest.variants import Variants, build, quality, rows
from tests.providers import write_wyscout

variant = Variants()
GOAL, ACCURATE, INTERCEPTION, BLOCKED, RED = 101, 1801, 1401, 2101, 1701
LOST, NEUTRAL, WON, TAKE_ON, STRAY, YELLOW = 701, 702, 703, 503, 1802, 1702


def event(period, second, player, subtype, *tags, at=(50, 50), to=(55, 50), team=None):
    return {
        "id": 1000 + int(10 * second),
        "matchPeriod": period,
        "eventSec": second,
        "teamId": team or player // 100,
        "playerId": player,
        "eventId": subtype // 10,
        "subEventId": "" if subtype == 60 else subtype,
        "tags": [{"id": tag} for tag in tags],
        "positions": [{"x": x, "y": y} for x, y in filter(None, (at, to))],
    }


def sheet(listing, team):
    return listing["teamsData"][str(team)]["formation"]


def early_actions(lake, match, columns):
    """The scripted match has nothing between seconds 200 and 600 of its first half."""
    return rows(
        lake, match, "actions", columns, "period_id = 1 and time_seconds between 200 and 600"
    )


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    files = write_wyscout.release() | {"events_Utopia.json": [], "matches_Utopia.json": []}
    for match_id, alter in variant.items():
        listing, events = write_wyscout.listing(match_id=match_id), write_wyscout.v2_events()
        alter(listing, events)
        files["matches_Utopia.json"].append(listing)
        files["events_Utopia.json"] += [each | {"matchId": match_id} for each in events]
    files["players.json"][0]["shortName"] = "N. Kant\\u00e9"
    files["players.json"][1]["shortName"] = 'A. "Back\\slash"'
    return build(tmp_path_factory.mktemp("wyscout"), files)


@variant
def odd_goals(listing, events):
    listing["teamsData"]["1"]["score"] = 3
    events += [
        event("1H", 611, 201, 90, GOAL, at=(100, 100)),
        event("1H", 300, 108, 30, GOAL, at=(100, 0)),
    ]


def test_a_failed_save_is_no_goal_and_a_corner_that_goes_in_is_no_shot(lake):
    assert quality(lake, odd_goals) == ("ok", None)
    assert rows(lake, odd_goals, "goals", "team_id, player_id, is_own_goal") == [
        ("1", "108", False),
        ("1", "109", False),
        ("2", "209", False),
        ("1", "206", True),
    ]
    assert sorted(rows(lake, odd_goals, "shots", "player_id", "is_goal")) == [("109",), ("209",)]
    assert not rows(lake, odd_goals, "actions", "*", "type_name = 'keeper_save'")


@variant
def goal_without_event(listing, events):
    listing["teamsData"]["2"]["score"] = 2


def test_the_listed_score_stands_with_a_warning(lake):
    reason = "the listed score is 2-2, but the events hold 2-1"
    assert quality(lake, goal_without_event) == ("warning", reason)
    assert rows(lake, goal_without_event, "matches", "home_goals, away_goals") == [(2, 2)]


@variant
def extra_time_and_shoot_out(listing, events):
    listing["teamsData"]["1"] |= {"scoreET": 2, "scoreP": 1}
    listing["teamsData"]["2"] |= {"scoreET": 2, "scoreP": 0}
    events += [
        event("E1", 900, 210, 100, GOAL),
        event("E2", 960, 110, 85),
        event("P", 5, 110, 35, GOAL),
    ]


def test_extra_time_counts_and_the_shoot_out_does_not(lake):
    match = extra_time_and_shoot_out
    assert quality(lake, match) == ("ok", None)
    assert rows(lake, match, "matches", "home_goals, away_goals, round(minutes)") == [(2, 2, 126)]
    assert rows(lake, match, "shots", "count(*)", "situation = 'penalty'") == [(1,)]
    assert rows(lake, match, "shootouts", "home_goals, away_goals") == [(1, 0)]
    assert len(lake.table("shootouts")) == 1


@variant
def late_and_half_time_substitutions(listing, events):
    sheet(listing, 1)["substitutions"] += [{"playerIn": 113, "playerOut": 110, "minute": 99}]
    sheet(listing, 2)["substitutions"] = [{"playerIn": 212, "playerOut": 207, "minute": 46}]
    events[:] = [e for e in events if (e["playerId"], e["matchPeriod"]) != (207, "2H")]
    events.append(event("2H", 890, 107, 85))


def test_substitutions_are_on_the_playing_clock_and_after_the_last_touch(lake):
    match = late_and_half_time_substitutions
    starts = dict(rows(lake, match, "stints", "player_id, start_minute", "not is_starter"))
    assert starts["212"] == approx(47)
    assert starts["112"] == approx(47 + 890 / 60, abs=0.001)
    assert 94 < starts["113"] < rows(lake, match, "matches", "minutes")[0][0]


@variant
def substitute_substituted(listing, events):
    sheet(listing, 1)["substitutions"] += [{"playerIn": 113, "playerOut": 112, "minute": 80}]


@variant
def substitute_substituted_unlisted(listing, events):
    events += [event("2H", 2100, 113, 85), event("2H", 2200, 113, 85)]


@pytest.mark.parametrize("match", [substitute_substituted, substitute_substituted_unlisted])
def test_a_substitute_can_be_substituted_even_if_the_sheet_omits_it(lake, match):
    columns = "player_id, replaced_player_id, end_reason"
    assert rows(lake, match, "stints", columns, "not is_starter") == [
        ("112", "107", "substituted"),
        ("113", "112", "full_time"),
    ]
    assert rows(lake, match, "segments", "distinct home_players") == [(11,)]


@variant
def unknown_people(listing, events):
    sheet(listing, 1)["substitutions"][0]["playerIn"] = 0
    sheet(listing, 1)["substitutions"] += [{"playerIn": 0, "playerOut": 110, "minute": 85}]
    sheet(listing, 2)["substitutions"] = [{"playerIn": 999, "playerOut": 210, "minute": 95}]


def test_unknown_people_fill_a_place_and_are_never_rated(lake):
    substitutes = rows(lake, unknown_people, "stints", "player_id", "not is_starter")
    assert substitutes == [("112",), (None,), (None,)]
    assert rows(lake, unknown_people, "segments", "distinct home_players") == [(11,)]
    assert "not identified" in quality(lake, unknown_people)[1]
    assert not {"0", "999"} & set(lake.table("players").player_id)
    assert lake.table("managers").empty


@variant
def cards_off_the_pitch(listing, events):
    sheet(listing, 1)["lineup"][6]["redCards"] = "80"
    sheet(listing, 1)["bench"][2]["redCards"] = "85"
    events += [event("2H", 2090, 107, 24, RED), event("1H", 300, 104, 20, RED)]


def test_only_a_card_for_someone_on_the_pitch_who_then_leaves_ends_a_stint(lake):
    sent_off = rows(lake, cards_off_the_pitch, "stints", "player_id", "end_reason = 'sent_off'")
    assert sent_off == [("205",)]
    assert rows(lake, cards_off_the_pitch, "segments", "distinct home_players") == [(11,)]


@variant
def placeholders(listing, events):
    events += [
        event("1H", 300, 101, 34, at=(0, 0), to=(40, 50)),
        event("1H", 303, 107, 80, BLOCKED, at=(84, 81), to=(100, 100)),
        event("1H", 305, 109, 100, at=(94, 63), to=(0, 0)),
        event("1H", 306, 201, 91, at=(100, 100)),
        event("1H", 330, 202, 85, at=(16, 19), to=None),
    ]


def test_no_position_comes_from_a_placeholder_and_the_box_is_in_its_place(lake):
    assert early_actions(lake, placeholders, "type_name, start_x, start_y, end_x") == [
        ("goalkick", 5.5, 34, approx(41.91)),
        ("dribble", approx(41.91), 34, 88.5),
        ("cross", 88.5, 13.84, None),
        ("shot", 99.5, 24.84, None),
        ("keeper_save", 1, 34, None),
        ("pass", 16.5, 54.16, None),
    ]


@variant
def duels_and_nobodies(listing, events):
    events += [
        event("1H", 300, 102, 85, ACCURATE),
        event("1H", 302, 0, 12, 503, 1601, team=2),
        event("1H", 302, 107, 11, TAKE_ON, WON, ACCURATE, at=(55, 50)),
        event("1H", 304, 107, 85, ACCURATE, at=(56, 50)),
        event("1H", 306, 0, 85, ACCURATE, at=(70, 50), team=1),
        event("1H", 308, 109, 60),
        event("1H", 340, 204, 31),
        event("1H", 342, 104, 85, INTERCEPTION),
        event("1H", 344, 0, 50, team=2),
    ]


def test_a_duel_is_one_action_and_nothing_is_invented_around_player_0(lake):
    columns = "player_id, type_name, result_name, receiver_id"
    assert early_actions(lake, duels_and_nobodies, columns) == [
        ("102", "pass", "success", "107"),
        ("107", "take_on", "success", None),
        ("107", "pass", "success", None),
        (None, "pass", "offside", None),
        ("204", "freekick_short", "fail", None),
        ("104", "interception", "success", None),
        ("104", "pass", "fail", None),
    ]
    notes = rows(lake, duels_and_nobodies, "match_quality", "notes")
    assert notes == [("3 events name no player",)]


@variant
def challenges(listing, events):
    events += [
        event("1H", 300, 102, 85, ACCURATE),
        event("1H", 301, 204, 12, NEUTRAL),  # a jostle, after which the attacker plays on
        event("1H", 301, 107, 11, NEUTRAL),
        event("1H", 302, 107, 85, ACCURATE),
        event("1H", 303, 204, 12, TAKE_ON, WON),  # written before the take-on that it stops
        event("1H", 303.1, 108, 11, TAKE_ON, LOST),
        event("1H", 304, 204, 85, STRAY),
        event("1H", 305, 105, 12, WON),  # for a ball that nobody had
        event("1H", 305, 209, 11, LOST),
        event("1H", 306, 105, 83, ACCURATE),
        event("1H", 307, 109, 10, LOST),
        event("1H", 307, 206, 10, WON),
        event("1H", 308, 206, 85, ACCURATE),
        event("1H", 309, 207, 11, NEUTRAL),
        event("1H", 309, 103, 12, NEUTRAL),  # he puts it out
        event("1H", 311, 0, 50, team=1),
    ]


def test_a_tackle_takes_the_ball_off_an_opponent(lake):
    actions = early_actions(lake, challenges, "player_id, type_name, result_name")
    assert [action for action in actions if action[1] in ("tackle", "take_on")] == [
        ("108", "take_on", "fail"),
        ("204", "tackle", "success"),
        ("103", "tackle", "fail"),
    ]
    assert rows(lake, challenges, "duels", "player_id, kind, is_won") == [
        ("204", "ground", True),
        ("108", "ground", False),
        ("109", "aerial", False),
        ("206", "aerial", True),
        ("207", "ground", False),
        ("103", "ground", True),
    ]


@variant
def balls_cut_out(listing, events):
    events += [
        event("1H", 300, 102, 85, STRAY),
        event("1H", 301, 204, 72, INTERCEPTION),
        event("1H", 320, 102, 85, STRAY, BLOCKED),
        event("1H", 321, 205, 72, INTERCEPTION),
        event("1H", 340, 102, 83, STRAY),
        event("1H", 341, 206, 71, INTERCEPTION),
    ]


def test_a_block_or_a_clearance_is_no_interception(lake):
    actions = early_actions(lake, balls_cut_out, "player_id, type_name")
    assert [a for a in actions if a[0] != "102"] == [("204", "interception"), ("206", "clearance")]


@variant
def bookings(listing, events):
    sheet(listing, 1)["lineup"][2]["redCards"] = "95"
    events += [event("1H", 300, 113, 24, YELLOW), event("2H", 300, 113, 24, YELLOW)]


def test_cards_reach_the_bench_and_include_a_red_that_only_the_sheet_has(lake):
    assert rows(lake, bookings, "cards", "player_id, period_id, card") == [
        ("113", 1, "yellow"),
        ("113", 2, "second_yellow"),
        ("205", 2, "red"),
        ("103", 2, "red"),
    ]


@variant
def postponed(listing, events):
    listing["status"] = "Postponed"
    for side in listing["teamsData"].values():
        del side["formation"]
    events.clear()


@variant
def first_half_only(listing, events):
    events[:] = [each for each in events if each["matchPeriod"] == "1H"]


@variant
def without_events(listing, events):
    events.clear()


@variant
def without_line_up(listing, events):
    listing["teamsData"]["2"]["formation"] = "null"


@pytest.mark.parametrize(
    ("match", "reason"),
    [
        (postponed, "the match is postponed"),
        (first_half_only, "events_Utopia.json cannot be used: its events stop well before"),
        (without_events, "holds its events"),
        (without_line_up, "its line-ups have 11 and 0 starters"),
    ],
)
def test_a_match_that_cannot_be_trusted_is_set_aside(lake, match, reason):
    status, given = quality(lake, match)
    assert status == ("not_played" if "postponed" in reason else "excluded")
    assert reason in given
    assert rows(lake, match, "fixtures", "is_played") == [(match is not postponed,)]
    for table in ("matches", "stints", "actions", "goals", "shots", "passes"):
        assert not rows(lake, match, table, "*")


def test_names_escaped_twice_are_read_and_others_left_alone(lake):
    names = lake.table("players").player_name
    assert list(names[:3]) == ["N. Kanté", 'A. "Back\\slash"', "Zoë 103"]
