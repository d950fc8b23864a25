"""The API's events in the codes of the public release, so that one conversion serves all three.

Version 2 has those codes already. They are listed in `staging/wyscout/stg_actions.sql`.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from football_dag.sources.clock import PERIOD_START_MINUTES, moment_on_clock

Json = dict[str, Any]

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "1E": 3, "2E": 4}
PERIOD_NAMES = {1: "1H", 2: "2H", 3: "E1", 4: "E2"}

TOUCH, CARRY, SIMPLE_PASS, HIGH_PASS, FOUL = 72, 73, 85, 83, 20
GOAL, OWN_GOAL, ACCURATE, INACCURATE, BLOCKED = 101, 102, 1801, 1802, 2101
LOST, NEUTRAL, WON, RED, YELLOW, SECOND_YELLOW = 701, 702, 703, 1701, 1702, 1703
# For each of version 3's primary types: subtypes by secondary type, and then the subtype otherwise.
PASSES = {"cross": 80, "hand_pass": 81, "head_pass": 82, "smart_pass": 86}
SUBTYPES: dict[str, tuple[dict[str, int], int]] = {
    "acceleration": ({}, TOUCH),
    "clearance": ({}, 71),
    "corner": ({}, 30),
    "duel": ({"aerial_duel": 10, "offensive_duel": 11, "defensive_duel": 12, "dribble": 11}, 13),
    "fairplay": ({}, SIMPLE_PASS),
    "free_kick": ({"free_kick_shot": 33, "shot": 33, "free_kick_cross": 32}, 31),
    "game_interruption": ({"ball_out": 50}, 51),
    "goal_kick": ({}, 34),
    "goalkeeper_exit": ({}, 40),
    "infraction": ({}, FOUL),
    "interception": ({}, TOUCH),
    "offside": ({}, 60),
    "own_goal": ({}, TOUCH),
    "pass": (PASSES, SIMPLE_PASS),
    "penalty": ({}, 35),
    "shot": ({}, 100),
    "shot_against": ({"save_with_reflex": 90}, 91),
    "throw_in": ({}, 36),
    "touch": ({}, TOUCH),
}
FOULS = {
    "hand_foul": 21,
    "late_card_foul": 22,
    "out_of_play_foul": 23,
    "protest_foul": 24,
    "simulation_foul": 25,
    "time_lost_foul": 26,
    "violent_foul": 27,
}
# By primary or secondary type, a pass's height or a shot's part of the body.
TAGS = {
    "conceded_goal": GOAL,
    "own_goal": OWN_GOAL,
    "opportunity": 201,
    "assist": 301,
    "key_pass": 302,
    "left_foot": 401,
    "right_foot": 402,
    "head_or_other": 403,
    "high": 801,
    "through_pass": 901,
    "fairplay": 1001,
    "interception": 1401,
    "sliding_tackle": 1601,
    "save": ACCURATE,
    "counterattack": 1901,
    "blocked": BLOCKED,
}
# By the first letter of a shot's zone: in the goal, out, a post, or blocked.
ZONE_TAGS = {"g": 1203, "o": 1214, "p": 1221, "b": BLOCKED}
FREE_SPACE_TAGS, TAKE_ON_TAGS = {"right": 501, "left": 502}, {"left": 503, "right": 504}


def release_events(given: list[Json], match_id: int) -> list[Json]:
    """In the order of play, and without a shoot-out."""
    played = [event for event in given if event["matchPeriod"] in PERIODS]
    events = _from_v3(played) if played and "type" in played[0] else map(_from_v2, played)
    return sorted((event | {"matchId": match_id} for event in events), key=moment_of)


def moment_of(event: Json) -> float:
    """`period_id * 10000 + time_seconds`, as the staging SQL has it."""
    return PERIODS[event["matchPeriod"]] * 10000 + event["eventSec"]


def has_tag(event: Json, *tags: int) -> bool:
    return any(tag["id"] in tags for tag in event["tags"])


def _event(
    given: Json, seconds: float, team: Any, player: Any, subtype: int, tags: Any, *points: Any
) -> Json:
    return {
        "id": int(given["id"]),
        "matchPeriod": PERIOD_NAMES[PERIODS[given["matchPeriod"]]],
        "eventSec": max(float(seconds), 0),
        "teamId": int(team),
        "playerId": int(player or 0),
        "subEventId": subtype,
        "tags": [{"id": int(tag)} for tag in tags],
        "positions": [{"x": float(p["x"]), "y": float(p["y"])} for p in points if p],
    }


def _from_v2(event: Json) -> Json:
    # Some files have the numbers under the names. An offside has no subtype.
    kind, subtype = (event.get(f"{n}Id", event.get(f"{n}Name")) for n in ("event", "subEvent"))
    who = event["teamId"], event["playerId"]
    tags = [tag["id"] for tag in event["tags"]]
    code = int(subtype or 10 * int(kind or 0))
    return _event(event, event["eventSec"], *who, code, tags, *event["positions"])


def _from_v3(events: list[Json]) -> Iterator[Json]:
    booked = set()
    for event, following in zip_longest(events, events[1:]):
        primary = event["type"]["primary"]
        if primary not in SUBTYPES or not event["team"]:
            continue
        seconds, start = _seconds(event), event.get("location")
        who = event["team"]["id"], (event["player"] or {}).get("id")
        subtype, tags = _subtype(event), _tags(event)
        if YELLOW in tags:
            tags = (tags - {YELLOW, RED}) | {SECOND_YELLOW} if who in booked else tags
            booked.add(who)
        kick, carry = event.get("pass") or {}, event.get("carry")
        end = kick.get("endLocation") or _start_of(following, who[0])
        if not (carry and primary in ("touch", "acceleration")):
            yield _event(event, seconds, *who, subtype, sorted(tags), start, start and end) | {
                "recipientId": int((kick.get("recipient") or {}).get("id") or 0),
                "xg": (xg := (event.get("shot") or {}).get("xg")) and float(xg),
            }
            # The carry follows both halves of a duel, which share a time.
            seconds += 0.001
        if carry and start:
            yield _event(event, seconds, *who, CARRY, [ACCURATE], start, carry["endLocation"])


def _seconds(event: Json) -> float:
    period_id = PERIODS[event["matchPeriod"]]
    hours, minutes, seconds = map(float, event["matchTimestamp"].split(":"))
    finer = round(3600 * hours + 60 * (minutes - PERIOD_START_MINUTES[period_id]) + seconds, 3)
    return moment_on_clock(period_id, 60 * event["minute"] + event["second"], finer).time_seconds


def _start_of(event: Json | None, seen_by: int) -> Json | None:
    """In the release, whatever is not a pass ends where the next event begins."""
    if not event or not event["team"] or not (start := event.get("location")):
        return None
    return start if event["team"]["id"] == seen_by else {axis: 100 - start[axis] for axis in "xy"}


def _subtype(event: Json) -> int:
    primary, kick = event["type"]["primary"], event.get("pass") or {}
    by_secondary, otherwise = SUBTYPES["pass" if primary == "interception" and kick else primary]
    if primary == "infraction":
        return FOULS.get((event.get("infraction") or {}).get("type", ""), FOUL)
    if otherwise == SIMPLE_PASS and kick.get("height") == "high":
        otherwise = HIGH_PASS
    secondary = event["type"]["secondary"]
    return next((code for name, code in by_secondary.items() if name in secondary), otherwise)


def _tags(event: Json) -> set[int]:
    kick, shot, foul = (event.get(part) or {} for part in ("pass", "shot", "infraction"))
    types = event["type"]["primary"], *event["type"]["secondary"]
    tags = {TAGS.get(str(name)) for name in (*types, kick.get("height"), shot.get("bodyPart"))}
    if kick or shot:
        tags.add(ACCURATE if kick.get("accurate") or shot.get("onTarget") else INACCURATE)
        tags.add(ZONE_TAGS.get((shot.get("goalZone") or "")[:1]))
    marks = {GOAL: shot.get("isGoal"), YELLOW: foul.get("yellowCard"), RED: foul.get("redCard")}
    tags |= {tag for tag, is_marked in marks.items() if is_marked}
    if types[0] == "duel":
        tags |= _duel_tags(event)
    return {tag for tag in tags if tag}


def _duel_tags(event: Json) -> set[int | None]:
    ground, secondary = event.get("groundDuel") or {}, event["type"]["secondary"]
    if aerial := event.get("aerialDuel"):
        is_won = is_held = aerial["firstTouch"]
    elif ground:
        is_won = ground.get("progressedWithBall") or ground.get("recoveredPossession")
        is_held = ground.get("keptPossession") or ground.get("stoppedProgress")
    else:
        is_won, is_held = "recovery" in secondary, "loss" not in secondary
    sides = TAKE_ON_TAGS if ground.get("takeOn") else FREE_SPACE_TAGS
    return {
        WON if is_won else NEUTRAL if is_held else LOST,
        ACCURATE if is_won or is_held else INACCURATE,
        sides.get(ground.get("side") or ("left" if ground.get("takeOn") else "")),
    }
