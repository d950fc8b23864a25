"""The entry point that Dagster loads on a cluster. A worker takes whole runs, so they are small."""

from football_dag.lake.lake import Lake
from football_dag.orchestration.assembly import definitions_for

defs = definitions_for(Lake(), default_per_run=1)
