"""Team sheets from Opta F7 and Stats Perform MA1: the parts of a match that kloppy leaves out."""

import json
import re
from datetime import UTC, datetime
from typing import Any
from xml.etree import ElementTree

from football_dag.sources.feeds.match import Competition, Match, Player, Side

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
# F7 has no field for gender.
WOMENS_COMPETITION = re.compile(r"women|frauen|f[eé]m[eim]+n|dam(es|all)|wsl\b|liga f\b", re.I)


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
            gender="women" if WOMENS_COMPETITION.search(name or "") else "men",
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
        raise KeyError(path)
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


def read_ma1(content: bytes) -> Match:
    document = json.loads(content)
    info, live = document["matchInfo"], document["liveData"]
    details = live["matchDetails"]
    teams = {team["position"]: team for team in info["contestant"]}
    line_ups = {line_up["contestantId"]: line_up for line_up in live.get("lineUp", [])}
    scores = details.get("scores", {}).get("total", {})
    home, away = (
        _ma1_side(teams[side], line_ups.get(teams[side]["id"], {}), scores.get(side))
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
            for person in line_up["player"]
        ],
        stage=info.get("stage", {}).get("name"),
        round=int(info["week"]) if "week" in info else None,
        is_neutral=info.get("venue", {}).get("neutral") == "yes",
    )


def _ma1_names(person: dict[str, Any]) -> tuple[str, str]:
    first, last = person.get("firstName", ""), person.get("lastName", "")
    short_name = f"{person.get('shortFirstName', first)} {person.get('shortLastName', last)}"
    return person.get("knownName") or short_name.strip(), f"{first} {last}".strip()


def _ma1_side(team: dict[str, Any], line_up: dict[str, Any], goals: int | None) -> Side:
    side = Side(team["id"], team["name"], goals)
    officials = line_up.get("teamOfficial", [])
    for official in officials if isinstance(officials, list) else [officials]:
        if official.get("type") == "manager":
            side.manager_id, side.manager_name = official["id"], _ma1_names(official)[0]
    return side


def _league(country: str | None, name: str, is_national: bool) -> str:
    return name if is_national or not country else f"{country} {name}"
