"""Wyscout's raw files as typed tables."""

from pathlib import Path

from football_dag.errors import UserError
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.sources.reader import EVENTS_FLAW, Reader


def run(inputs: Inputs) -> Outputs:
    reader = Reader(inputs.connection, Path(__file__).parent)
    matches = reader.read("listing", inputs.raw_files("matches"), "match_id")
    players = reader.read("people", inputs.raw_files("players"), "player_id")
    teams = reader.read("clubs", inputs.raw_files("teams"), "team_id")
    coaches = reader.read("coaches", inputs.raw_files("coaches"), "coach_id")
    matches.require("matches_<name>.json")
    players.require("players.json")
    teams.require("teams.json")

    [(played,)] = inputs.connection.execute(
        "select list(match_id::text) from listing where status = 'played'"
    ).fetchall()
    wanted = frozenset(played or ())
    files = inputs.raw_files("events")
    events = reader.read("events", files, "match_id", lambda _: wanted, EVENTS_FLAW)
    # The whole league is in this one file, so nothing can be built around its loss.
    if files and (fault := events.unreadable.get(files[-1])):
        raise UserError(f"Its {fault.reason}. Add the folder again with a whole copy.")
    events.expect(wanted, "no events_<name>.json holds its events")

    return {
        "wyscout_events": reader.select("ordered_events"),
        "wyscout_team_sheets": reader.select("team_sheets"),
        "wyscout_players": reader.select("named_players"),
        "wyscout_file_problems": reader.problems(
            matches.keys, events, matches, players, teams, coaches
        ),
    }
