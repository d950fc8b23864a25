"""StatsBomb's open-data layout: a list of matches for each season, and two files for each match."""

import json
import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from football_dag.errors import UserError
from football_dag.lake.partitions import season_label, slugify
from football_dag.sources import layout
from football_dag.sources.delivery import (
    AddOptions,
    Bundle,
    DeliveredFile,
    DeliveredMatch,
    Delivery,
    LeagueSeason,
)
from football_dag.sources.openings import holds_an_object, spare_file
from football_dag.sources.statsbomb import accounts
from football_dag.sources.unreadable import MALFORMED

EXPECTED = (
    "StatsBomb's open data: matches/<competition>/<season>.json, events/<match>.json and "
    "lineups/<match>.json"
)

_NOT_COUNTRIES = {
    "International",
    "Africa",
    "Asia",
    "Europe",
    "North and Central America",
    "Oceania",
    "South America",
}
# A list of matches does not say whether national teams play; competitions.json does, if present.
_CONTINENTAL_CUPS_OF_NATIONS = {53, 55, 223, 1267}

logger = logging.getLogger(__name__)
MatchFiles = dict[tuple[str, str], list[PurePosixPath]]


def league_season_of(entry: dict[str, Any], source: str = "statsbomb") -> LeagueSeason:
    """The league-season of an entry of `competitions.json`."""
    country, name = entry.get("country_name") or "", entry["competition_name"]
    if country not in _NOT_COUNTRIES and country not in name:
        name = f"{country} {name}"
    is_national = (
        entry.get("competition_international")
        or country == "International"
        or entry["competition_id"] in _CONTINENTAL_CUPS_OF_NATIONS
    )
    return LeagueSeason(
        source=source,
        league=slugify(name),
        season=season_label(entry["season_name"]),
        provider="statsbomb",
        league_name=name,
        gender="women" if entry.get("competition_gender") == "female" else "men",
        kind="national" if is_national else "club",
    )


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    bundle = _as_lists(bundle)
    match_files: MatchFiles = defaultdict(list)
    for role in ("events", "lineups"):
        for place in layout.json_files(bundle, r"\d+", folder=f"{role}/"):
            match_files[role, layout.stem_of(place)].append(place)
    listings = layout.json_files(bundle, r"\d+", folder=r"matches/\d+/")
    read = partial(_delivery, bundle, options, match_files)
    found = [delivery for delivery in layout.read_each(bundle, listings, read) if delivery]
    lacks = f"{bundle.origin} has no match that is both listed and has events. Expected {EXPECTED}."
    if match_files and not found:
        raise UserError(lacks)
    if all(each.is_incidental for each in found):
        found = [replace(each, lacks=lacks) for each in found]
    taken = {match.fixture.match_id for each in found for match in each.matches}
    if unlisted := sorted(
        str(places[0]) for key, places in match_files.items() if key[1] not in taken
    ):
        logger.warning(
            "%d files, such as %s, are of no listed match, and are not added.",
            len(unlisted),
            unlisted[0],
        )
    return found


def _as_lists(bundle: Bundle) -> Bundle:
    """With `fmt="dict"`, statsbombpy keys each list's entries by their ids."""
    files = dict(bundle.files)
    for place in layout.json_files(bundle, r"\d+", folder=r"(events|lineups|matches/\d+)/"):
        if holds_an_object(files[place]):
            # A broken one stays as it is, and is named like any other.
            with suppress(*MALFORMED):
                entries = list(layout.load(files[place]).values())
                if all(isinstance(entry, dict) for entry in entries):
                    del files[place]
                    unpacked = place.with_name(f"{layout.stem_of(place)}.json")
                    files[unpacked] = spare_file(bundle, json.dumps(entries).encode())
    return replace(bundle, files=files)


def _delivery(
    bundle: Bundle, options: AddOptions, match_files: MatchFiles, listing: PurePosixPath
) -> Delivery | None:
    matches = layout.load(bundle.files[listing])
    if not matches:
        return None
    listed = accounts.listing_file(listing.name, bundle.files[listing])
    found = []
    for fixture in accounts.fixtures(matches):
        parts = {"listing": listed}
        for role in ("events", "lineups") if fixture.has_begun else ():
            if place := layout.nearest(match_files.get((role, fixture.match_id), ()), listing):
                parts[role] = DeliveredFile(role, place.name, bundle.files[place])
        found.append(DeliveredMatch(fixture, str(listing), parts))
    entry = _competition_entry(bundle, listing, matches[0])
    league_season = league_season_of(entry, options.source or "statsbomb")
    # A partial download lists seasons that it does not hold.
    has_events = any(("events", each.fixture.match_id) in match_files for each in found)
    return Delivery(league_season, matches=found, is_incidental=not has_events)


def _competition_entry(
    bundle: Bundle, listing: PurePosixPath, match: dict[str, Any]
) -> dict[str, Any]:
    for entry in layout.competitions(bundle, listing):
        if entry.get("competition_id") == match["competition"]["competition_id"]:
            return entry | match["season"]
    gender = match["home_team"].get("home_team_gender")
    return match["competition"] | match["season"] | {"competition_gender": gender}
