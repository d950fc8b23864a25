"""Read a match from every version of its files that was delivered."""

import json
from collections.abc import Callable, Sequence

from football_dag.lake.raw import RawFile
from football_dag.sources.feeds import opta_events, whoscored
from football_dag.sources.feeds.formats import FORMATS
from football_dag.sources.feeds.match import Competition, Match, Side
from football_dag.sources.unreadable import MALFORMED, Unreadable
from football_dag.sources.wyscout import api_files, api_sheets

EVENT_READERS: dict[str, Callable[[Match, bytes], None]] = {
    "opta": opta_events.add_f24,
    "statsperform": opta_events.add_ma3,
    "whoscored": lambda match, file: opta_events.add_feed(match, whoscored.read_events(file), {}),
    "kloppy": lambda *_: None,
}


def read_match(files: Sequence[RawFile]) -> Match:
    """The latest version that can be read. `files` are of one match, the earliest first."""
    if files[-1].role == api_files.ROLE:
        return _wyscout_among_others(files[-1])
    feed = next(feed for feed in FORMATS if files[-1].role.startswith(f"{feed.source}_"))
    sheets = [file for file in files if file.role == f"{feed.source}_sheet"]
    events = [file for file in files if file.role == f"{feed.source}_events"]

    def sheet_in(file: RawFile) -> Match:
        match = feed.read_sheet(file.location.read_bytes())
        # A later list of results has no line-ups.
        for earlier in reversed(sheets):
            match.players = match.players or feed.read_sheet(earlier.location.read_bytes()).players
        return match

    versions = (
        [(sheets[-1], file) for file in events]
        if feed.events_mark
        else zip(sheets, sheets, strict=True)
    )
    failure, fallback = None, None
    for sheet_file, events_file in reversed(list(versions)):
        match, name = sheet_in(sheet_file), events_file.name.rpartition("/")[2]
        if match.status != "played":
            return match
        try:
            EVENT_READERS[feed.source](match, events_file.location.read_bytes())
        except MALFORMED as error:
            failure = failure or str(Unreadable(name, error))
            continue
        if lack := _lack(match):
            failure = failure or f"{name} {lack}"
            fallback = fallback or match
            continue
        if failure:
            match.add_problem("warning", f"{failure}; an earlier delivery is used")
        return match

    if fallback:
        return fallback
    match = sheet_in(sheets[-1])
    if match.status == "played":
        match.add_problem("excluded", failure or "its file of events is missing")
    return match


def _lack(match: Match) -> str | None:
    """Why a version is used only for want of another."""
    if not any(row["period_id"] == 2 and row["time_seconds"] >= 30 * 60 for row in match.events):
        return "has events that stop well before full time"
    return None if any(row["kind"] == "shot" for row in match.events) else "has no shots"


def _wyscout_among_others(file: RawFile) -> Match:
    """A lake of format 1 could hold Wyscout's and Opta's ids in one league-season."""
    listed = api_sheets.read_match(json.loads(file.location.read_bytes()))[0].fixture()
    home = Side(listed.home_team_id, str(listed.home_team_name), listed.home_goals)
    away = Side(listed.away_team_id, str(listed.away_team_name), listed.away_goals)
    match = Match(
        listed.match_id, Competition(None, None), listed.kickoff, "played", home, away, []
    )
    cure = "add its file again with another --source"
    match.add_problem("excluded", f"it is Wyscout's, among another provider's matches: {cure}")
    return match
