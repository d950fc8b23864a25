"""The API's stored matches, rewritten as files of the public release for its reader."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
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
ROLES = ("matches", "events", "players", "teams", "coaches")


@dataclass
class Rewritten:
    files: list[RawFile] = field(default_factory=list)
    # Pairs of a match and what is amiss with it.
    warnings: list[tuple[str, str]] = field(default_factory=list)
    exclusions: list[tuple[str, str]] = field(default_factory=list)


def rewrite(stored: Sequence[RawFile], folder: Path, undated: datetime) -> Rewritten:
    """One set of files for each delivery, with the latest sound version of each match."""
    versions: dict[str, list[RawFile]] = defaultdict(list)
    for file in stored:
        versions[file.name.partition("/")[0]].append(file)
    rewritten = Rewritten()
    parts: dict[tuple[int, str], list[str]] = defaultdict(list)
    for match_id, files in versions.items():
        try:
            delivery, sheet, events = _latest_sound(files)
        except UserError as error:
            rewritten.exclusions.append((match_id, str(error)))
            continue
        rewritten.warnings += [(match_id, warning) for warning in dict.fromkeys(sheet.warnings)]
        if sheet.status == "played" and not events:
            rewritten.exclusions.append((match_id, "its file has no events"))
        for role, entries in zip(ROLES, _entries(sheet, events, undated), strict=True):
            if listed := list(entries):
                parts[delivery, role].append(json.dumps(listed)[1:-1])
    for (delivery, role), texts in sorted(parts.items()):
        location = folder / f"{delivery}-{role}.json"
        location.write_text(f"[{','.join(texts)}]", encoding="utf-8")
        rewritten.files.append(RawFile(role, "of the API", delivery, location.name, location))
    return rewritten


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


def _entries(sheet: Sheet, events: list[Json], undated: datetime) -> list[Iterable[Json]]:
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
    return [[listing], events, sheet.players.values(), teams, sheet.coaches]
