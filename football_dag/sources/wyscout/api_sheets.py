"""A match of the API as its entries in the public release's files."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from football_dag.sources.delivery import Fixture
from football_dag.sources.unreadable import Malformed
from football_dag.sources.wyscout.api_events import (
    GOAL,
    OWN_GOAL,
    PERIODS,
    RED,
    SECOND_YELLOW,
    Json,
    has_tag,
    moment_of,
    release_events,
)

STATUSES = {"fixture": "not yet played", "playing": "not finished", "suspended": "abandoned"}
SAVES, WHISTLE = (90, 91), 51
# A late card, a foul out of play and a protest can come from the bench.
FROM_THE_BENCH = (22, 23, 24)
HALF_SECONDS = 45 * 60


@dataclass
class Sheet:
    """`sides` are the release's `teamsData`, the home side first. `teams` are in the same order."""

    match_id: int
    details: Json
    teams: dict[str, Json]
    sides: dict[str, Json] = field(default_factory=dict)
    players: dict[int, Json] = field(default_factory=dict)
    coaches: list[Json] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_cut_short: bool = False

    @property
    def gameweek(self) -> int | None:
        given = self.details.get("gameweek")
        return None if given is None else int(given)

    @property
    def kickoff(self) -> datetime | None:
        given = self.details.get("dateutc")
        return datetime.fromisoformat(given) if given else None

    @property
    def status(self) -> str:
        given = self.details.get("status", "played").lower()
        return STATUSES.get(given, given)

    def fixture(self) -> Fixture:
        (home, home_team), (away, away_team) = self.teams.items()
        sides = home, home_team["name"], away, away_team["name"]
        goals = [max(side["score"], side["scoreET"]) for side in self.sides.values()]
        home_goals, away_goals = goals if self.status == "played" else (None, None)
        return Fixture(
            str(self.match_id), self.kickoff, self.status, *sides, home_goals, away_goals
        )


def read_match(document: Json) -> tuple[Sheet, list[Json]]:
    details, given = document.get("match") or {}, document["events"]
    if not given and "wyId" not in details:
        raise Malformed("it has no events")
    match_id = int(details.get("wyId") or given[0]["matchId"])
    events = release_events(given, match_id)
    listed = details.get("teamsData") or {}
    teams = _teams(document)
    in_order = sorted(teams, key=lambda team_id: listed.get(team_id, {}).get("side") == "away")
    sheet = Sheet(match_id, details, {team_id: teams[team_id] for team_id in in_order})
    _add_people(sheet, document)
    for team_id, side in zip(in_order, ("home", "away"), strict=True):
        sheet.sides[team_id] = _side(sheet, team_id, document, events) | {"side": side}
    is_brief = not events or moment_of(events[-1]) < 20000 + 30 * 60
    sheet.is_cut_short = is_brief and sheet.status == "played"
    if not any("side" in side for side in listed.values()):
        sheet.warnings.append(
            "it came without `match`, so its score is from the events, and its ground is neutral"
        )
    elif sheet.is_cut_short and events:
        sheet.warnings.append("its events stop well before full time, though it was played out")
        events += _whistles(events[0])
    if not sheet.kickoff:
        sheet.warnings.append("its date is a placeholder")
    return sheet, events


def _whistles(like: Json) -> list[Json]:
    """Events that give each half its length, so that line-ups and score still count."""
    blank = {"playerId": 0, "subEventId": WHISTLE, "tags": [], "eventSec": HALF_SECONDS}
    return [like | blank | {"matchPeriod": half} for half in ("1H", "2H")]


def _unwrapped(entry: Json, name: str) -> Json:
    """Older files lack the level that says what each entry is."""
    return entry.get(name, entry)


def _teams(document: Json) -> dict[str, Json]:
    # Version 3 names them in every event too.
    teams = {id_: _unwrapped(entry, "team") for id_, entry in (document.get("teams") or {}).items()}
    teams = teams or {str(e["team"]["id"]): e["team"] for e in document["events"] if e.get("team")}
    if len(teams) != 2 or not all(isinstance(team.get("name"), str) for team in teams.values()):
        raise Malformed("it does not name two teams. Fetch its events with `teams,players,match`")
    return teams


def _person(given: Json) -> Json:
    names = ("shortName", "firstName", "lastName", "birthDate", "foot")
    person = {name: str(given[name]) for name in names if given.get(name)}
    code = (given.get("role") or {}).get("code2")
    return person | {"wyId": int(given["wyId"]), "role": {"code2": code and str(code)}}


def _add_people(sheet: Sheet, document: Json) -> None:
    entries = (entry for team in (document.get("players") or {}).values() for entry in team)
    people = (_unwrapped(entry, "player") for entry in entries if entry)
    sheet.players = {int(person["wyId"]): _person(person) for person in people if person}
    named = {e["player"]["id"]: e["player"] for e in document["events"] if e.get("player")}
    if not sheet.players and not named and document["events"]:
        raise Malformed("it names no players. Fetch its events with `teams,players,match`")
    came_on = {
        swap["playerIn"]
        for side in (sheet.details.get("teamsData") or {}).values()
        for swap in _listed(side.get("formation"), "substitutions")
    }
    if unlisted := sorted({*named, *came_on} - {0, *sheet.players}):
        ids = ", ".join(map(str, unlisted))
        sheet.warnings.append(f"the file's list of players leaves out some who played: {ids}")
    for player_id in unlisted:
        if name := named.get(player_id, {}).get("name"):
            role = {"code2": "GK"} if named[player_id].get("position") == "GK" else None
            sheet.players[player_id] = _person({"wyId": player_id, "shortName": name, "role": role})
    coaches = (document.get("coaches") or {}).values()
    sheet.coaches = [_person(coach) for e in coaches if e and (coach := _unwrapped(e, "coach"))]


def _listed(formation: Any, part: str) -> list[Json]:
    """The string "null" can stand for a list or an object."""
    entries = formation.get(part) if isinstance(formation, dict) else None
    return entries if isinstance(entries, list) else []


def _side(sheet: Sheet, team_id: str, document: Json, events: list[Json]) -> Json:
    given = (sheet.details.get("teamsData") or {}).get(team_id, {})
    side = given if "score" in given else given | {"score": _goals(int(team_id), events)}
    numbers = {name: int(side.get(name) or 0) for name in ("score", "scoreET", "scoreP", "coachId")}
    if _listed(side.get("formation"), "lineup"):
        formation = dict(side["formation"])
        timed = {
            entry["playerId"]: moment
            for moment, change in _timeline(document, "substitutions", team_id)
            for entry in change.get("out", [])
        }
        formation["substitutions"] = [
            {"moment": timed.get(swap["playerOut"])} | swap
            for swap in _listed(formation, "substitutions")
        ]
    else:
        formation = _infer_line_up([e for e in events if e["teamId"] == int(team_id)], sheet)
        if events:
            sheet.warnings.append("its line-ups are inferred from the events")
    formation |= {"shapes": _shapes(document, team_id), "isSideUnknown": "side" not in given}
    return numbers | {"teamId": int(team_id), "formation": formation}


def _goals(team_id: int, events: list[Json]) -> int:
    return sum(
        has_tag(event, GOAL if event["teamId"] == team_id else OWN_GOAL)
        for event in events
        if event["subEventId"] not in SAVES or has_tag(event, OWN_GOAL)
        if not (event["teamId"] == team_id and has_tag(event, OWN_GOAL))
    )


def _infer_line_up(events: list[Json], sheet: Sheet) -> Json:
    """The first eleven to touch the ball started; each later one replaced who was longest idle."""
    first: dict[int, float] = {}
    last: dict[int, float] = {}
    for event in events:
        if event["playerId"] and event["subEventId"] not in FROM_THE_BENCH:
            first.setdefault(event["playerId"], moment_of(event))
            last[event["playerId"]] = moment_of(event)
    sent_off = {event["playerId"] for event in events if has_tag(event, RED, SECOND_YELLOW)}
    keepers = {id_ for id_, person in sheet.players.items() if person["role"]["code2"] == "GK"}
    starters, comers = list(first)[:11], list(first)[11:]
    on_pitch, swaps = set(starters) - sent_off, []
    for comer in comers:
        # A keeper replaces a keeper, unless that one was sent off.
        leaver = min(on_pitch, key=lambda p: ((p in keepers) != (comer in keepers), last[p], p))
        on_pitch = (on_pitch - {leaver}) | ({comer} - sent_off)
        moment = max(first[comer], last[leaver])
        swaps.append({"playerIn": comer, "playerOut": leaver, "moment": moment})
    return {"lineup": [{"playerId": player} for player in starters], "substitutions": swaps}


def _shapes(document: Json, team_id: str) -> list[Json]:
    """Each player's position at kick-off and at each change of formation."""
    return [
        {"moment": moment if number else 10000, "shape": shape, "player_id": int(player_id)}
        | {"position": place["position"]}
        for number, (moment, shapes) in enumerate(_timeline(document, "formations", team_id))
        for shape, formation in shapes.items()
        for entry in formation["players"]
        for player_id, place in entry.items()
    ]


def _timeline(document: Json, part: str, team_id: str) -> list[tuple[float, Json]]:
    """Flatten Wyscout's nesting by period and second. It writes a lone second 0 as a list."""
    changes = [
        (PERIODS[period] * 10000 + float(second), entry)
        for period, entries in ((document.get(part) or {}).get(team_id) or {}).items()
        if period in PERIODS
        for second, entry in (entries.items() if isinstance(entries, dict) else enumerate(entries))
    ]
    return sorted(changes, key=lambda change: change[0])
