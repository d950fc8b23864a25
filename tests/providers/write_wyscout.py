"""The scripted match as Wyscout's public release, and as its API in versions 2 and 3."""

import json

from tests.providers import scripted_match as match

CODES = {
    "pass": (8, 85, [1801]),
    "miss": (10, 100, [402, 1210, 1802]),
    "penalty": (3, 35, [101, 402, 1801]),
    "header": (10, 100, [101, 403, 1801]),
    "own_goal": (7, 72, [102]),
    "red_card": (2, 20, [1701]),
}
V3_TYPES = {"miss": "shot", "header": "shot", "red_card": "infraction"}
V3_POSITIONS = ("gk", "rb", "lb", "rcmf", "rcb", "lcb", "rw", "lcmf", "cf", "ss", "lw")
PLAYED = [event for event in match.EVENTS if event.kind != "substitution"]


def point(x, y):
    return {"x": x, "y": 100 - y}


def start_of(event):
    return point(90 if event.kind == "penalty" else event.x, event.y)


def v2_events():
    return [
        {"id": number, "matchId": match.MATCH_ID, "matchPeriod": f"{event.period}H"}
        | {"eventSec": event.second, "teamId": event.team, "playerId": event.player}
        | {"eventId": kind, "subEventId": sub_kind, "tags": [{"id": tag} for tag in tags]}
        | {"positions": [start_of(event), point(*event.end) if event.other else point(0, 100)]}
        for number, event in enumerate(PLAYED, start=1)
        for kind, sub_kind, tags in [CODES[event.kind]]
    ]


def listing(competition_id=9000, match_id=match.MATCH_ID):
    sheets = {}
    for team, side in zip(match.TEAMS, ("home", "away"), strict=True):
        entries = [
            {"playerId": p, "shirtNumber": p % 100, "redCards": "70" if p == 205 else "0"}
            for p in match.squad(team)
        ]
        changes = [
            {"playerIn": event.other, "playerOut": event.player, "minute": event.clock[0] + 1}
            for event in match.EVENTS
            if event.kind == "substitution" and event.team == team
        ]
        formation = {"lineup": entries[:11], "bench": entries[11:]}
        sheets[str(team)] = {
            "teamId": team,
            "side": side,
            "score": match.GOALS[team],
            "scoreET": 0,
            "coachId": 0,
            "hasFormation": 1,
            "formation": formation | {"substitutions": changes or "null"},
        }
    return {
        "wyId": match_id,
        "competitionId": competition_id,
        "dateutc": str(match.kickoff_of(match_id)),
        "status": "Played",
        "duration": "Regular",
        "gameweek": 1,
        "teamsData": sheets,
    }


def person(player):
    role = {"code2": match.line_of(player).replace("MF", "MD")}
    names = {"shortName": match.name_of(player), "firstName": "Zoë", "lastName": str(player)}
    return {"wyId": player, "role": role, "birthDate": "2000-02-29"} | names


def club(team):
    return {"wyId": team, "name": match.TEAMS[team], "officialName": match.TEAMS[team]}


def release(name="Utopia", competition_id=9000):
    """The public release's files, by name."""
    return {
        f"events_{name}.json": v2_events(),
        f"matches_{name}.json": [listing(competition_id)],
        "players.json": [person(player) for team in match.TEAMS for player in match.squad(team)],
        "teams.json": [club(team) for team in match.TEAMS],
    }


def write_wyscout(folder):
    for name, content in release().items():
        (folder / name).write_text(json.dumps(content))


def api_document(events):
    # The away side comes first, as nothing says that the home side must.
    teams = sorted(match.TEAMS, reverse=True)
    competition = {"name": "League", "area": {"name": "Utopia"}}
    return {
        "events": events,
        "match": listing() | {"competition": competition, "season": {"name": "2023/2024"}},
        "teams": {team: {"team": club(team)} for team in teams},
        "players": {team: [{"player": person(p)} for p in match.squad(team)] for team in teams},
    }


def write_wyscout_v2(folder):
    (folder / "events.json").write_text(json.dumps(api_document(v2_events())))


def write_wyscout_v3(folder):
    document = api_document([_v3_event(number, event) for number, event in enumerate(PLAYED)])
    document["formations"] = {
        team: {"1H": {"0": {"4-4-2": {"players": _v3_places(team)}}}} for team in match.TEAMS
    }
    change = {"in": [{"playerId": 112}], "out": [{"playerId": 107}]}
    document["substitutions"] = {1: {"2H": {"870": change}}, 2: []}
    (folder / "events.json").write_text(json.dumps(document))


def _v3_places(team):
    places = zip(match.squad(team), V3_POSITIONS, strict=False)
    return [{player: {"position": position}} for player, position in places]


def _v3_event(number, event):
    minute, second = event.clock
    row = {
        "id": number,
        "matchId": match.MATCH_ID,
        "matchPeriod": f"{event.period}H",
        "minute": minute,
        "second": second,
        "matchTimestamp": f"{minute // 60:02}:{minute % 60:02}:{second:02}.000",
        "type": {"primary": V3_TYPES.get(event.kind, event.kind), "secondary": []},
        "location": start_of(event),
        "team": {"id": event.team, "formation": "3-1-4-2"},
        "opponentTeam": {"id": 3 - event.team, "formation": "4-4-2"},
        "player": {"id": event.player},
        "possession": None,
    }
    if event.kind == "pass":
        ends = {"endLocation": point(*event.end), "recipient": {"id": event.other}}
        row["pass"] = {"accurate": True} | ends
    elif event.kind == "red_card":
        row["type"]["secondary"] = ["foul", "red_card"]
        row["infraction"] = {"redCard": True, "yellowCard": False}
    elif event.kind != "own_goal":
        is_goal = event.kind != "miss"
        part = "head_or_other" if event.kind == "header" else "right_foot"
        row["shot"] = {"isGoal": is_goal, "onTarget": is_goal, "goalZone": "gc", "bodyPart": part}
    return row
