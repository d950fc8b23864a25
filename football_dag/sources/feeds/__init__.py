"""Event feeds of a file or two a match: Opta, Stats Perform, WhoScored and kloppy's datasets."""

import re
from collections import defaultdict
from collections.abc import Iterator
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
from football_dag.sources.feeds.formats import FORMATS, Format
from football_dag.sources.feeds.match import Competition, Match, gender_of
from football_dag.sources.openings import openings, spare_file
from football_dag.sources.unreadable import MALFORMED, Unreadable, unnamed

EXPECTED = "Event feeds: Opta F7 with F24, Stats Perform MA1 with MA3, or WhoScored's match JSON."
FEED_CODES = re.compile(r"f7|f24|ma[13]|srml|matchresults|eventdetails|\..*")


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    return [delivery for feed in FORMATS for delivery in _deliveries(feed, bundle, options)]


def _deliveries(feed: Format, bundle: Bundle, options: AddOptions) -> Iterator[Delivery]:
    places, event_files = _recognise(feed, bundle)
    by_match = defaultdict(list)
    for events, match_id in event_files.items():
        by_match[match_id].append(events)
    sheets = [sheet for place in places for sheet in _sheets(feed, place, bundle)]
    # A season's list of matches has no line-ups, and must not hide a sheet that has them.
    with_line_ups = {match.match_id for _, _, match in sheets if match.players}
    for place, path, match in sheets:
        if not match.players and match.match_id in with_line_ups:
            continue
        suggested = feed.from_path(match, bundle.origin / place)
        # Events that name no match go by their file's name.
        paired = by_match[match.match_id] + [
            e for e in by_match[None] if _plain(e) == _plain(place)
        ]
        for events in paired:
            event_files.pop(events, None)
        try:
            league_season = _league_season(feed, match.competition, suggested, place, options)
        except UserError as error:
            bundle.leave_out(error)
            continue
        sheet = DeliveredFile(f"{feed.source}_sheet", f"{match.match_id}/{place.name}", path)
        parts = {"listing": sheet} | ({} if feed.events_mark else {"events": sheet})
        accounts = [
            DeliveredMatch(match.fixture(), str(events), parts | {"events": file})
            for events in paired
            for name in [f"{match.match_id}/{events.name}"]
            for file in [DeliveredFile(f"{feed.source}_events", name, bundle.files[events])]
        ]
        yield Delivery(
            league_season, matches=accounts or [DeliveredMatch(match.fixture(), str(place), parts)]
        )
    for place in event_files:
        bundle.leave_out(f"{place} has no readable {feed.sheet_name} file of its match with it.")


def _recognise(
    feed: Format, bundle: Bundle
) -> tuple[list[PurePosixPath], dict[PurePosixPath, str | None]]:
    """The team sheets, and the event files with the match that each says it is of."""
    sheets, event_files = [], {}
    for place, opening in openings(bundle, *feed.suffixes):
        if feed.events_mark and re.search(feed.events_mark, opening):
            named = re.search(feed.events_match_id, opening)
            event_files[place] = named[1].decode(errors="replace") if named else None
        elif re.search(feed.sheet_mark, opening):
            sheets.append(place)
    return sheets, event_files


def _sheets(
    feed: Format, place: PurePosixPath, bundle: Bundle
) -> list[tuple[PurePosixPath, Path, Match]]:
    whole = bundle.files[place].read_bytes()
    try:
        return [
            (place, bundle.files[place] if part is whole else spare_file(bundle, part), match)
            for part in feed.split(whole)
            for match in [feed.read_sheet(part)]
        ]
    except MALFORMED as error:
        bundle.leave_out(Unreadable(place, error))
        return []


def _plain(place: PurePosixPath) -> str:
    return FEED_CODES.sub("", place.name.lower())


def _league_season(
    feed: Format,
    given: Competition,
    suggested: Competition,
    place: PurePosixPath,
    options: AddOptions,
) -> LeagueSeason:
    league = given.league or options.league or suggested.league
    season = given.season or options.season or suggested.season
    if not league or not season:
        raise unnamed(place, league, season)
    source = options.source or given.source or feed.source
    gender = given.gender if given.league else gender_of(league)
    return LeagueSeason(
        source, slugify(league), season_label(season), "feeds", league, gender, given.kind
    )
