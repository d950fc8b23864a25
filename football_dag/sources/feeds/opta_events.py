"""A match's play, line-up changes and formations from Opta's events: F24, MA3 or WhoScored's."""

import codecs
import io
from collections.abc import Mapping
from datetime import datetime
from statistics import median
from typing import Any

from kloppy.infra.serializers.event.statsperform import formation_mapping
from kloppy.infra.serializers.event.statsperform.parsers import OptaEvent, get_parser

from football_dag.sources.clock import Moment
from football_dag.sources.feeds.match import Match
from football_dag.sources.feeds.opta_play import moment_of, rows_of
from football_dag.sources.feeds.roles import role_of
from football_dag.sources.unreadable import Malformed

PLAYER_OFF, PLAYER_ON, RETIRED, RETURNED = 18, 19, 20, 21
PERIOD_END, PERIOD_START, TEAM_SET_UP, FORMATION_CHANGE, DELETED = 30, 32, 34, 40, 43
PLAYER_IDS, RELATED_EVENT, FORMATION_ID, SLOTS = 30, 55, 130, 131
SHORTEST_HALF_MINUTES = 35
CHANGES = {PLAYER_OFF: "off", PLAYER_ON: "on", RETIRED: "left"}


def add_f24(match: Match, content: bytes) -> None:
    _add_parsed(match, content, "F24")


def add_ma3(match: Match, content: bytes) -> None:
    _add_parsed(match, content, "MA3")


def _add_parsed(match: Match, content: bytes, feed_code: str) -> None:
    # kloppy's parsers only. Its deserializer changes outcomes, and mispairs substitutions.
    text = content.removeprefix(codecs.BOM_UTF8).lstrip()
    feed = get_parser(io.BytesIO(text), feed_code).extract_events()
    add_feed(match, feed, {e.period_id: e.timestamp for e in feed if e.type_id == PERIOD_START})


def add_feed(match: Match, feed: list[OptaEvent], starts: Mapping[int, datetime]) -> None:
    match.set_events(rows_of(feed, starts))
    if not match.events:
        raise Malformed("it has no events")
    if {row["team_id"] for row in match.events} - {match.home.team_id, match.away.team_id}:
        raise Malformed("it has events of a team that is not on the team sheet")
    minutes = [event.time_min for event in feed if event.period_id == 2]
    if minutes and median(minutes) < SHORTEST_HALF_MINUTES:
        raise Malformed("the minutes of its second half start again from 0")
    if deleted := sum(event.type_id == DELETED for event in feed):
        match.add_problem("note", f"{deleted} deleted events were dropped")

    match.add_starters()
    match.add_sendings_off()
    leavers = {(e.contestant_id, str(e.event_id)): e for e in feed if e.type_id == PLAYER_OFF}
    returns = {e.player_id: moment_of(e) for e in feed if e.type_id == RETURNED}
    for event in feed:
        if not (moment := moment_of(event)):
            continue
        team_id = str(event.contestant_id)
        if event.type_id == PERIOD_END:
            match.extend_period(moment)
        elif event.type_id in (TEAM_SET_UP, FORMATION_CHANGE):
            _add_formation(match, moment, team_id, event.qualifiers)
        elif event.player_id and (kind := CHANGES.get(event.type_id)):
            # As with every provider, a player who leaves for treatment keeps his stint.
            if kind == "left" and (back := returns.get(event.player_id)) and back >= moment:
                continue
            leaver = leavers.get((team_id, str(event.qualifiers.get(RELATED_EVENT))))
            replaced = leaver.player_id if leaver and kind == "on" else None
            match.add_lineup_event(moment, team_id, event.player_id, kind, replaced)


def _add_formation(match: Match, moment: Moment, team_id: str, qualifiers: dict[int, Any]) -> None:
    shape = formation_mapping.formation_id_mapping.get(int(qualifiers.get(FORMATION_ID) or 0))
    if shape is None:
        return
    positions = formation_mapping.formation_position_mapping[shape]
    slots = zip(qualifiers[PLAYER_IDS].split(","), qualifiers[SLOTS].split(","), strict=False)
    places: dict[str, tuple[str | None, int | None]] = {
        player.strip(): (role_of(positions[int(slot)], shape.value), int(slot))
        for player, slot in slots
        if int(slot) > 0
    }
    match.add_formation(moment, team_id, shape.value, places)
