"""Keep the latest delivery of each match of plain tables."""

from football_dag.pipeline.inputs import Inputs, Outputs

# A list of fixtures, with no line-ups, never replaces the full account of a match.
LATEST = """
select * exclude (filename)
from read_parquet($paths, filename = true, hive_partitioning = false)
qualify row_number() over (
    partition by match_id
    order by len(appearances) > 0 desc, list_position($paths, filename) desc
) = 1
"""


def run(inputs: Inputs) -> Outputs:
    # Identical deliveries share a path, which takes the place of the last of them.
    latest_first = dict.fromkeys(file.path for file in reversed(inputs.raw_files("matches")))
    paths = list(reversed(latest_first))
    return {"plain_matches": inputs.connection.sql(LATEST, params={"paths": paths})}
