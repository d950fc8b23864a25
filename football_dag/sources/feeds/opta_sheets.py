"""Team sheets from Opta F7 and Stats Perform MA1."""

import codecs
import json
from datetime import UTC, datetime
from typing import Any
from xml.etree import ElementTree

from football_dag.sources.feeds.match import Competition, Match, Player, Side, gender_of
from football_dag.sources.unreadable import Malformed

POSITIONS = {
    "Goalkeeper": "GK",
    "Defender": "DF",
    "Wing Back": "DF",
    "Defensive Midfielder": "MF",
    "Midfielder": "MF",
    "Attacking Midfielder": "MF",
    "Striker": "FW",
    "Forward": "FW",
    "Attacker": "FW",
}
STATUSES = {
    "FullTime": "played",
    "Played": "played",
    "PreMatch": "not yet played",
    "Fixture": "not yet played",
    "Postponed": "postponed",
    "Abandoned": "abandoned",
    "Suspended": "abandoned",
    "Cancelled": "cancelled",
    "Awarded": "awarded",
}
UNFINISHED = "not finished"
MA1_LISTS = ("match", "contestant", "lineUp", "player", "teamOfficial")


def read_f7(content: bytes) -> Match:
    document = _child(ElementTree.fromstring(content), "SoccerDocument")
    info = _child(document, "MatchData/MatchInfo")
    teams = {team.attrib["uID"]: team for team in document.iterfind("Team")}
    sheets = {sheet.attrib["Side"]: sheet for sheet in document.iterfind("MatchData/TeamData")}
    home, away = (
        _f7_side(sheets[side], teams[sheets[side].attrib["TeamRef"]]) for side in ("Home", "Away")
    )
    kickoff = datetime.strptime(info.findtext("Date", ""), "%Y%m%dT%H%M%S%z").astimezone(UTC)
    name = document.findtext("Competition/Name")
    season = document.findtext("Competition/Stat[@Type='season_name']")
    matchday = document.findtext("Competition/Stat[@Type='matchday']")
    is_national = all(team.findtext("Name") == team.findtext("Country") for team in teams.values())
    result = info.find("Result")
    outcome = "" if result is None else result.get("Type", "")
    return Match(
        match_id=document.get("uID", "").removeprefix("f")
        or f"{kickoff:%Y%m%d}-{home.team_id}-{away.team_id}",
        competition=Competition(
            league=name and _league(document.findtext("Competition/Country"), name, is_national),
            season=season and season.removeprefix("Season "),
            gender=gender_of(name),
            kind="national" if is_national else "club",
        ),
        kickoff=kickoff.replace(tzinfo=None),
        status=STATUSES.get(outcome) or STATUSES.get(info.get("Period", ""), UNFINISHED),
        home=home,
        away=away,
        players=[
            player
            for sheet in sheets.values()
            for player in _f7_players(sheet, teams[sheet.attrib["TeamRef"]])
        ],
        stage=document.findtext("Competition/Round/Name"),
        round=int(matchday) if matchday else None,
    )


def _child(element: ElementTree.Element, path: str) -> ElementTree.Element:
    if (child := element.find(path)) is None:
        raise Malformed(f"it has no {path} element")
    return child


def _f7_names(person: ElementTree.Element) -> tuple[str, str]:
    """The name that someone is known by, and the full one."""
    parts = (person.findtext(f"PersonName/{part}") for part in ("First", "Last"))
    full_name = " ".join(filter(None, parts))
    return person.findtext("PersonName/Known") or full_name, full_name


def _f7_side(sheet: ElementTree.Element, team: ElementTree.Element) -> Side:
    score = sheet.get("Score")
    team_id = team.attrib["uID"].removeprefix("t")
    side = Side(team_id, team.findtext("Name", team_id), int(score) if score else None)
    if kicks := sheet.get("ShootOutScore"):
        side.shootout_goals = int(kicks)
    if (manager := team.find("TeamOfficial[@Type='Manager']")) is not None:
        side.manager_id = manager.attrib["uID"].removeprefix("man")
        side.manager_name = _f7_names(manager)[0]
    return side


def _f7_players(sheet: ElementTree.Element, team: ElementTree.Element) -> list[Player]:
    names = {person.attrib["uID"]: _f7_names(person) for person in team.iterfind("Player")}
    return [
        Player(
            entry.attrib["PlayerRef"].removeprefix("p"),
            team.attrib["uID"].removeprefix("t"),
            *names[entry.attrib["PlayerRef"]],
            position=POSITIONS.get(entry.get("SubPosition") or entry.get("Position", "")),
            is_starter=entry.get("Status") == "Start",
        )
        for entry in sheet.iterfind("PlayerLineUp/MatchPlayer")
    ]


def split_ma1(content: bytes) -> list[bytes]:
    """A file for each match. The feed gives a list of them unless asked for one by its id."""
    matches = _ma1_document(content).get("match")
    return [content] if matches is None else [json.dumps(match).encode() for match in matches]


def _ma1_document(content: bytes) -> dict[str, Any]:
    if content.lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith(b"<"):
        return _as_json(ElementTree.fromstring(content))
    return json.loads(content)


def _as_json(element: ElementTree.Element) -> dict[str, Any]:
    """The XML form of a feed as its JSON form, which calls an element's text its name."""
    found: dict[str, Any] = {"name": (element.text or "").strip()} | element.attrib
    for child in element:
        tag = child.tag.rpartition("}")[2]
        if tag == "contestants":
            found["contestant"] = _as_json(child)["contestant"]
        elif tag in MA1_LISTS:
            found.setdefault(tag, []).append(_as_json(child))
        else:
            found[tag] = _as_json(child)
    return found


def read_ma1(content: bytes) -> Match:
    document = _ma1_document(content)
    info, live = document["matchInfo"], document.get("liveData", {})
    details = live.get("matchDetails", {"matchStatus": "Fixture"})
    teams = {team["position"]: team for team in info["contestant"]}
    line_ups = {line_up["contestantId"]: line_up for line_up in live.get("lineUp", [])}
    scores = details.get("scores", {})
    home, away = (
        _ma1_side(teams[side], line_ups.get(teams[side]["id"], {}), scores)
        for side in ("home", "away")
    )
    competition = info["competition"]
    is_national = all(t["name"] == t.get("country", {}).get("name") for t in teams.values())
    kickoff = f"{info['date'].rstrip('Z')} {(info.get('time') or '00:00').rstrip('Z')}"
    return Match(
        match_id=info["id"],
        competition=Competition(
            league=_league(
                competition.get("country", {}).get("name"), competition["name"], is_national
            ),
            season=info["tournamentCalendar"]["name"].split()[0],
            gender="women" if info.get("ruleset", {}).get("name") == "Women" else "men",
            kind="national" if is_national else "club",
        ),
        kickoff=datetime.fromisoformat(kickoff),
        status=STATUSES.get(details["matchStatus"], UNFINISHED),
        home=home,
        away=away,
        players=[
            Player(
                person["playerId"],
                team_id,
                *_ma1_names(person),
                position=POSITIONS.get(person.get("subPosition") or person.get("position")),
                is_starter=person.get("position") != "Substitute",
            )
            for team_id, line_up in line_ups.items()
            for person in line_up.get("player", [])
        ],
        stage=info.get("stage", {}).get("name"),
        round=int(info["week"]) if "week" in info else None,
        is_neutral=info.get("venue", {}).get("neutral") == "yes",
    )


def _ma1_names(person: dict[str, Any]) -> tuple[str, str]:
    first, last = person.get("firstName", ""), person.get("lastName", "")
    short_name = f"{person.get('shortFirstName', first)} {person.get('shortLastName', last)}"
    return person.get("knownName") or short_name.strip(), f"{first} {last}".strip()


def _ma1_side(team: dict[str, Any], line_up: dict[str, Any], scores: dict[str, Any]) -> Side:
    goals = {
        stage: int(score[team["position"]])
        for stage, score in scores.items()
        if stage in ("ft", "et", "pen", "total")
    }
    side = Side(team["id"], team["name"], goals.get("total"))
    if "pen" in goals:
        side.goals = max(goals.get("ft", 0), goals.get("et", 0))
        side.shootout_goals = goals["pen"]
    officials = line_up.get("teamOfficial", [])
    for official in officials if isinstance(officials, list) else [officials]:
        if official.get("type") == "manager":
            side.manager_id, side.manager_name = official["id"], _ma1_names(official)[0]
    return side


def _league(country: str | None, name: str, is_national: bool) -> str:
    return name if is_national or not country else f"{country} {name}"
