"""The feeds, and how their files are told apart by their first bytes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath
from typing import TYPE_CHECKING

from football_dag.sources.feeds import opta_sheets, whoscored
from football_dag.sources.feeds.match import Competition, Match

if TYPE_CHECKING:
    from pydantic import TypeAdapter

# A kloppy dataset is stored as its `Match`, in this version of that form.
STORED_MATCH_MARK = b'{"football_dag_match": 1, '


@dataclass(frozen=True)
class Format:
    """A match is a team sheet and a file of events. Without `events_mark`, one file is both.

    `split` cuts a file of many team sheets into one each. `from_path` gives the league and season
    that a file's place suggests.
    """

    source: str
    suffixes: tuple[str, ...]
    read_sheet: Callable[[bytes], Match]
    sheet_mark: bytes
    sheet_name: str = ""
    events_mark: bytes = b""
    events_match_id: bytes = b""
    split: Callable[[bytes], list[bytes]] = lambda content: [content]
    from_path: Callable[[Match, PurePath], Competition] = lambda *_: Competition(None, None)


@cache
def _stored_form() -> "TypeAdapter[Match]":
    from pydantic import TypeAdapter

    return TypeAdapter(Match)


def stored(match: Match) -> bytes:
    return STORED_MATCH_MARK + _stored_form().dump_json(match).removeprefix(b"{")


FORMATS = (
    Format(
        source="opta",
        suffixes=(".xml",),
        read_sheet=opta_sheets.read_f7,
        sheet_mark=rb"(?s)<SoccerFeed\b(?!.*Type=\"(SQUADS|RESULTS|STANDINGS)).*<MatchData>",
        sheet_name="F7",
        events_mark=rb"<Games\b",
        events_match_id=rb'<Game\b[^>]*\sid="(\w+)"',
    ),
    Format(
        source="statsperform",
        suffixes=(".json", ".xml"),
        read_sheet=opta_sheets.read_ma1,
        sheet_mark=rb'"(matchInfo|liveData)"\s*:|<matchInfo\b',
        sheet_name="MA1",
        events_mark=rb'(?s)("liveData"\s*:.*"event"\s*:|<liveData>.*<events\b)',
        events_match_id=rb'matchInfo(?:"\s*:\s*\{\s*"|\b[^>"]*\s)id(?:"\s*:\s*|=)"(\w+)"',
        split=opta_sheets.split_ma1,
    ),
    Format(
        source="whoscored",
        suffixes=(".json",),
        read_sheet=whoscored.read_sheet,
        sheet_mark=rb'"(playerIdNameDictionary|formationSlots|outcomeType)"\s*:',
        from_path=whoscored.name_from_path,
    ),
    Format(
        source="kloppy",
        suffixes=(".json",),
        read_sheet=lambda content: _stored_form().validate_json(content),
        sheet_mark=rb'^\{"football_dag_match"',
    ),
)
