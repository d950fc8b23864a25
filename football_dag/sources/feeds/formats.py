"""The feeds, and how their files are told apart by their first bytes."""

from collections.abc import Callable
from dataclasses import dataclass

from football_dag.sources.feeds import opta_sheets, wyscout_sheets
from football_dag.sources.feeds.match import Match


@dataclass(frozen=True)
class Format:
    """A match is a team sheet and a file of events. Without `events_mark`, one file is both."""

    source: str
    suffix: str
    read_sheet: Callable[[bytes], Match]
    sheet_name: str
    sheet_mark: bytes
    events_mark: bytes = b""
    events_match_id: bytes = b""


FORMATS = (
    Format(
        source="opta",
        suffix=".xml",
        read_sheet=opta_sheets.read_f7,
        sheet_name="F7",
        sheet_mark=rb"(?s)<SoccerFeed\b(?!.*Type=\"(SQUADS|RESULTS|STANDINGS)).*<MatchData>",
        events_mark=rb"<Games\b",
        events_match_id=rb'<Game\b[^>]*\sid="(\w+)"',
    ),
    Format(
        source="statsperform",
        suffix=".json",
        read_sheet=opta_sheets.read_ma1,
        sheet_name="MA1",
        sheet_mark=rb'^\W*"matchInfo"',
        events_mark=rb'(?s)^\W*"matchInfo".*"event"\s*:',
        events_match_id=rb'"matchInfo"\s*:\s*\{\s*"id"\s*:\s*"(\w+)"',
    ),
    Format(
        source="wyscout-api",
        suffix=".json",
        read_sheet=wyscout_sheets.read_sheet,
        sheet_name="Wyscout",
        # The public release has the same fields, in files that are lists.
        sheet_mark=rb'(?s)^[^\[{]*\{.*"(matchPeriod|wyId)"\s*:',
    ),
)
