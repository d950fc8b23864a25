"""Events from a match of the Wyscout API, v2 or v3."""

import io
import json
from collections import Counter
from functools import partial
from typing import Any

from kloppy import wyscout
from kloppy.domain import Event, EventDataset

from football_dag.sources.feeds.adapter import Row, add_events, qualifier_names
from football_dag.sources.feeds.match import PERIOD_START_MINUTES, Match, Moment, moment_on_clock
from football_dag.sources.feeds.wyscout_sheets import (
    PERIODS,
    Document,
    add_formations,
    add_line_ups,
)

GOAL, OWN_GOAL, TAKE_ON_LEFT, TAKE_ON_RIGHT, INTERCEPTION = 101, 102, 503, 504, 1401
SLIDING_TACKLE, RED, YELLOW, SECOND_YELLOW, ACCURATE, BLOCKED = 1601, 1701, 1702, 1703, 1801, 2101
DUEL, ATTACKING_DUEL, FREE_KICK_CROSS, GOAL_KICK, ACCELERATION = 1, 11, 32, 34, 70
NO_END: Row = {"end_x": None, "end_y": None}
# Version 2 puts these where it has no position: for saves, goal kicks and many ends.
PLACEHOLDERS = ((0, 0), (100, 100))
GOAL_MOUTH: Row = {"start_x": 1, "start_y": 50}
GOAL_KICK_SPOT: Row = {"start_x": 6, "start_y": 50}


def add_wyscout(match: Match, content: bytes, _: bytes) -> None:
    document = json.loads(content)
    document["events"] = [event for event in document["events"] if event["matchPeriod"] in PERIODS]
    if not document["events"]:
        raise ValueError("it has no events")
    is_v3 = "type" in document["events"][0]
    if is_v3:
        add_events(match, partial(_load_v3, document), "wyscout", _v3_moment, _v3_corrections)
    else:
        add_events(match, partial(_load_v2, document), "wyscout", _v2_moment, _v2_corrections)

    yellows: Counter[str] = Counter()
    sent_off = set()
    for moment, team_id, player_id, is_red in (_v3_cards if is_v3 else _v2_cards)(document):
        yellows[player_id] += 1
        if is_red or yellows[player_id] == 2:
            sent_off.add(player_id)
            match.add_lineup_event(moment, team_id, player_id, "sent_off")
    add_line_ups(match, document, sent_off)
    add_formations(match, document)
    if match.home.goals is None:
        _count_goals(match)


def _count_goals(match: Match) -> None:
    is_home_goal = [
        (event["team_id"] == match.home.team_id) == (event["result"] == "goal")
        for event in match.events
        if event["result"] in ("goal", "own_goal")
    ]
    match.home.goals, match.away.goals = is_home_goal.count(True), is_home_goal.count(False)


def _load(document: Document, version: str) -> EventDataset:
    content = io.BytesIO(json.dumps(document).encode())
    return wyscout.load(content, coordinates="wyscout", data_version=version)


def _tags(event: Document) -> set[int]:
    return {tag["id"] for tag in event["tags"]}


def _load_v2(document: Document) -> EventDataset:
    listed = {e["player"]["wyId"] for team in document["players"].values() for e in team if e}
    events = []
    for raw in document["events"]:
        # kloppy stops at a player who is not listed, and drops whatever precedes a duel that is
        # tagged as an interception.
        event = raw | {"givenPlayerId": raw["playerId"], "givenTags": sorted(_tags(raw))}
        if raw["playerId"] not in listed:
            event["playerId"] = 0
        if raw.get("eventId", raw.get("eventName")) == DUEL:
            event["tags"] = [tag for tag in raw["tags"] if tag["id"] != INTERCEPTION]
        events.append(event)
    return _load(document | {"events": events}, "V2")


def _v2_moment(event: Event) -> Moment:
    return Moment(event.period.id, max(event.raw_event["eventSec"], 0))


def _v2_corrections(event: Event) -> Row:
    raw, kind = event.raw_event, event.event_name
    tags, sub_type = set(raw["givenTags"]), raw["subEventId"]
    row: Row = {"player_id": str(raw["givenPlayerId"]) if raw["givenPlayerId"] else None}
    end = {f"end_{axis}": float(raw["positions"][-1][axis]) for axis in "xy"}
    outcome = {"result": "complete" if ACCURATE in tags else "incomplete"}
    if sub_type == GOAL_KICK:
        row |= GOAL_KICK_SPOT
    if sub_type == FREE_KICK_CROSS:
        row["qualifiers"] = [*qualifier_names(event), "cross"]
    if kind == "clearance":
        row |= end
    if kind == "shot" or BLOCKED in tags or tuple(end.values()) in PLACEHOLDERS:
        row |= NO_END

    if kind == "card" or (event.event_id.startswith("interception-") and kind == "interception"):
        return row
    if OWN_GOAL in tags:
        return row | NO_END | {"kind": "shot", "result": "own_goal"}
    if kind == "pass" and GOAL in tags:
        return row | NO_END | {"kind": "shot", "result": "goal"}
    if kind == "goalkeeper":
        return row | GOAL_MOUTH
    if kind == "duel" and INTERCEPTION in tags:
        return row | outcome | {"kind": "interception"}
    if sub_type == ATTACKING_DUEL and tags & {TAKE_ON_LEFT, TAKE_ON_RIGHT}:
        return row | outcome | {"kind": "take_on"}
    if kind == "duel" and SLIDING_TACKLE in tags:
        return row | outcome | {"kind": "tackle"}
    if sub_type == ACCELERATION:
        return end | row | outcome | {"kind": "carry"}
    return row


def _v2_cards(document: Document) -> list[tuple[Moment, str, str, bool]]:
    return [
        (
            Moment(PERIODS[event["matchPeriod"]], event["eventSec"]),
            str(event["teamId"]),
            str(event["playerId"]),
            YELLOW not in _tags(event),
        )
        for event in document["events"]
        if event["playerId"] and _tags(event) & {RED, YELLOW, SECOND_YELLOW}
    ]


def _load_v3(document: Document) -> EventDataset:
    events: list[Document] = []
    for raw in document["events"]:
        # kloppy stops at a shape that it does not know; shapes are read from `formations`.
        teams = {side: raw[side] | {"formation": "4-4-2"} for side in ("team", "opponentTeam")}
        events.append(raw | teams)
        if raw["type"]["primary"] == "interception" and raw.get("pass"):
            # One event, two actions: kloppy keeps only the first.
            as_pass = {"id": f"pass-{raw['id']}", "type": raw["type"] | {"primary": "pass"}}
            events.append(raw | teams | as_pass)
    return _load(document | {"events": events}, "V3")


def _v3_raw_moment(raw: Document) -> Moment:
    period_id = PERIODS[raw["matchPeriod"]]
    hours, minutes, seconds = map(float, raw["matchTimestamp"].split(":"))
    finer = 3600 * hours + 60 * (minutes - PERIOD_START_MINUTES[period_id]) + seconds
    return moment_on_clock(period_id, 60 * raw["minute"] + raw["second"], finer)


def _v3_moment(event: Event) -> Moment:
    return _v3_raw_moment(event.raw_event)


def _v3_corrections(event: Event) -> Row:
    raw: dict[str, Any] = event.raw_event
    secondary = raw["type"]["secondary"]
    if event.event_name == "shot":
        # Wyscout does not tell a header from the rest of the body, and gives only a goal zone.
        names = ["head_other" if name == "head" else name for name in qualifier_names(event)]
        body_part = (raw.get("shot") or {}).get("bodyPart") or "foot"
        # kloppy loses the body part of a shot from a set piece.
        return NO_END | {"qualifiers": [*names, body_part.replace("_or_", "_")]}
    if event.event_name == "duel" and "sliding_tackle" in secondary:
        return {"kind": "tackle"}
    if "free_kick_cross" in secondary:
        return {"qualifiers": [*qualifier_names(event), "cross"]}
    if (raw.get("pass") or {}).get("height") == "blocked":
        return NO_END
    return GOAL_KICK_SPOT if raw["type"]["primary"] == "goal_kick" else {}


def _v3_cards(document: Document) -> list[tuple[Moment, str, str, bool]]:
    return [
        (
            _v3_raw_moment(event),
            str(event["team"]["id"]),
            str(event["player"]["id"]),
            card["redCard"],
        )
        for event in document["events"]
        if (card := event.get("infraction")) and (card["redCard"] or card["yellowCard"])
        if event["player"]["id"]
    ]
