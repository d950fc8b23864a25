"""Convert a provider's folder to SPADL with silly-kicks. Runs in the peer's own environment.

Usage: silly_kicks_convert.py wyscout|statsbomb FOLDER [MATCHES_GLOB OUT.parquet]

silly-kicks leaves reading to its user, so this builds the frames that it asks for as directly as
the standard library allows. With an output file, only the lists of matches that fit the glob are
converted, and the actions are kept for comparison.
"""

import json
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import pandas as pd
from silly_kicks import spadl
from silly_kicks.spadl import statsbomb, wyscout

WYSCOUT_PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "P": 5}


def wyscout_matches(folder, pattern="matches_*.json"):
    for listing in sorted(folder.glob(pattern)):
        by_match = defaultdict(list)
        events_file = listing.with_name(listing.name.replace("matches", "events"))
        for event in json.loads(events_file.read_bytes()):
            by_match[event["matchId"]].append(
                {
                    "game_id": event["matchId"],
                    "event_id": event["id"],
                    "period_id": WYSCOUT_PERIODS[event["matchPeriod"]],
                    "milliseconds": event["eventSec"] * 1000,
                    "team_id": event["teamId"],
                    "player_id": event["playerId"],
                    "type_id": event["eventId"],
                    "subtype_id": event["subEventId"] or 0,
                    "positions": event["positions"],
                    "tags": event["tags"],
                }
            )
        for match in json.loads(listing.read_bytes()):
            home = next(t["teamId"] for t in match["teamsData"].values() if t["side"] == "home")
            actions, _ = wyscout.convert_to_actions(pd.DataFrame(by_match[match["wyId"]]), home)
            yield actions


def statsbomb_matches(folder, pattern="matches/*/*.json"):
    for listing in sorted(folder.glob(pattern)):
        for match in json.loads(listing.read_bytes()):
            file = folder / "events" / f"{match['match_id']}.json"
            if not file.exists():
                continue
            events = pd.DataFrame(
                {
                    "game_id": match["match_id"],
                    "event_id": event["id"],
                    "period_id": event["period"],
                    "timestamp": event["timestamp"],
                    "team_id": event["team"]["id"],
                    "player_id": event.get("player", {}).get("id"),
                    "type_name": event["type"]["name"],
                    "location": event.get("location"),
                    "extra": event,
                }
                for event in json.loads(file.read_bytes())
            )
            home = match["home_team"]["home_team_id"]
            actions, _ = statsbomb.convert_to_actions(events, home, 2, 2)
            yield actions


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    provider, folder, *keep = sys.argv[1:]
    convert = {"wyscout": wyscout_matches, "statsbomb": statsbomb_matches}[provider]
    matches = convert(Path(folder), *keep[:1])
    if keep:
        named = (spadl.add_names(actions) for actions in matches)
        pd.concat(named).astype({"original_event_id": "string"}).to_parquet(keep[1])
    else:
        print(sum(1 for _ in matches))
