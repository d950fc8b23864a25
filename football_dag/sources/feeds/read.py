"""Read matches of Opta, Stats Perform, WhoScored and kloppy."""

from collections import defaultdict
from dataclasses import asdict
from datetime import datetime
from typing import Any

import pyarrow as pa

from football_dag.lake import schema
from football_dag.lake.raw import RawFile
from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.sources.feeds.match import Match
from football_dag.sources.feeds.reading import read_match


def run(inputs: Inputs) -> Outputs:
    by_match: dict[str, list[RawFile]] = defaultdict(list)
    for file in inputs.raw_files():
        by_match[file.name.rpartition("/")[0]].append(file)

    match_schema, event_schema = (
        inputs.connection.sql(schema.tables()[name].empty()).to_arrow_table().schema
        for name in ("feed_matches", "feed_events")
    )
    kept = inputs.keeper.keep(
        {key: [(f.role, f.name, f.digest) for f in files] for key, files in by_match.items()}
    )
    matches, events = [match_schema.empty_table()], [event_schema.empty_table()]
    for match_id, files in by_match.items():
        if match_id in kept:
            continue
        match = read_match(files)
        match.match_id = match_id
        match.kickoff = match.kickoff or datetime(inputs.members[0].start_year, 7, 1)
        matches.append(pa.Table.from_pylist([_match_row(match)], match_schema))
        rows = [row | {"match_id": match_id} for row in match.events]
        events.append(pa.Table.from_pylist(rows, event_schema))
    return inputs.keeper.joined(
        {"feed_matches": pa.concat_tables(matches), "feed_events": pa.concat_tables(events)}
    )


def _match_row(match: Match) -> dict[str, Any]:
    sides = {
        f"{side}_{name}": value
        for side in ("home", "away")
        for name, value in asdict(getattr(match, side)).items()
    }
    periods = [
        {"period_id": period_id, "duration_seconds": seconds}
        for period_id, seconds in sorted(match.period_seconds.items())
    ]
    return vars(match) | sides | {"players": [asdict(p) for p in match.players], "periods": periods}
