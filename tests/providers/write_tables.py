"""The scripted match as plain tables, and as Understat's JSON."""

import json
from collections import Counter

import pandas as pd

from tests.providers import scripted_match as match

ATTEMPTS = [event for event in match.EVENTS if event in match.SHOTS or event.kind == "own_goal"]
OUTCOMES = {"miss": "no_goal", "penalty": "goal", "header": "goal", "own_goal": "own_goal"}
ACTIONS = {
    "pass": ("pass", "success"),
    "miss": ("shot", "fail"),
    "penalty": ("shot_penalty", "success"),
    "header": ("shot", "success"),
    "own_goal": ("bad_touch", "owngoal"),
    "red_card": ("foul", "red_card"),
}
UNDERSTAT_POSITIONS = {"GK": "GK", "DF": "DC", "MF": "MC", "FW": "FW"}
UNDERSTAT_RESULTS = {"no_goal": "MissedShots", "goal": "Goal", "own_goal": "OwnGoal"}


def metres(x, y):
    return round(1.05 * x, 2), round(0.68 * y, 2)


def start_of(event):
    return (94, 34) if event.kind == "penalty" else metres(event.x, event.y)


def plain_tables(match_id=match.MATCH_ID):
    """All five tables, by name."""
    listing = {
        "league": "Utopia League",
        "season": "2023-24",
        "kickoff": str(match.kickoff_of(match_id)),
    }
    for (team, name), side in zip(match.TEAMS.items(), ("home", "away"), strict=True):
        listing |= {f"{side}_team_id": team, f"{side}_team": name}
        listing[f"{side}_goals"] = match.GOALS[team]
    counts = Counter((event.team, event.player, event.other) for event in match.PASSES)
    tables = {
        "matches": pd.DataFrame([listing]),
        "appearances": _frame(
            "team_id player_id player position minute_on minute_off",
            [
                (p // 100, p, match.name_of(p), match.line_of(p), *t)
                for p, t in match.spells().items()
            ],
        ),
        "shots": _frame(
            "team_id player_id minute x y body_part situation outcome", map(_shot, ATTEMPTS)
        ),
        "passes": _frame(
            "team_id passer_id receiver_id passes", [(*pair, n) for pair, n in counts.items()]
        ),
        "actions": _frame(
            "action_id period_id time_seconds team_id player_id type_name result_name "
            "bodypart_name start_x start_y end_x end_y",
            [_action(n, event) for n, event in enumerate(match.EVENTS) if event.kind in ACTIONS],
        ),
    }
    for table in tables.values():
        table.insert(0, "match_id", match_id)
    return tables


def _frame(columns, rows):
    return pd.DataFrame(rows, columns=columns.split())


def _shot(event):
    part = "head" if event.kind == "header" else "foot"
    situation = "penalty" if event.kind == "penalty" else "open_play"
    where = round(event.minute, 2), *start_of(event)
    return event.team, event.player, *where, part, situation, OUTCOMES[event.kind]


def _action(number, event):
    what = *ACTIONS[event.kind], "head" if event.kind == "header" else "foot"
    end = metres(*event.end) if event.other else (None, None)
    return (
        number,
        event.period,
        event.second,
        event.team,
        event.player,
        *what,
        *start_of(event),
        *end,
    )


def save(tables, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return folder


def write_tables(folder):
    save({name: table for name, table in plain_tables().items() if name != "actions"}, folder)


def write_action_tables(folder):
    save({name: plain_tables()[name] for name in ("matches", "appearances", "actions")}, folder)


def write_understat(folder):
    details = {"id": str(match.MATCH_ID), "league": "Utopia League", "season": "2023"}
    details["date"] = "2024-01-13 15:00:00"
    rosters, shots = {}, {}
    for (team, name), side in zip(match.TEAMS.items(), "ha", strict=True):
        details |= {side: str(team), f"team_{side}": name, f"{side}_goals": str(match.GOALS[team])}
        rosters[side] = {p: _roster_entry(p, side) for p in match.spells() if p // 100 == team}
        shots[side] = [_understat_shot(event) for event in ATTEMPTS if event.team == team]
    document = {"rosters": rosters, "shots": shots, "tmpl": details}
    (folder / "events.json").write_text(json.dumps(document))


def _roster_entry(player, side):
    minutes = {107: 60, 112: 30, 205: 71}.get(player, 90)
    position = UNDERSTAT_POSITIONS[match.line_of(player)] if match.is_starter(player) else "Sub"
    entry = {"h_a": side, "player_id": str(player), "player": match.name_of(player)}
    return entry | {
        "time": str(minutes),
        "position": position,
        "roster_out": str(107 * (player == 112)),
    }


def _understat_shot(event):
    is_penalty = event.kind == "penalty"
    return {
        "player_id": str(event.player),
        "minute": str(event.clock[0]),
        "X": str(0.885 if is_penalty else event.x / 100),
        "Y": str(event.y / 100),
        "xG": "0.25",
        "result": UNDERSTAT_RESULTS[OUTCOMES[event.kind]],
        "situation": "Penalty" if is_penalty else "OpenPlay",
        "shotType": "Head" if event.kind == "header" else "RightFoot",
        "lastAction": "None",
    }
