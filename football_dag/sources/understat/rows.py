"""Understat's JSON as rows of the plain tables."""

import html
import re
from datetime import datetime
from typing import Any

from football_dag.sources.pitch import OPTA
from football_dag.sources.unreadable import Malformed

Row = dict[str, Any]

FULL_TIME = 90
BODY_PARTS = {"LeftFoot": "foot", "RightFoot": "foot", "Head": "head"}
OUTCOMES = {"Goal": "goal", "OwnGoal": "own_goal"}
SITUATIONS = {
    "OpenPlay": "open_play",
    "FromCorner": "corner",
    "SetPiece": "set_piece",
    "DirectFreekick": "free_kick",
    "Penalty": "penalty",
}
# Codes are a line (D, DM, M, AM, FW) and a side (L, C, R). A substitute's is "Sub".
POSITIONS = {"GK": "GK", "D[LCR]": "DF", "[DA]?M[LCR]": "MF", "FW[LR]?": "FW"}


def fixture_rows(league: Row) -> list[Row]:
    if not league["dates"]:
        raise Malformed("it lists no matches")
    return [
        {"match_id": str(entry["id"]), "kickoff": datetime.fromisoformat(entry["datetime"])}
        | _side("home", entry["h"]["id"], entry["h"]["title"], entry["goals"]["h"])
        | _side("away", entry["a"]["id"], entry["a"]["title"], entry["goals"]["a"])
        for entry in league["dates"]
    ]


def match_details(match: Row) -> Row:
    """The sides, date and score. The site's `tmpl` is HTML, but each shot repeats them."""
    if not isinstance(match.get("rosters"), dict) or not all(match["rosters"].values()):
        raise Malformed("it has neither a match's rosters nor a league's dates")
    if isinstance(details := match.get("tmpl"), dict) and "id" in details:
        return details
    shot = next((shot for side in "ha" for shot in match["shots"][side]), None)
    if shot is None:
        raise Malformed("it has no shots, and so does not say which match it is")
    details = shot | {"id": shot["match_id"]}
    for side in "ha":
        details[side] = next(iter(match["rosters"][side].values()))["team_id"]
        details[f"team_{side}"] = shot[f"{side}_team"]
    return details


def match_rows(match: Row, details: Row) -> dict[str, list[Row]]:
    match_id = str(details["id"])
    tables: dict[str, list[Row]] = {"appearances": [], "shots": []}
    for side in "ha":
        owner = {"match_id": match_id, "team_id": str(details[side])}
        roster = match["rosters"][side]
        tables["appearances"] += [owner | _appearance(entry, roster) for entry in roster.values()]
        tables["shots"] += [owner | _shot(entry, roster) for entry in match["shots"][side]]
    tables["matches"] = [
        {"match_id": match_id, "kickoff": datetime.fromisoformat(details["date"])}
        | _side("home", details["h"], details["team_h"], details["h_goals"])
        | _side("away", details["a"], details["team_a"], details["a_goals"])
    ]
    return tables


def _side(side: str, team_id: str, name: str, goals: str | None) -> Row:
    return {
        f"{side}_team_id": str(team_id),
        f"{side}_team": html.unescape(name),
        f"{side}_goals": None if goals is None else int(goals),
    }


def _appearance(entry: Row, roster: Row) -> Row:
    lines = (line for code, line in POSITIONS.items() if re.fullmatch(code, entry["position"]))
    minute_on, minute_off = _spell(entry, roster)
    return {
        "player_id": str(entry["player_id"]),
        "player": html.unescape(entry["player"]),
        "position": next(lines, None),
        "minute_on": minute_on,
        "minute_off": minute_off,
    }


def _spell(entry: Row, roster: Row) -> tuple[int, int]:
    """Understat gives minutes played, on a clock that stops at 90, and who replaced whom."""
    replaced = roster.get(str(entry["roster_out"]))
    minute_on = _spell(replaced, roster)[1] if replaced else 0
    if not replaced and entry["position"] == "Sub":
        minute_on = FULL_TIME - int(entry["time"])
    return minute_on, min(minute_on + int(entry["time"]), FULL_TIME)


def _shot(entry: Row, roster: Row) -> Row:
    if entry["situation"] not in SITUATIONS:
        raise Malformed(f"a shot has the unknown situation “{entry['situation']}”")
    return {
        "player_id": str(entry["player_id"]),
        "minute": int(entry["minute"]),
        "x": OPTA.x.metres(100 * float(entry["X"])),
        "y": OPTA.y.metres(100 * float(entry["Y"])),
        "body_part": BODY_PARTS.get(entry["shotType"], "other"),
        "situation": SITUATIONS[entry["situation"]],
        "outcome": OUTCOMES.get(entry["result"], "no_goal"),
        "last_action": entry["lastAction"],
        "provider_xg": float(entry["xG"]),
        "on_target": "yes" if entry["result"] in ("Goal", "SavedShot") else "no",
        "assist_player_id": _assistant(entry, roster),
    }


def _assistant(shot: Row, roster: Row) -> str | None:
    """Understat gives only his name, which two team-mates may share."""
    name = html.unescape(shot.get("player_assisted") or "")
    namesakes = [
        entry
        for entry in roster.values()
        if html.unescape(entry["player"]) == name and entry["player_id"] != shot["player_id"]
    ]
    likeliest = max(namesakes, key=lambda entry: int(entry.get("key_passes", 0)), default=None)
    return str(likeliest["player_id"]) if likeliest else None
