"""Reading matches that the lake keeps as records: one row a match, with its parts nested."""

import glob
import json
from collections import defaultdict
from collections.abc import Sequence

import duckdb

from football_dag.lake.catalog import literal
from football_dag.lake.ledger import LISTING
from football_dag.lake.raw import RawFile

_EVERY_PART = "*"
_CHOICE = [{"match_id": "text", "file_index": "integer", "parts": "text[]"}]


def parts_of_columns(records: duckdb.DuckDBPyRelation) -> dict[str, str]:
    """A nested column is a part of its own, and the others are the listing."""
    kinds = dict(zip(records.columns, records.types, strict=True))
    return {
        name: name if kind.id in ("list", "struct") else LISTING for name, kind in kinds.items()
    }


def latest_records(
    connection: duckdb.DuckDBPyConnection, files: Sequence[RawFile]
) -> duckdb.DuckDBPyRelation:
    """One record a match, with each part from the latest file that holds it."""
    latest: dict[tuple[str, str], RawFile] = {}
    # Format 1 has a file a match, and in it a bare fixture never replaces a full account.
    for file in sorted(files, key=lambda file: file.parts is not None or file.role != "fixture"):
        parts = file.parts or {_EVERY_PART: {file.name.removesuffix(".parquet")}}
        latest |= {(match_id, part): file for part, ids in parts.items() for match_id in ids}
    paths = {path: index for index, path in enumerate(sorted({f.path for f in latest.values()}))}
    taken = defaultdict(list)
    for (match_id, part), file in latest.items():
        taken[match_id, paths[file.path]].append(part)
    choices = [dict(zip(_CHOICE[0], (*key, own), strict=True)) for key, own in taken.items()]

    listed = ", ".join(literal(glob.escape(path)) for path in paths)
    scan = f"read_parquet([{listed}], hive_partitioning = false, union_by_name = true)"
    records = connection.sql(f"from {scan}")
    columns = []
    for (name, part), kind in zip(parts_of_columns(records).items(), records.types, strict=True):
        value = f"""first(records."{name}") filter (chosen.parts && ['{part}', '{_EVERY_PART}'])"""
        columns.append(f'coalesce({value}, {"[]" if kind.id == "list" else "null"}) as "{name}"')
    chosen = f"from_json({literal(json.dumps(choices))}, {literal(json.dumps(_CHOICE))})"
    return connection.sql(
        f"""
        select {", ".join(columns)}
        from (select *, file_index from {scan}) as records
        inner join (select unnest({chosen}, max_depth := 2)) as chosen using (match_id, file_index)
        group by records.match_id
        """
    )
