"""The scripted match in StatsBomb's open-data layout."""

import json

from tests.providers import scripted_match as match

ROLES = (
    *("Goalkeeper", "Right Back", "Left Back", "Right Center Midfield", "Right Center Back"),
    *("Left Center Back", "Right Midfield", "Left Center Midfield", "Left Center Forward"),
    *("Right Center Forward", "Left Midfield"),
)
COMPETITION = {"competition_id": 5, "country_name": "Utopia", "competition_name": "League"}
SEASON = {"season_id": 6, "season_name": "2023/2024"}


def open_data(match_ids=(match.MATCH_ID,)):
    """The files, by their place."""
    files = {
        "competitions.json": [COMPETITION | SEASON | {"competition_gender": "male"}],
        "matches/5/6.json": [_listing(match_id) for match_id in match_ids],
    }
    for match_id in match_ids:
        files[f"events/{match_id}.json"] = _events()
        files[f"lineups/{match_id}.json"] = [_line_up(team) for team in match.TEAMS]
    return files


def write_statsbomb(folder):
    for place, content in open_data().items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_text(json.dumps(content))


def _listing(match_id):
    row = {
        "match_id": match_id,
        "match_date": str(match.kickoff_of(match_id).date()),
        "kick_off": "15:00:00.000",
    }
    row |= {"competition": COMPETITION, "season": SEASON, "match_status": "available"}
    for (team, name), side in zip(match.TEAMS.items(), ("home", "away"), strict=True):
        row[f"{side}_team"] = {f"{side}_team_id": team, f"{side}_team_name": name}
        row[f"{side}_score"] = match.GOALS[team]
    return row | {"last_updated": "2024-01-14T09:00"}


def _line_up(team):
    people = [{"player_id": p, "player_name": match.name_of(p)} for p in match.squad(team)]
    return {"team_id": team, "team_name": match.TEAMS[team], "lineup": people}


def _player(player):
    return {"id": player, "name": match.name_of(player)}


def _point(x, y):
    return [1.2 * x, 0.8 * (100 - y)]


def _row(period, second, team, kind_id, kind, **details):
    when = {"period": period, "timestamp": f"00:{second // 60:02}:{second % 60:02}.000"}
    when |= {"minute": 45 * (period - 1) + second // 60, "second": second % 60}
    return when | {"type": {"id": kind_id, "name": kind}, "team": {"id": team}} | details


def _events():
    rows = []
    for team in match.TEAMS:
        places = zip(match.squad(team), ROLES, strict=False)
        line_up = [{"player": _player(p), "position": {"name": role}} for p, role in places]
        rows.append(
            _row(1, 0, team, 35, "Starting XI", tactics={"formation": 442, "lineup": line_up})
        )
    for period, length in match.PERIOD_SECONDS.items():
        for event in (event for event in match.EVENTS if event.period == period):
            rows += _rows_of(event)
        rows.append(_row(period, length, 1, 34, "Half End"))
    return [{"id": f"e{index}", "index": index} | row for index, row in enumerate(rows, start=1)]


def _rows_of(event):
    when = event.period, event.second
    x = 90 if event.kind == "penalty" else event.x
    who = {"player": _player(event.player), "location": _point(x, event.y)}
    if event.kind == "pass":
        details = {"recipient": _player(event.other), "end_location": _point(*event.end)}
        return [_row(*when, event.team, 30, "Pass", **who, **{"pass": details})]
    if event.kind == "substitution":
        change = {"replacement": _player(event.other)}
        return [_row(*when, event.team, 19, "Substitution", **who, substitution=change)]
    if event.kind == "red_card":
        card = {"card": {"id": 5, "name": "Red Card"}}
        return [_row(*when, event.team, 22, "Foul Committed", **who, foul_committed=card)]
    if event.kind == "own_goal":
        return [
            _row(*when, event.team, 20, "Own Goal Against", **who),
            _row(*when, 3 - event.team, 25, "Own Goal For"),
        ]
    shot = {
        "type": {"name": "Penalty" if event.kind == "penalty" else "Open Play"},
        "body_part": {"name": "Head" if event.kind == "header" else "Right Foot"},
        "outcome": {"name": "Off T" if event.kind == "miss" else "Goal"},
        "end_location": [120, 40],
    }
    return [_row(*when, event.team, 16, "Shot", **who, shot=shot)]
