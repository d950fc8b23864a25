"""StatsBomb's raw files as typed tables."""

from pathlib import Path

from football_dag.lake.raw import RawFile
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.sources import pitch
from football_dag.sources.reader import EVENTS_FLAW, Reader, files_by_key

# All of a match's listing that shapes its events.
_FIDELITIES = "select match_id::text, (xy_fidelity, shot_fidelity) from listing"
_CELL_CENTRE = """
    create or replace temp macro centre(position, is_cell) as
    if(is_cell and position = floor(position), position - 0.5, position)
"""


def run(inputs: Inputs) -> Outputs:
    is_national = inputs.members[0].kind == "national"
    inputs.connection.execute(f"set variable is_national = {is_national}")
    reader = Reader(inputs.connection, Path(__file__).parent)
    inputs.connection.execute(pitch.STATSBOMB.macros("statsbomb"))
    matches = reader.read("listing", inputs.raw_files("matches"), "match_id")
    matches.require("list of matches")
    files = inputs.raw_files("events")
    fidelities = dict(inputs.connection.execute(_FIDELITIES).fetchall())
    kept = inputs.keeper.keep(
        {key: (own, fidelities.get(key)) for key, own in files_by_key(files, _match_of).items()}
    )
    is_shot = "type_name = 'Shot'"
    events = reader.read("events", files, "match_id", _match_of, EVENTS_FLAW, is_shot, kept)
    reader.number_rows("events")
    inputs.keeper.remember_only(events.keys - events.faulty())
    lineups = reader.read("lineups", inputs.raw_files("lineups"), "match_id", _match_of)
    events.expect(matches.keys, "it has no events: events/{}.json is missing")
    lineups.expect(events.keys, "lineups/{}.json is missing, so its players may lack nicknames")
    reader.select("cells").to_table("cells")
    inputs.connection.execute(_CELL_CENTRE)
    by_match = {
        "statsbomb_events": reader.select("ordered_events"),
        "statsbomb_shots": reader.select("shots"),
        "statsbomb_shootouts": reader.select("shootouts"),
        "statsbomb_tactics": reader.select("tactics"),
    }
    return inputs.keeper.joined(by_match) | {
        "statsbomb_matches": reader.select("listed_matches"),
        "statsbomb_players": reader.select("named_players"),
        "statsbomb_file_problems": reader.problems(matches.keys, events, matches, lineups),
    }


def _match_of(file: RawFile) -> set[str]:
    return {file.name.partition(".")[0]}
