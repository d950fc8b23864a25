"""Tables as the JSON that a page reads, which names each column once: `{name: {columns, data}}`."""

import json
from collections import defaultdict
from collections.abc import Mapping

from duckdb import DuckDBPyConnection

DECIMALS = 5
# The column that says which team's file a row goes to.
FILE = "file_of"


def packed(connection: DuckDBPyConnection, queries: Mapping[str, str]) -> dict[str | None, str]:
    """By the rows' `file_of`, or under None for tables without it. Rows keep their order."""
    members: dict[str | None, list[str]] = defaultdict(list)
    for name, query in queries.items():
        # Stored first, or the query would be planned again for each step below.
        connection.execute(f"create or replace table to_pack as {query}")
        described = connection.execute("select * from to_pack limit 0").description
        types = {column: str(kind) for column, kind, *_ in described}
        file = FILE if types.pop(FILE, None) else "null"
        cells = ", ".join(_cell(column, kind) for column, kind in types.items())
        columns = json.dumps(list(types), separators=(",", ":"))
        rows = f"string_agg(json_array({cells}) order by rowid)"
        for key, own in connection.execute(
            f"select {file}, {rows} from to_pack group by 1"
        ).fetchall():
            members[key].append(f'"{name}":{{"columns":{columns},"data":[{own}]}}')
    return {key: "{" + ",\n".join(tables) + "}" for key, tables in members.items()}


def _cell(column: str, kind: str) -> str:
    if column.endswith("_percentile"):
        return f'round("{column}")::integer'
    if kind in ("DOUBLE", "FLOAT"):
        # Adding zero turns -0.0 into 0.0.
        return f'if(isfinite("{column}"), round("{column}"::double, {DECIMALS}) + 0.0, null)'
    return f'"{column}"'
