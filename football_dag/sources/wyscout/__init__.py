"""Wyscout's public release: one list of matches and one events file for each competition."""

import re
from datetime import date
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from football_dag.lake.partitions import season_label, slugify
from football_dag.sources import layout
from football_dag.sources.delivery import AddOptions, Bundle, DeliveredFile, Delivery, LeagueSeason
from football_dag.sources.openings import holds_an_object
from football_dag.sources.unreadable import Malformed
from football_dag.sources.wyscout.accounts import accounts

EXPECTED = (
    "Wyscout's public release: matches_<name>.json and events_<name>.json for each competition, "
    "with players.json and teams.json"
)

# The release itself says only "English first division" and the like.
PUBLIC_COMPETITIONS = {
    28: ("World Cup", "national"),
    102: ("European Championship", "national"),
    364: ("England Premier League", "club"),
    412: ("France Ligue 1", "club"),
    426: ("Germany Bundesliga", "club"),
    524: ("Italy Serie A", "club"),
    795: ("Spain La Liga", "club"),
}
_FIRST_MONTH_OF_SEASON = 7


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    # The API's lists of matches have the same names, and are objects.
    named = layout.json_files(bundle, r"matches_[^/]+")
    listings = [place for place in named if not holds_an_object(bundle.files[place])]
    listed = {layout.stem_of(listing).removeprefix("matches_") for listing in listings}
    for events in layout.json_files(bundle, r"events_[A-Z][^/]*"):
        is_listed = layout.stem_of(events).removeprefix("events_") in listed
        if not is_listed and not holds_an_object(bundle.files[events]):
            bundle.leave_out(
                f"{events} has no matches_<name>.json to say which season it belongs to. Put both "
                f"in one folder and add that. Expected {EXPECTED}."
            )
    found = layout.read_each(bundle, listings, partial(_delivery, bundle, options))
    return [delivery for delivery in found if delivery]


def _delivery(bundle: Bundle, options: AddOptions, listing: PurePosixPath) -> Delivery | None:
    matches = layout.load(bundle.files[listing])
    if not matches:
        return None
    if len({(match["competitionId"], match.get("seasonId")) for match in matches}) > 1:
        raise Malformed("it mixes competitions or seasons")
    name, kind = _competition(bundle, listing, matches[0]["competitionId"])
    season = _season(matches, kind)
    league_season = LeagueSeason(
        options.source or "wyscout", slugify(name), season, "wyscout", name, kind=kind
    )
    events = re.escape(layout.stem_of(listing).replace("matches", "events", 1))
    files = {}
    for role in ("events", "players", "teams", "coaches"):
        candidates = layout.json_files(bundle, events if role == "events" else role)
        if place := layout.nearest(candidates, listing):
            files[role] = DeliveredFile(role, place.name, bundle.files[place])
    own = accounts(matches, listing, bundle.files[listing], files.pop("events", None))
    return Delivery(league_season, list(files.values()), own)


def _competition(bundle: Bundle, listing: PurePosixPath, wyscout_id: int) -> tuple[str, str]:
    """A competition's name, with its country, and its kind."""
    if wyscout_id in PUBLIC_COMPETITIONS:
        return PUBLIC_COMPETITIONS[wyscout_id]
    for entry in layout.competitions(bundle, listing):
        if entry.get("wyId") == wyscout_id:
            country = (entry.get("area") or {}).get("name") or ""
            name = entry["name"] if country in entry["name"] else f"{country} {entry['name']}"
            return name, "national" if entry.get("type") == "international" else "club"
    return layout.stem_of(listing).partition("_")[2].replace("_", " "), "club"


def _season(matches: list[dict[str, Any]], kind: str) -> str:
    """The files do not name their season, so it comes from the first kick-off."""
    first = date.fromisoformat(min(m["dateutc"] for m in matches if m.get("dateutc"))[:10])
    if kind == "national":
        return str(first.year)
    start = first.year - (first.month < _FIRST_MONTH_OF_SEASON)
    return season_label(f"{start}/{start + 1}")
