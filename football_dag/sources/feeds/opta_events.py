"""Events from Opta F24 and Stats Perform MA3, which share their type and qualifier codes."""

import io
import re
from collections.abc import Callable
from typing import Any

from kloppy import opta, statsperform
from kloppy.domain import Event, EventDataset, PositionType
from kloppy.infra.serializers.event.statsperform import formation_mapping
from kloppy.infra.serializers.event.statsperform.parsers import OptaEvent, get_parser

from football_dag.sources.feeds.adapter import Row, add_events, qualifier_names
from football_dag.sources.feeds.match import (
    KICK_OFF,
    PERIOD_START_MINUTES,
    Match,
    Moment,
    moment_on_clock,
)

TACKLE, GOAL, CARD, PLAYER_OFF, PLAYER_ON, RETIRED = 7, 16, 17, 18, 19, 20
PERIOD_END, TEAM_SET_UP, FORMATION_CHANGE, DELETED = 30, 34, 40, 43
OWN_GOAL, PLAYER_IDS, SECOND_YELLOW, RED, RELATED_EVENT = 28, 30, 32, 33, 55
KEEPER_THROW, FORMATION_ID, SLOTS = 123, 130, 131
# Before kick-off and in the breaks, a change takes effect when play next starts.
BREAKS = {16: KICK_OFF, 15: KICK_OFF, 10: Moment(2, 0), 11: Moment(3, 0), 12: Moment(4, 0)}
NARROW_MIDFIELDS = ("4-3-3", "4-3-2-1", "4-3-1-2", "4-1-2-1-2")
STATSBOMB_ROLES = {
    "Striker": "Center Forward",
    "Left Forward": "Left Center Forward",
    "Right Forward": "Right Center Forward",
    "Left Central Midfield": "Left Center Midfield",
    "Right Central Midfield": "Right Center Midfield",
}


def add_f24(match: Match, f7: bytes, f24: bytes) -> None:
    # kloppy cannot read the name of one shape, the diamond "343d"; shapes come from the events.
    sheet = re.sub(rb'Formation="\w+"', b'Formation="442"', f7)
    _add_feed(
        match,
        get_parser(io.BytesIO(f24), "F24").extract_events(),
        lambda: opta.load(io.BytesIO(sheet), io.BytesIO(f24), coordinates="opta"),
    )


def add_ma3(match: Match, ma1: bytes, ma3: bytes) -> None:
    _add_feed(
        match,
        get_parser(io.BytesIO(ma3), "MA3").extract_events(),
        lambda: statsperform.load_event(io.BytesIO(ma1), io.BytesIO(ma3), coordinates="opta"),
    )


def _add_feed(match: Match, feed: list[OptaEvent], load: Callable[[], EventDataset]) -> None:
    add_events(match, load, "opta", _moment_of, _corrections)
    if deleted := sum(event.type_id == DELETED for event in feed):
        match.add_problem("note", f"{deleted} deleted events were dropped")

    # kloppy pairs a player off with the next event, so line-ups are read from the feed itself.
    match.add_starters()
    leavers = {(e.contestant_id, str(e.event_id)): e for e in feed if e.type_id == PLAYER_OFF}
    for event in feed:
        if event.period_id in PERIOD_START_MINUTES:
            moment = moment_on_clock(event.period_id, _clock_seconds(event), None)
        elif event.period_id in BREAKS:
            moment = BREAKS[event.period_id]
        else:
            continue
        team_id = str(event.contestant_id)
        if event.type_id == PERIOD_END:
            length = match.period_seconds.get(moment.period_id, 0)
            match.period_seconds[moment.period_id] = max(length, moment.time_seconds)
        elif event.type_id in (TEAM_SET_UP, FORMATION_CHANGE):
            _add_formation(match, moment, team_id, event.qualifiers)
        elif event.player_id and (kind := _lineup_change(event)):
            leaver = leavers.get((team_id, str(event.qualifiers.get(RELATED_EVENT))))
            replaced = leaver.player_id if leaver and kind == "on" else None
            match.add_lineup_event(moment, team_id, event.player_id, kind, replaced)


def _lineup_change(event: OptaEvent) -> str | None:
    if event.type_id == CARD and event.qualifiers.keys() & {SECOND_YELLOW, RED}:
        return "sent_off"
    return {PLAYER_OFF: "off", PLAYER_ON: "on", RETIRED: "left"}.get(event.type_id)


def _add_formation(match: Match, moment: Moment, team_id: str, qualifiers: dict[int, Any]) -> None:
    shape = formation_mapping.formation_id_mapping.get(int(qualifiers.get(FORMATION_ID) or 0))
    if shape is None:
        return
    positions = formation_mapping.formation_position_mapping[shape]
    slots = zip(qualifiers[PLAYER_IDS].split(","), qualifiers[SLOTS].split(","), strict=True)
    places: dict[str, tuple[str | None, int | None]] = {
        player.strip(): (_role(positions[int(slot)], shape.value), int(slot))
        for player, slot in slots
        if int(slot) > 0
    }
    match.add_formation(moment, team_id, shape.value, places)


def _role(position: PositionType, shape: str) -> str | None:
    name = position.value[0]
    if shape in NARROW_MIDFIELDS and name in ("Left Midfield", "Right Midfield"):
        return name.replace(" ", " Center ")
    return None if position == PositionType.Unknown else STATSBOMB_ROLES.get(name, name)


def _clock_seconds(event: OptaEvent) -> int:
    return 60 * event.time_min + event.time_sec


def _moment_of(event: Event) -> Moment:
    clock = _clock_seconds(event.raw_event)
    return moment_on_clock(event.period.id, clock, event.timestamp.total_seconds())


def _corrections(event: Event) -> Row:
    raw = event.raw_event
    if raw.type_id == TACKLE:
        return {"kind": "tackle"}
    if raw.type_id == GOAL and OWN_GOAL in raw.qualifiers:
        # kloppy turns the position round, as if the other side had shot.
        return {"start_x": raw.x, "start_y": raw.y, "end_x": None, "end_y": None}
    if KEEPER_THROW in raw.qualifiers:
        return {"qualifiers": [*qualifier_names(event), "hand_pass"]}
    return {}
