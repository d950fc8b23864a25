"""Team sheets, substitutions and formations from a match of the Wyscout API, v2 or v3."""

import json
from datetime import date, datetime
from typing import Any

from football_dag.sources.feeds.match import (
    KICK_OFF,
    PERIOD_START_MINUTES,
    Competition,
    Match,
    Moment,
    Player,
    Side,
)
from football_dag.sources.wyscout import PUBLIC_COMPETITIONS

Document = dict[str, Any]
# A player's first and last event, by team and player.
Spans = dict[tuple[str, str], tuple[Moment, Moment]]

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "1E": 3, "2E": 4}
POSITIONS = {"GK": "GK", "DF": "DF", "MD": "MF", "FW": "FW"}
STATUSES = {"Played": "played", "Fixture": "not yet played", "Playing": "not finished"}
SIDES = {"l": "Left", "r": "Right"}
CENTRAL_ROLES = {
    "gk": "Goalkeeper",
    "cb": "Center Back",
    "dmf": "Center Defensive Midfield",
    "amf": "Center Attacking Midfield",
    "ss": "Secondary Striker",
    "cf": "Center Forward",
}
SIDED_ROLES = {
    "b": "Back",
    "wb": "Wing Back",
    "cb": "Center Back",
    "dmf": "Defensive Midfield",
    "cmf": "Center Midfield",
    "amf": "Attacking Midfield",
    "w": "Wing",
    "wf": "Wing",
}


def read_sheet(content: bytes) -> Match:
    document = json.loads(content)
    details = document.get("match") or {}
    sheets = details.get("teamsData", {})
    teams = {team_id: entry["team"] for team_id, entry in document["teams"].items()}
    home, away = sorted(teams, key=lambda team_id: sheets.get(team_id, {}).get("side") == "away")
    competition = details.get("competition") or {}
    league = " ".join(
        filter(None, (competition.get("area", {}).get("name"), competition.get("name")))
    )
    public_name, _ = PUBLIC_COMPETITIONS.get(details.get("competitionId", 0), (None, None))
    starters = {
        str(entry["playerId"])
        for sheet in sheets.values()
        for entry in (sheet.get("formation") or {}).get("lineup", [])
    }
    status = details.get("status", "Played")
    return Match(
        match_id=str(details.get("wyId") or document["events"][0]["matchId"]),
        competition=Competition(
            league=public_name or league or None,
            season=(details.get("season") or {}).get("name", "").split(" ")[0] or None,
            gender="women" if teams[home].get("gender") == "female" else "men",
            kind="national" if teams[home].get("type") == "national" else "club",
        ),
        kickoff=datetime.fromisoformat(details["dateutc"]) if details else None,
        status=STATUSES.get(status, status.lower()),
        home=_side(document, home),
        away=_side(document, away),
        players=[
            _player(entry["player"], team_id, starters)
            for team_id, entries in document["players"].items()
            for entry in entries
            if entry
        ],
        round=details.get("gameweek") or None,
        is_neutral=not sheets,
    )


def _side(document: Document, team_id: str) -> Side:
    details = document.get("match") or {}
    sheet = details.get("teamsData", {}).get(team_id, {})
    # `score` stops at 90 minutes, and `scoreET` is 0 without extra time.
    goals = max(sheet["score"], sheet.get("scoreET", 0)) if sheet else None
    side = Side(team_id, document["teams"][team_id]["team"]["name"], goals)
    if coach := ((document.get("coaches") or {}).get(team_id) or {}).get("coach"):
        side.manager_id, side.manager_name = str(coach["wyId"]), coach["shortName"]
    return side


def _player(person: Document, team_id: str, starters: set[str]) -> Player:
    born = person.get("birthDate")
    return Player(
        player_id=str(person["wyId"]),
        team_id=team_id,
        player_name=person["shortName"],
        full_name=f"{person['firstName']} {person['lastName']}".strip(),
        position=POSITIONS.get(person.get("role", {}).get("code2")),
        is_starter=str(person["wyId"]) in starters,
        birth_date=date.fromisoformat(born) if born else None,
        foot=person.get("foot") if person.get("foot") in ("left", "right", "both") else None,
    )


def add_line_ups(match: Match, document: Document, sent_off: set[str]) -> None:
    """Add starters and substitutions, once the match has its events."""
    spans: Spans = {}
    for event in match.events:
        if event["player_id"] and event["kind"] != "card":
            key = event["team_id"], event["player_id"]
            moment = Moment(event["period_id"], event["time_seconds"])
            spans[key] = spans.get(key, (moment,))[0], moment
    if not any(player.is_starter for player in match.players):
        _infer_line_ups(match, spans, sent_off)
        return

    match.add_starters()
    for team_id, sheet in document["match"]["teamsData"].items():
        timed = {
            str(entry["playerId"]): Moment(PERIODS[period], float(second))
            for period, second, change in _timeline(document, "substitutions", team_id)
            for entry in change.get("out", [])
        }
        changes = sheet["formation"].get("substitutions")
        for change in changes if isinstance(changes, list) else []:
            comer, leaver = str(change["playerIn"]), str(change["playerOut"])
            moment = timed.get(leaver) or _at_minute(change["minute"], match)
            moment = min(moment, spans.get((team_id, comer), (moment,))[0])
            moment = max(moment, spans.get((team_id, leaver), (moment,))[-1])
            _substitute(match, moment, team_id, None if comer == "0" else comer, leaver)


def _substitute(match: Match, moment: Moment, team_id: str, comer: str | None, leaver: str) -> None:
    match.add_lineup_event(moment, team_id, leaver, "off")
    match.add_lineup_event(moment, team_id, comer, "on", leaver)


def _at_minute(minute: int, match: Match) -> Moment:
    """The middle of a whole minute, on a clock that leaves out earlier periods' stoppage time."""
    period = max((p for p in match.period_seconds if PERIOD_START_MINUTES[p] < minute), default=1)
    seconds = 60 * (minute - PERIOD_START_MINUTES[period]) - 30
    return Moment(period, min(max(seconds, 0), match.period_seconds.get(period, 0)))


def _infer_line_ups(match: Match, spans: Spans, sent_off: set[str]) -> None:
    """The first eleven to touch the ball started; each later one replaced who was longest idle."""
    keepers = {player.player_id for player in match.players if player.position == "GK"}
    for team_id in (match.home.team_id, match.away.team_id):
        team = {player: span for (side, player), span in spans.items() if side == team_id}
        in_order = sorted(team, key=team.__getitem__)
        on_pitch = in_order[:11]
        for player in on_pitch:
            match.add_lineup_event(KICK_OFF, team_id, player, "start")
        for comer in in_order[11:]:
            leaver = min(
                (player for player in on_pitch if player not in sent_off),
                key=lambda player: ((player in keepers) != (comer in keepers), team[player][1]),
            )
            on_pitch[on_pitch.index(leaver)] = comer
            _substitute(match, max(team[comer][0], team[leaver][1]), team_id, comer, leaver)
    match.add_problem(
        "warning",
        "the file has no team sheet (fetch it with `match`), so line-ups and score are inferred "
        "from the events, the ground counts as neutral, and the date is a placeholder",
    )


def add_formations(match: Match, document: Document) -> None:
    for team_id in document["teams"]:
        timeline = _timeline(document, "formations", team_id)
        for number, (period, second, shapes) in enumerate(timeline):
            moment = Moment(PERIODS[period], float(second)) if number else KICK_OFF
            for shape, formation in shapes.items():
                places: dict[str, tuple[str | None, int | None]] = {
                    player_id: (_role(place["position"]), None)
                    for entry in formation["players"]
                    for player_id, place in entry.items()
                }
                match.add_formation(moment, team_id, shape, places)


def _timeline(document: Document, part: str, team_id: str) -> list[tuple[str, Any, Document]]:
    """Flatten Wyscout's nesting by period and second. It writes a lone second 0 as a list."""
    return [
        (period, second, entry)
        for period, entries in ((document.get(part) or {}).get(team_id) or {}).items()
        if period in PERIODS
        for second, entry in (entries.items() if isinstance(entries, dict) else enumerate(entries))
    ]


def _role(code: str) -> str | None:
    code = code.lower().rstrip("35")
    if code[:1] in SIDES and code[1:] in SIDED_ROLES:
        return f"{SIDES[code[0]]} {SIDED_ROLES[code[1:]]}"
    return CENTRAL_ROLES.get(code)
