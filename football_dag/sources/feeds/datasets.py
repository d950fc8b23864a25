"""kloppy's event datasets as files that `add` recognises.

A dataset keeps its provider's raw events. StatsBomb's and Wyscout's are written back as that
provider's files, so that a match gives the same actions by either route.
"""

import json
import logging
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from kloppy.domain import EventDataset, Provider

from football_dag.errors import UserError
from football_dag.sources.feeds.formats import stored
from football_dag.sources.feeds.kloppy_match import teams_of, to_match
from football_dag.sources.feeds.match import Match, Row, gender_of

WYSCOUT_ROLES = {"GK": "GK", "DF": "DF", "MF": "MD", "FW": "FW"}
GENDERS = {"men": "male", "women": "female"}
UNNAMED_LEAGUE, UNDATED_SEASON = "Unnamed league", "1900"
logger = logging.getLogger(__name__)


def write_datasets(given: object, folder: Path, league: str | None, season: str | None) -> None:
    """`given` is a dataset, or any number of them. None names its league or its season."""
    listings: dict[str, list[Row]] = defaultdict(list)
    for dataset in given if isinstance(given, list | tuple | Iterator) else [given]:
        if not isinstance(dataset, EventDataset):
            raise UserError(
                f"`add` takes a path or kloppy event datasets, not a {type(dataset).__name__}."
            )
        if not dataset.events or len(dataset.metadata.teams or ()) != 2:
            raise UserError("A kloppy dataset needs events, and both teams in its metadata.")
        match = to_match(dataset, _match_id(dataset))
        name, label = league or UNNAMED_LEAGUE, season or _season_of(match.kickoff)
        match.competition = replace(
            match.competition, league=name, season=label, gender=gender_of(name)
        )
        listing = listings[label]
        # kloppy can make several events of one raw event, and its user can add others.
        raw = {e.raw_event["id"]: e.raw_event for e in dataset.events if _is_native(e.raw_event)}
        if raw and dataset.metadata.provider == Provider.STATSBOMB:
            listing.append(_write_statsbomb(dataset, match, list(raw.values()), folder))
        elif raw and dataset.metadata.provider == Provider.WYSCOUT:
            _write(folder / f"{match.match_id}.json", _wyscout(match, list(raw.values())))
        else:
            (folder / f"{zlib.crc32(match.match_id.encode())}.json").write_bytes(stored(match))
    for number, listing in enumerate(filter(None, listings.values())):
        _write(folder / f"matches/0/{number}.json", listing)
    if listings and not (league and season):
        logger.warning(
            "Filed under %s, %s. To choose, give `add` both a `league` and a `season`.",
            league or UNNAMED_LEAGUE,
            ", ".join(sorted(listings)),
        )


def _season_of(kickoff: datetime | None) -> str:
    """From July to June."""
    if not kickoff:
        return UNDATED_SEASON
    start = kickoff.year - (kickoff.month < 7)
    return f"{start}/{start + 1}"


def _is_native(raw_event: object) -> bool:
    return isinstance(raw_event, dict) and "id" in raw_event


def _match_id(dataset: EventDataset) -> str:
    """The dataset's own, or a number that is the same whenever the match is loaded."""
    metadata = dataset.metadata
    if metadata.game_id:
        return str(metadata.game_id)
    sides = [team.team_id for team in teams_of(dataset)]
    opening = [str(event.timestamp) for event in dataset.events[:50]]
    occasion = metadata.date.date() if metadata.date else opening
    return str(10**10 + zlib.crc32(repr((sides, occasion)).encode()))


def _write(file: Path, content: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content), encoding="utf-8")


def _write_statsbomb(dataset: EventDataset, match: Match, events: list[Row], folder: Path) -> Row:
    """Write the events and line-ups, and give the match's entry in its season's list."""
    if not match.match_id.isdigit():
        raise UserError(f"StatsBomb's match ids are numbers, and “{match.match_id}” is not one.")
    _write(folder / f"events/{match.match_id}.json", sorted(events, key=lambda e: e["index"]))
    players = [{"player_id": int(p.player_id), "player_name": p.full_name} for p in match.players]
    _write(folder / f"lineups/{match.match_id}.json", [{"lineup": players}])
    entry: Row = {"match_id": int(match.match_id), "match_week": match.round}
    entry["competition"] = {"competition_id": 0, "competition_name": match.competition.league}
    entry["season"] = {"season_name": match.competition.season}
    if match.kickoff:
        entry["match_date"], entry["kick_off"] = str(match.kickoff).split()
    for name, side in (("home", match.home), ("away", match.away)):
        entry[f"{name}_score"] = side.goals
        entry[f"{name}_team"] = {
            f"{name}_team_id": int(side.team_id),
            f"{name}_team_name": side.team_name,
            f"{name}_team_gender": GENDERS[match.competition.gender],
        }
    return entry


def _wyscout(match: Match, events: list[Row]) -> Row:
    """With no `side`: kloppy takes whichever team is listed first for the home side."""
    details: Row = {"dateutc": match.kickoff and str(match.kickoff), "gameweek": match.round}
    details["competition"] = {"name": match.competition.league}
    details["season"] = {"name": match.competition.season}
    gender = GENDERS[match.competition.gender]
    document: Row = {"events": events, "match": details, "teams": {}, "players": {}}
    for side in (match.home, match.away):
        squad = [player for player in match.players if player.team_id == side.team_id]
        document["teams"][side.team_id] = {"name": side.team_name, "gender": gender}
        document["players"][side.team_id] = [
            {"wyId": int(player.player_id), "shortName": player.player_name}
            | {"role": {"code2": WYSCOUT_ROLES.get(player.position or "")}}
            for player in squad
        ]
        swaps = [
            {"playerIn": int(change["player_id"] or 0), "playerOut": int(leaver)}
            | {"moment": change["period_id"] * 10000 + change["time_seconds"]}
            for change in match.lineup_events
            if change["team_id"] == side.team_id and (leaver := change["replaced_player_id"])
        ]
        starters = [{"playerId": int(player.player_id)} for player in squad if player.is_starter]
        formation = {"lineup": starters, "substitutions": swaps}
        details.setdefault("teamsData", {})[side.team_id] = {"formation": formation}
    return document
