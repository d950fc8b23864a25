"""The raw store's manifest as tables, where every lineage starts."""

import json
from typing import Any

import duckdb

from football_dag.lake import schema
from football_dag.lake.catalog import literal
from football_dag.lake.raw import RawStore
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    files = [
        {"role": file.role, "name": file.name, "delivery": file.delivery, "digest": file.digest}
        | {"path": file.location.relative_to(inputs.root).as_posix()}
        | {
            "matches": [
                {"part": part, "match_ids": sorted(ids)} for part, ids in (file.parts or {}).items()
            ]
        }
        for file in inputs.raw_files()
    ]
    manifest = RawStore(inputs.root).read_manifest(inputs.members[0])
    amended = manifest.amendments if manifest else {}
    amendments = [{"match_id": match_id} | facts for match_id, facts in amended.items()]
    return {
        "raw_files": _relation(inputs, "raw_files", files),
        "match_amendments": _relation(inputs, "match_amendments", amendments),
    }


def _relation(inputs: Inputs, table: str, rows: list[dict[str, Any]]) -> duckdb.DuckDBPyRelation:
    shape = [{column.name: column.type for column in schema.tables()[table].columns}]
    listing = f"from_json({literal(json.dumps(rows))}, {literal(json.dumps(shape))})"
    return inputs.connection.sql(
        f"select distinct * from (select unnest({listing}, max_depth := 2))"
    )
