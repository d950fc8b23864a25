"""The entry point that Dagster loads on a cluster. A worker takes whole runs, so they are small."""

from football_dag.lake.lake import Lake
from football_dag.orchestration.assembly import own_definitions

defs = own_definitions(Lake(), default_per_run=1)
