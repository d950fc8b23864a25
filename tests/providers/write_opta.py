"""The scripted match as Opta F7 and F24, as Stats Perform MA1 and MA3, and as WhoScored has it."""

import json
from datetime import datetime, timedelta

from tests.providers import scripted_match as match

KICKOFF = datetime(2024, 1, 13, 15)
POSITIONS = {"GK": "Goalkeeper", "DF": "Defender", "MF": "Midfielder", "FW": "Striker"}
CODES = {
    "miss": (13, {20: ""}),
    "penalty": (16, {9: "", 20: ""}),
    "header": (16, {15: ""}),
    "own_goal": (16, {28: ""}),
    "red_card": (17, {33: ""}),
}


def time_of(period, second):
    return KICKOFF + timedelta(hours=1.1 * (period == 2), seconds=second)


def feed():
    """Rows of type, period, second, team, player, x, y and qualifiers."""
    rows = []
    for team in match.TEAMS:
        players = ", ".join(map(str, match.squad(team)))
        slots = ", ".join(str(p % 100 * match.is_starter(p)) for p in match.squad(team))
        rows.append((34, 16, 0, team, None, 0, 0, {30: players, 130: "2", 131: slots}))
    for period, length in match.PERIOD_SECONDS.items():
        rows.append((32, period, 0, 1, None, 0, 0, {}))
        for event in (event for event in match.EVENTS if event.period == period):
            when = (period, event.second, event.team)
            if event.kind == "substitution":
                # The player coming on does not follow at once, and the change comes twice.
                for _ in range(2):
                    rows.append((18, *when, event.player, 0, 0, {}))
                    rows.append((27, *when, None, 0, 0, {}))
                    rows.append((19, *when, event.other, 0, 0, {55: str(len(rows) - 2)}))
                continue
            kind, qualifiers = CODES.get(event.kind, (1, {}))
            if event.kind == "pass":
                qualifiers = dict(zip((140, 141), map(str, event.end), strict=True))
            x = 88.5 if event.kind == "penalty" else event.x
            rows.append((kind, *when, event.player, x, event.y, qualifiers))
            if event.kind == "header":
                rows.append((43, *when, event.player, x, event.y, qualifiers))
        rows.append((30, period, length, 1, None, 0, 0, {}))
    return rows


def write_opta(folder, shape="442", rows=None):
    sheets, teams = "", ""
    for (team, name), side in zip(match.TEAMS.items(), ("Home", "Away"), strict=True):
        line_up = "".join(
            f'<MatchPlayer PlayerRef="p{p}" ShirtNumber="{p % 100}" '
            f'Formation_Place="{p % 100 * match.is_starter(p)}" '
            f'Position="{POSITIONS[match.line_of(p)]}" '
            f'Status="{"Start" if match.is_starter(p) else "Sub"}"/>'
            for p in match.squad(team)
        )
        sheets += (
            f'<TeamData Formation="{shape}" Score="{match.GOALS[team]}" Side="{side}" '
            f'TeamRef="t{team}"><PlayerLineUp>{line_up}</PlayerLineUp></TeamData>'
        )
        people = "".join(
            f'<Player uID="p{p}">'
            f"<PersonName><First>Zoë</First><Last>{p}</Last></PersonName></Player>"
            for p in match.squad(team)
        )
        teams += f'<Team uID="t{team}"><Country>Utopia</Country><Name>{name}</Name>{people}</Team>'
    starts = "".join(
        f'<Stat Type="{half}_half_start">{time_of(period, 0):%Y%m%dT%H%M%S}+0000</Stat>'
        for period, half in ((1, "first"), (2, "second"))
    )
    (folder / "results.xml").write_text(
        f'<SoccerFeed><SoccerDocument uID="f{match.MATCH_ID}"><Competition>'
        "<Country>Utopia</Country>"
        '<Name>League</Name><Stat Type="season_name">Season 2023/2024</Stat></Competition>'
        f'<MatchData><MatchInfo Period="FullTime"><Date>{KICKOFF:%Y%m%dT%H%M%S}+0000</Date>'
        f"</MatchInfo>{starts}{sheets}</MatchData>{teams}</SoccerDocument></SoccerFeed>",
        encoding="utf-8",
    )

    events = ""
    for number, (kind, period, second, team, player, x, y, qualifiers) in enumerate(rows or feed()):
        minute, seconds = divmod(2700 * (period == 2) + second, 60)
        stamp = time_of(period, second).isoformat()
        who = f'player_id="{player}"' if player else ""
        outcome = qualifiers.pop("outcome", 1)
        details = "".join(f'<Q qualifier_id="{q}" value="{v}"/>' for q, v in qualifiers.items())
        events += (
            f'<Event id="{number}" event_id="{number}" type_id="{kind}" period_id="{period}" '
            f'min="{minute}" sec="{seconds}" team_id="{team}" {who} '
            f'outcome="{outcome}" x="{x}" y="{y}" '
            f'timestamp="{stamp}" last_modified="{stamp}">{details}</Event>'
        )
    (folder / "events.xml").write_text(
        f'<Games><Game id="{match.MATCH_ID}">{events}</Game></Games>'
    )


def write_statsperform(folder):
    info = {
        "id": str(match.MATCH_ID),
        "date": f"{KICKOFF:%Y-%m-%d}Z",
        "time": f"{KICKOFF:%H:%M:%S}Z",
        "competition": {"name": "League", "country": {"name": "Utopia"}},
        "tournamentCalendar": {"name": "2023/2024"},
        "contestant": [
            {"id": str(team), "name": name, "position": side}
            for (team, name), side in zip(match.TEAMS.items(), ("home", "away"), strict=True)
        ],
    }
    details = {
        "matchStatus": "Played",
        "scores": {"total": {"home": match.GOALS[1], "away": match.GOALS[2]}},
        "period": [
            {"id": period, "start": _utc(period, 0), "end": _utc(period, length)}
            for period, length in match.PERIOD_SECONDS.items()
        ],
    }
    line_ups = [
        {"contestantId": str(team), "formationUsed": "442"}
        | {"player": [_ma1_player(player) for player in match.squad(team)]}
        for team in match.TEAMS
    ]
    events = [
        {"id": number, "eventId": number, "typeId": kind, "periodId": period, "outcome": 1}
        | {"timeMin": 45 * (period == 2) + second // 60, "timeSec": second % 60, "x": x, "y": y}
        | {"contestantId": str(team), "playerId": player and str(player)}
        | {"timeStamp": _utc(period, second), "lastModified": _utc(period, second)}
        | {"qualifier": [{"qualifierId": q, "value": v} for q, v in qualifiers.items()]}
        for number, (kind, period, second, team, player, x, y, qualifiers) in enumerate(feed())
    ]
    for name, live in (("sheet", {"lineUp": line_ups}), ("events", {"event": events})):
        document = {"matchInfo": info, "liveData": {"matchDetails": details} | live}
        (folder / f"{name}.json").write_text(json.dumps(document))


def _utc(period, second):
    return f"{time_of(period, second).isoformat()}Z"


def _ma1_player(player):
    position = POSITIONS[match.line_of(player)]
    person = {"playerId": str(player), "shirtNumber": player % 100, "matchName": str(player)}
    person |= {"firstName": "Zoë", "lastName": str(player)}
    if match.is_starter(player):
        return person | {"position": position, "formationPlace": str(player % 100)}
    return person | {"position": "Substitute", "subPosition": position}


def as_xml(name, content):
    """A Stats Perform feed's JSON form as its XML form."""
    wrappers = {"contestant": "contestants", "event": "events"}
    if isinstance(content, list):
        entries = "".join(as_xml(name, entry) for entry in content)
        return f"<{wrappers[name]}>{entries}</{wrappers[name]}>" if name in wrappers else entries
    plain = {k: v for k, v in content.items() if not isinstance(v, dict | list | None)}
    text = plain.pop("name") if name in ("country", "tournamentCalendar") else ""
    attributes = "".join(f' {key}="{value}"' for key, value in plain.items())
    children = "".join(as_xml(k, v) for k, v in content.items() if isinstance(v, dict | list))
    return f"<{name}{attributes}>{text}{children}</{name}>"


def whoscored():
    codes = {"GK": "GK", "DF": "DC", "MF": "MC", "FW": "FW"}
    document = {"playerIdNameDictionary": {}, "startTime": KICKOFF.isoformat(), "statusCode": 6}
    document["score"] = f"{match.GOALS[1]} : {match.GOALS[2]}"
    for (team, name), side in zip(match.TEAMS.items(), ("home", "away"), strict=True):
        squad = match.squad(team)
        players = [
            {"playerId": p, "name": match.name_of(p), "shirtNo": p % 100}
            | {"position": codes[match.line_of(p)] if match.is_starter(p) else "Sub"}
            | ({"isFirstEleven": True} if match.is_starter(p) else {})
            for p in squad
        ]
        shapes = [{"playerIds": squad, "jerseyNumbers": [p % 100 for p in squad]}]
        document[side] = {"teamId": team, "name": name, "players": players, "formations": shapes}
    document["events"] = [
        {"id": float(number), "eventId": number, "type": {"value": kind}, "x": x, "y": y}
        | {"period": {"value": period}, "outcomeType": {"value": 1}, "teamId": team}
        | {"minute": 45 * (period == 2) + second // 60, "second": second % 60, "playerId": player}
        | {"qualifiers": [{"type": {"value": q}, "value": v} for q, v in qualifiers.items()]}
        for number, (kind, period, second, team, player, x, y, qualifiers) in enumerate(feed())
    ]
    return document


def write_whoscored(folder):
    (folder / f"{match.MATCH_ID}.json").write_text(json.dumps(whoscored()))
