"""What Wyscout's public release says of each match, for comparing deliveries."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from football_dag.sources import layout
from football_dag.sources.delivery import Content, DeliveredFile, DeliveredMatch, Fixture
from football_dag.sources.measuring import Contents, digest_of_bytes, digest_of_value, unpacked

_STATUSES = {"fixture": "not yet played", "suspended": "abandoned"}
_MATCH_ID = re.compile(rb'"matchId":"?(\d+)')


def accounts(
    listed: list[dict[str, Any]], place: PurePosixPath, path: Path, events: DeliveredFile | None
) -> list[DeliveredMatch]:
    parts = {"listing": DeliveredFile("matches", place.name, path, _listing_contents)}
    with_events = parts.copy()
    if events:
        with_events["events"] = replace(events, contents=_events_contents)
    return [
        DeliveredMatch(fixture, str(place), with_events if fixture.status == "played" else parts)
        for fixture in fixtures(listed)
    ]


def fixtures(listed: list[dict[str, Any]]) -> list[Fixture]:
    return [_fixture(match) for match in listed]


def _fixture(match: dict[str, Any]) -> Fixture:
    sides = {side["side"]: side for side in match["teamsData"].values()}
    status = (match.get("status") or "played").lower()
    home, away = sides["home"], sides["away"]
    home_name, away_name = _names(match.get("label") or "")
    home_goals, away_goals = (_goals(side) if status == "played" else None for side in (home, away))
    return Fixture(
        str(match["wyId"]),
        layout.moment(match.get("dateutc")),
        _STATUSES.get(status, status),
        str(home["teamId"]),
        home_name,
        str(away["teamId"]),
        away_name,
        home_goals,
        away_goals,
    )


def _goals(side: dict[str, Any]) -> int | None:
    return max(
        (int(side[k]) for k in ("score", "scoreET") if side.get(k) is not None), default=None
    )


def _names(label: str) -> tuple[str | None, str | None]:
    """From `Burnley - AFC Bournemouth, 1 - 2`, which may be escaped twice."""
    with suppress(ValueError):
        home, away = json.loads(f'"{label}"').rsplit(",", 1)[0].split(" - ")
        return home, away
    return None, None


def _listing_contents(path: Path) -> Contents:
    return {(str(m["wyId"]), "listing"): Content(digest_of_value(m)) for m in layout.load(path)}


def _events_contents(path: Path) -> Contents:
    """Cuts the text where the match changes, at a fifth of the cost of parsing it."""
    text = unpacked(path).translate(None, b" \t\r\n")
    if not (text.startswith(b"[") and text.endswith((b"}]", b"[]"))):
        raise ValueError("it is cut short")
    runs: dict[str, list[bytes]] = defaultdict(list)
    start, found = 1, _MATCH_ID.search(text)
    while found:
        match_id = found[1]
        found = re.compile(rb'"matchId":(?!"?%b\b)"?(\d+)' % match_id).search(text, found.end())
        end = _start_of_object(text, found.start()) if found else len(text)
        runs[match_id.decode()].append(text[start : end - 1])
        start = end
    joined = ((match_id, b",".join(own)) for match_id, own in runs.items())
    return {
        (match_id, "events"): Content(digest_of_bytes(events), events.count(b'"matchId"'))
        for match_id, events in joined
    }


def _start_of_object(text: bytes, inside: int) -> int:
    start = text.rindex(b"{", 0, inside)
    while text.count(b"{", start, inside) <= text.count(b"}", start, inside):
        start = text.rindex(b"{", 0, start)
    return start
