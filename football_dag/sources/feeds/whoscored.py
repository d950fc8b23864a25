"""WhoScored's `matchCentreData`: a team sheet and Opta's events in one file."""

import json
import re
from datetime import datetime
from pathlib import PurePath
from typing import TYPE_CHECKING

from football_dag.sources.feeds.match import Competition, Match, Player, Row, Side, gender_of

if TYPE_CHECKING:
    from kloppy.infra.serializers.event.statsperform.parsers import OptaEvent

FINISHED = 6
# Codes are a line (D, DM, M, AM, FW) and a side (L, C, R). A substitute's is "Sub".
POSITIONS = {"GK": "GK", "D[LCR]": "DF", "[DA]?M[LCR]": "MF", "FW[LR]?": "FW"}
SUBSTITUTES_POSITIONS = {"Goalkeeper": "GK", "Defender": "DF", "Midfielder": "MF", "Forward": "FW"}
SUBSTITUTION_ON, PLAYERS_QUALIFIER, POSITION_QUALIFIER = 19, 30, 44
ADDRESS = re.compile(r"/matches/(\d+)/\w+/([\w-]+?)-(\d{4}(?:-\d{4})?)-", re.I)
SOCCERDATA_FOLDER = re.compile(r"([A-Z]{3})-(.+)_(\d\d)(\d\d)")
SOCCERDATA_COUNTRIES = {
    "ENG": "England",
    "ESP": "Spain",
    "FRA": "France",
    "GER": "Germany",
    "INT": "",
    "ITA": "Italy",
}


def _document(content: bytes) -> Row:
    page = json.loads(content)
    document = page | page.get("matchCentreData", {})
    # When the site merges two records of a player, only his shirt still links his events to him.
    aliases: dict[int, int] = {}
    for team in (document["home"], document["away"]):
        by_shirt = {person.get("shirtNo"): person["playerId"] for person in team["players"]}
        for shape in team.get("formations", ()):
            worn = zip(shape["playerIds"], shape["jerseyNumbers"], strict=False)
            aliases |= {
                old: by_shirt.get(n, old) for old, n in worn if old not in by_shirt.values()
            }
    for event in document["events"]:
        event["playerId"] = aliases.get(event.get("playerId"), event.get("playerId"))
        for qualifier in event["qualifiers"]:
            if qualifier["type"]["value"] == PLAYERS_QUALIFIER:
                ids = map(int, qualifier["value"].split(","))
                qualifier["value"] = ",".join(str(aliases.get(each, each)) for each in ids)
    return document


def read_sheet(content: bytes) -> Match:
    """The site's own data has no id, league or season, though some scrapers add them."""
    document = _document(content)
    teams = document["home"], document["away"]
    address = ADDRESS.search(document.get("url") or "")
    match_id, league, season = address.groups() if address else ("", "", "")
    league = league.replace("-", " ").removeprefix("International ")
    goals, kicks = (_score(document.get(name)) for name in ("score", "pkScore"))
    home, away = (
        Side(str(team["teamId"]), team["name"], goals[n], coach, coach, shootout_goals=kicks[n])
        for n, team in enumerate(teams)
        for coach in [team.get("managerName")]
    )
    is_national = all(team["name"] == team.get("countryName") for team in teams)
    came_on_as = {
        event.get("playerId"): _qualifiers(event).get(POSITION_QUALIFIER)
        for event in document["events"]
        if event["type"]["value"] == SUBSTITUTION_ON
    }
    return Match(
        match_id=str(document.get("matchId") or document.get("game_id") or match_id),
        competition=Competition(
            league or None, season or None, gender_of(league), "national" if is_national else "club"
        ),
        kickoff=datetime.fromisoformat(document["startTime"]).replace(tzinfo=None),
        status="played" if document.get("statusCode", FINISHED) == FINISHED else "not finished",
        home=home,
        away=away,
        players=[
            _player(person, str(team["teamId"]), came_on_as.get(person["playerId"]))
            for team in teams
            for person in team["players"]
        ],
    )


def name_from_path(match: Match, path: PurePath) -> Competition:
    """Fill in the id, and give what soccerdata's `events/<league>_<season>/<id>.json` says."""
    sides = f"{match.kickoff:%Y%m%d}-{match.home.team_id}-{match.away.team_id}"
    match.match_id = match.match_id or (path.stem if path.stem.isdigit() else sides)
    if not (folder := SOCCERDATA_FOLDER.fullmatch(path.parent.name)):
        return Competition(None, None)
    country, name, first, second = folder.groups()
    # 2021 is 2020-21 in a league, and a year in a tournament.
    is_split = int(second) == int(first) + 1 and (country != "INT" or first != "20")
    league = f"{SOCCERDATA_COUNTRIES.get(country, country)} {name}".strip()
    return Competition(league, f"20{first}-{second}" if is_split else first + second)


def _score(text: str | None) -> list[int] | list[None]:
    goals = [int(number) for number in re.findall(r"\d+", text or "")]
    return goals if len(goals) == 2 else [None, None]


def _player(person: Row, team_id: str, came_on_as: str | None) -> Player:
    lines = (line for code, line in POSITIONS.items() if re.fullmatch(code, person["position"]))
    return Player(
        str(person["playerId"]),
        team_id,
        player_name=person["name"],
        full_name=person["name"],
        position=next(lines, SUBSTITUTES_POSITIONS.get(came_on_as or "")),
        is_starter=bool(person.get("isFirstEleven")),
    )


def read_events(content: bytes) -> list["OptaEvent"]:
    from kloppy.infra.serializers.event.statsperform.parsers import OptaEvent

    return [
        OptaEvent(
            id=str(int(event["id"])),
            event_id=event.get("eventId", 0),
            type_id=event["type"]["value"],
            period_id=event["period"]["value"],
            time_min=event["minute"],
            time_sec=event.get("second", 0),
            x=event["x"],
            y=event["y"],
            timestamp=datetime.min,
            last_modified=datetime.min,
            contestant_id=str(event["teamId"]),
            player_id=str(event["playerId"]) if event.get("playerId") else None,
            outcome=event["outcomeType"]["value"],
            qualifiers=_qualifiers(event),
        )
        for event in _document(content)["events"]
    ]


def _qualifiers(event: Row) -> dict[int, str]:
    return {each["type"]["value"]: each.get("value") for each in event["qualifiers"]}
