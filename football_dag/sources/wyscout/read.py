"""Wyscout's raw files, of the public release or the API, as typed tables."""

import tempfile
from datetime import datetime
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake.raw import RawFile
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.sources import pitch
from football_dag.sources.reader import EVENTS_FLAW, Fault, Reader, Reading, files_by_key
from football_dag.sources.wyscout.api_files import ROLE, by_match, rewrite

_SHOT = "subtype_id = 100"


def run(inputs: Inputs) -> Outputs:
    reader, keeper = Reader(inputs.connection, Path(__file__).parent), inputs.keeper
    inputs.connection.execute(pitch.WYSCOUT.macros("wyscout"))
    of_api = inputs.raw_files(ROLE)
    with tempfile.TemporaryDirectory(prefix="football-dag-") as folder:
        undated = datetime(inputs.members[0].start_year, 7, 1)
        api = rewrite(of_api, Path(folder), undated, _kept_sheets(inputs, of_api))

        def files(role: str) -> list[RawFile]:
            return inputs.raw_files(role) + [file for file in api.files if file.role == role]

        matches = reader.read("listing", files("matches"), "match_id")
        players = reader.read("people", files("players"), "player_id")
        teams = reader.read("clubs", files("teams"), "team_id")
        coaches = reader.read("coaches", files("coaches"), "coach_id")
        if not of_api:
            matches.require("matches_<name>.json")
            players.require("players.json")
            teams.require("teams.json")

        [(played,)] = inputs.connection.execute(
            "select list(match_id::text) from listing where status = 'played'"
        ).fetchall()
        wanted = frozenset(played or ())
        of_events = files("events")
        if not of_api:
            keeper.keep(files_by_key(of_events, lambda _: wanted))
        events = reader.read(
            "events", of_events, "match_id", lambda _: wanted, EVENTS_FLAW, _SHOT, keeper.kept
        )
        reader.number_rows("events")

    # The whole league is in this one file, so nothing can be built around its loss.
    for file in inputs.raw_files("events")[-1:]:
        if fault := events.unreadable.get(file):
            raise UserError(f"Its {fault.reason}. Add the folder again with a whole copy.")
    events.faults += _faults(api.exclusions)
    events.expect(wanted, "no events_<name>.json holds its events")
    # A match that is not listed is found only by opening its file.
    keeper.remember_only(events.keys - events.faulty() if events.keys <= wanted else ())
    others = matches, players, teams, coaches, Reading(faults=_faults(api.warnings))
    return keeper.joined({"wyscout_events": reader.select("ordered_events")}) | {
        **_sheets(api.sheets),
        "wyscout_team_sheets": reader.select("team_sheets"),
        "wyscout_players": reader.select("named_players"),
        "wyscout_file_problems": reader.problems(matches.keys, events, *others),
    }


def _kept_sheets(inputs: Inputs, of_api: list[RawFile]) -> dict[str, str]:
    """A match that may also be in a file of the public release is read every time."""
    if not of_api or inputs.raw_files("events") or inputs.raw_files("matches"):
        return {}
    versions = by_match(of_api).items()
    inputs.keeper.keep(
        {key: [(f.digest, f.name, f.delivery) for f in own] for key, own in versions}
    )
    return dict(inputs.connection.execute(inputs.keeper.rows("wyscout_api_sheets")).fetchall())


def _sheets(sheets: dict[str, str]) -> Outputs:
    if not sheets:
        return {}
    import pyarrow as pa

    return {"wyscout_api_sheets": pa.table({"match_id": [*sheets], "sheet": [*sheets.values()]})}


def _faults(reasons: list[tuple[str, str]]) -> list[Fault]:
    return [Fault(reason, frozenset([match_id])) for match_id, reason in reasons]
