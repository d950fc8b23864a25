"""The raw store's manifest as a table, where every lineage starts."""

import json

from football_dag.lake.catalog import literal
from football_dag.pipeline.inputs import Inputs, Outputs

_SHAPE = [{"role": "text", "name": "text", "delivery": "int", "path": "text", "digest": "text"}]


def run(inputs: Inputs) -> Outputs:
    rows = [
        {"role": file.role, "name": file.name, "delivery": file.delivery, "digest": file.digest}
        | {"path": file.location.relative_to(inputs.root).as_posix()}
        for file in inputs.raw_files()
    ]
    listing = f"from_json({literal(json.dumps(rows))}, {literal(json.dumps(_SHAPE))})"
    query = f"select distinct * from (select unnest({listing}, recursive := true))"
    return {"raw_files": inputs.connection.sql(query)}
