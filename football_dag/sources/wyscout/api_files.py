"""The API's stored matches, rewritten as files of the public release for its reader."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake.raw import RawFile
from football_dag.sources.unreadable import MALFORMED, Unreadable
from football_dag.sources.wyscout.api_events import Json
from football_dag.sources.wyscout.api_sheets import Sheet, read_match

ROLE = "wyscout-api_sheet"
SHOT = 100


@dataclass
class Rewritten:
    files: list[RawFile] = field(default_factory=list)
    sheets: dict[str, str] = field(default_factory=dict)  # by match, as JSON
    # Pairs of a match and what is amiss with it.
    warnings: list[tuple[str, str]] = field(default_factory=list)
    exclusions: list[tuple[str, str]] = field(default_factory=list)


def by_match(stored: Sequence[RawFile]) -> dict[str, list[RawFile]]:
    versions: dict[str, list[RawFile]] = defaultdict(list)
    for file in stored:
        versions[file.name.partition("/")[0]].append(file)
    return versions


def rewrite(
    stored: Sequence[RawFile], folder: Path, undated: datetime, kept: Mapping[str, str]
) -> Rewritten:
    """One set of files for each delivery, with the latest sound version of each match.

    A match whose sheet is `kept` is not opened, and its events are left out.
    """
    rewritten = Rewritten()
    parts: dict[tuple[int, str], list[str]] = defaultdict(list)
    for match_id, files in by_match(stored).items():
        try:
            text, events = (kept[match_id], None) if match_id in kept else _parse(files, undated)
        except UserError as error:
            rewritten.exclusions.append((match_id, str(error)))
            continue
        rewritten.sheets[match_id], sheet = text, json.loads(text)
        rewritten.warnings += [(match_id, warning) for warning in sheet["warnings"]]
        if sheet["lacks_events"]:
            rewritten.exclusions.append((match_id, "its file has no events"))
        for role, entries in (sheet["entries"] | {"events": events}).items():
            if entries:
                parts[sheet["delivery"], role].append(json.dumps(entries)[1:-1])
    for (delivery, role), texts in sorted(parts.items()):
        location = folder / f"{delivery}-{role}.json"
        location.write_text(f"[{','.join(texts)}]", encoding="utf-8")
        rewritten.files.append(RawFile(role, "of the API", delivery, location.name, location))
    return rewritten


def _parse(files: list[RawFile], undated: datetime) -> tuple[str, list[Json]]:
    delivery, sheet, events = _latest_sound(files)
    summary = {
        "delivery": delivery,
        "warnings": list(dict.fromkeys(sheet.warnings)),
        "lacks_events": sheet.status == "played" and not events,
        "entries": _entries(sheet, undated),
    }
    return json.dumps(summary), events


def _latest_sound(files: list[RawFile]) -> tuple[int, Sheet, list[Json]]:
    """A version that is broken, cut short or without shots is used only for want of another."""
    fallback, fault = None, None
    for file in reversed(files):
        name = file.name.partition("/")[2]
        try:
            sheet, events = read_match(json.loads(file.location.read_bytes()))
        except MALFORMED as error:
            fault = fault or str(Unreadable(name, error))
            continue
        has_no_shots = all(event.get("subEventId") != SHOT for event in events)
        if sheet.is_cut_short or (has_no_shots and sheet.status == "played"):
            fallback = fallback or (file.delivery, sheet, events)
            lack = "stop well before full time" if sheet.is_cut_short else "have no shots"
            fault = fault or f"the events of {name} {lack}"
            continue
        if fault:
            sheet.warnings.append(f"{fault}; an earlier delivery is used")
        return file.delivery, sheet, events
    if fallback is None:
        raise UserError(fault)
    return fallback


def _entries(sheet: Sheet, undated: datetime) -> dict[str, list[Json]]:
    listing = {
        "wyId": sheet.match_id,
        "dateutc": str(sheet.kickoff or undated),
        "status": sheet.status,
        "gameweek": sheet.gameweek,
        "teamsData": sheet.sides,
    }
    teams = [
        {"wyId": int(team_id), "name": team["name"], "type": str(team.get("type"))}
        for team_id, team in sheet.teams.items()
    ]
    players = list(sheet.players.values())
    return {"matches": [listing], "players": players, "teams": teams, "coaches": sheet.coaches}
