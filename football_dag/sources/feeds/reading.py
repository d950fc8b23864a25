"""Read a match from every version of its files that was delivered."""

from collections.abc import Sequence

from kloppy.exceptions import KloppyError

from football_dag.lake.raw import RawFile
from football_dag.sources.feeds import opta_events, wyscout_events
from football_dag.sources.feeds.formats import FORMATS
from football_dag.sources.feeds.match import Match
from football_dag.sources.unreadable import MALFORMED, Unreadable

EVENT_READERS = {
    "opta": opta_events.add_f24,
    "statsperform": opta_events.add_ma3,
    "wyscout-api": wyscout_events.add_wyscout,
}


def read_match(files: Sequence[RawFile]) -> Match:
    """The latest version that can be read. `files` are of one match, the earliest first."""
    feed = next(feed for feed in FORMATS if files[-1].role.startswith(f"{feed.source}_"))
    sheets = [file for file in files if file.role == f"{feed.source}_sheet"]
    events = [file for file in files if file.role == f"{feed.source}_events"]
    versions = (
        [(sheets[-1], file) for file in events]
        if feed.events_mark
        else zip(sheets, sheets, strict=True)
    )
    failure = None
    for sheet_file, events_file in reversed(list(versions)):
        sheet = sheet_file.location.read_bytes()
        match = feed.read_sheet(sheet)
        if match.status != "played":
            return match
        try:
            EVENT_READERS[feed.source](match, sheet, events_file.location.read_bytes())
        except (*MALFORMED, KloppyError, StopIteration) as error:
            failure = failure or Unreadable(events_file.name.rpartition("/")[2], error)
            continue
        if failure:
            match.add_problem("warning", f"{failure}; an earlier delivery is used")
        return match

    match = feed.read_sheet(sheets[-1].location.read_bytes())
    if match.status == "played":
        match.add_problem("excluded", str(failure or "its file of events is missing"))
    return match
