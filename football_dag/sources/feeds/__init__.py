"""Commercial event feeds, read through kloppy: Opta, Stats Perform and the Wyscout API."""

import re
from pathlib import PurePosixPath

from football_dag.errors import UserError
from football_dag.lake.partitions import season_label, slugify
from football_dag.sources.delivery import AddOptions, Bundle, DeliveredFile, Delivery, LeagueSeason
from football_dag.sources.feeds.formats import FORMATS, Format
from football_dag.sources.feeds.match import Match
from football_dag.sources.openings import openings
from football_dag.sources.unreadable import MALFORMED, Unreadable, report_left_out

EXPECTED = (
    "Event feeds: Opta F7 with F24 (XML), Stats Perform MA1 with MA3 (JSON), "
    "or Wyscout API v2 or v3 match events (JSON)."
)
FEED_CODES = re.compile(r"f7|f24|ma[13]|srml|matchresults|eventdetails|\..*")


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    found: list[Delivery] = []
    left_out: list[UserError] = []
    for feed in FORMATS:
        sheets, event_files = _recognise(feed, bundle)
        seen: dict[str, PurePosixPath] = {}
        for place in sheets:
            try:
                match = feed.read_sheet(bundle.files[place].read_bytes())
            except MALFORMED as error:
                left_out.append(Unreadable(str(place), error))
                continue
            if (first := seen.setdefault(match.match_id, place)) != place:
                _refuse_if_different(first, place, bundle)
                continue
            files = {"sheet": place}
            if events := _take_events(place, match, event_files, bundle):
                files["events"] = events
            try:
                league_season = _league_season(feed, match, place, options)
            except UserError as error:
                left_out.append(error)
                continue
            delivered = [
                DeliveredFile(
                    f"{feed.source}_{part}", f"{match.match_id}/{file.name}", bundle.files[file]
                )
                for part, file in files.items()
            ]
            found.append(Delivery(league_season, delivered))
        left_out += [
            UserError(f"{place} has no readable {feed.sheet_name} file of its match with it.")
            for place in event_files
        ]
    report_left_out(left_out, has_others=bool(found))
    return found


def _recognise(
    feed: Format, bundle: Bundle
) -> tuple[list[PurePosixPath], dict[PurePosixPath, str | None]]:
    """The team sheets, and the event files with the match that each says it is of."""
    sheets, event_files = [], {}
    for place, opening in openings(bundle, feed.suffix):
        if feed.events_mark and re.search(feed.events_mark, opening):
            named = re.search(feed.events_match_id, opening)
            event_files[place] = named[1].decode(errors="replace") if named else None
        elif re.search(feed.sheet_mark, opening):
            sheets.append(place)
    return sheets, event_files


def _take_events(
    sheet: PurePosixPath,
    match: Match,
    event_files: dict[PurePosixPath, str | None],
    bundle: Bundle,
) -> PurePosixPath | None:
    """Pair by match id or, where the events give none, by file name."""
    places = [
        place
        for place, match_id in event_files.items()
        if match_id == match.match_id or (match_id is None and _plain(place) == _plain(sheet))
    ]
    for place in places:
        _refuse_if_different(places[0], place, bundle)
        del event_files[place]
    return places[0] if places else None


def _plain(place: PurePosixPath) -> str:
    return FEED_CODES.sub("", place.name.lower())


def _refuse_if_different(first: PurePosixPath, second: PurePosixPath, bundle: Bundle) -> None:
    if first != second and bundle.files[first].read_bytes() != bundle.files[second].read_bytes():
        raise UserError(
            f"{first} and {second} are of the same match, and they differ. "
            "Keep one, or add them one after the other: the later replaces the earlier."
        )


def _league_season(
    feed: Format, match: Match, place: PurePosixPath, options: AddOptions
) -> LeagueSeason:
    competition = match.competition
    league, season = competition.league or options.league, competition.season or options.season
    if not league or not season:
        lacking = [name for name, value in (("league", league), ("season", season)) if not value]
        raise UserError(
            f"{place} does not name its {' and '.join(lacking)}. "
            f"Add it with --{' and --'.join(lacking)}."
        )
    source, label = options.source or feed.source, season_label(season)
    return LeagueSeason(
        source, slugify(league), label, "feeds", league, competition.gender, competition.kind
    )
