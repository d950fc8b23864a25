"""Recognising the Wyscout API's files, v2 or v3: one for each match, and lists beside them."""

import json
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from football_dag.errors import UserError
from football_dag.lake.partitions import season_label, slugify
from football_dag.sources.delivery import (
    AddOptions,
    Bundle,
    DeliveredFile,
    DeliveredMatch,
    Delivery,
    LeagueSeason,
)
from football_dag.sources.openings import openings
from football_dag.sources.unreadable import MALFORMED, Unreadable, unnamed
from football_dag.sources.wyscout import PUBLIC_COMPETITIONS
from football_dag.sources.wyscout.api_events import Json
from football_dag.sources.wyscout.api_files import ROLE
from football_dag.sources.wyscout.api_sheets import Sheet, read_match

EXPECTED = "The Wyscout API: each match's events (JSON, v2 or v3), with its teams and players."
# The public release has the same fields, in files that are lists.
MARK = re.compile(rb'(?s)^[^\[{]*\{.*"(matchPeriod|wyId)"\s*:')
# A summer match this late in a season ends the one that began the year before, as in 2020.
LATE_GAMEWEEK = 20

# Competitions and seasons by their ids, from whichever files describe them.
Catalogue = dict[str, dict[int, Json]]


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    sheets: dict[PurePosixPath, Sheet] = {}
    catalogue: Catalogue = defaultdict(dict)
    for place, opening in openings(bundle, ".json"):
        if not MARK.search(opening):
            continue
        try:
            if summary := bundle.summaries.of(bundle.files[place], _summary):
                sheets[place] = Sheet(**summary)
            else:
                _note_names(json.loads(bundle.files[place].read_bytes()), catalogue)
        except MALFORMED as error:
            bundle.leave_out(Unreadable(place, error))

    found = []
    for place, sheet in sheets.items():
        try:
            league_season = _league_season(place, sheet, catalogue, options)
        except UserError as error:
            bundle.leave_out(error)
            continue
        file = DeliveredFile(ROLE, f"{sheet.match_id}/{place.name}", bundle.files[place])
        match = DeliveredMatch(sheet.fixture(), str(place), {"listing": file, "events": file})
        found.append(Delivery(league_season, matches=[match]))
    return found


def _summary(path: Path) -> Json | None:
    """As much of a match's sheet as names its fixture and league-season. None for a list."""
    document = json.loads(path.read_bytes())
    if "events" not in document:
        return None
    sheet = read_match(document)[0]
    return {
        "match_id": sheet.match_id,
        "details": sheet.details | {"teamsData": None},
        "teams": sheet.teams,
        "sides": {team: side | {"formation": None} for team, side in sheet.sides.items()},
    }


def _note_names(document: Json, catalogue: Catalogue) -> None:
    for kind in ("competition", "season"):
        for entry in (document, *document.get(f"{kind}s", ())):
            described = entry.get(kind) or (entry if entry is not document else {})
            if "wyId" in described:
                catalogue[kind][described["wyId"]] = described


def _league_season(
    place: PurePosixPath, sheet: Sheet, catalogue: Catalogue, options: AddOptions
) -> LeagueSeason:
    competition, season = (
        sheet.details.get(kind) or catalogue[kind].get(sheet.details.get(f"{kind}Id", 0), {})
        for kind in ("competition", "season")
    )
    public_name, _ = PUBLIC_COMPETITIONS.get(sheet.details.get("competitionId", 0), (None, None))
    area = (competition.get("area") or {}).get("name")
    league = (
        public_name or " ".join(filter(None, (area, competition.get("name")))) or options.league
    )
    team = next(iter(sheet.teams.values()))
    kind = "national" if team.get("type") == "national" else "club"
    label = season.get("name", "").split(" ")[0] or options.season
    # Other leagues may follow the calendar year.
    if not label and public_name and (kickoff := sheet.kickoff):
        is_late = kickoff.month < 9 and (sheet.gameweek or 0) > LATE_GAMEWEEK
        start = kickoff.year - (kickoff.month < 7 or is_late)
        label = str(kickoff.year) if kind == "national" else f"{start}/{start + 1}"
    if not league or not label:
        raise unnamed(place, league, label)
    source = options.source or "wyscout-api"
    gender = "women" if team.get("gender") == "female" else "men"
    return LeagueSeason(
        source, slugify(league), season_label(label), "wyscout", league, gender, kind
    )
