"""The entry point that Dagster loads."""

from football_dag.lake.lake import Lake
from football_dag.orchestration.assembly import definitions_for

defs = definitions_for(Lake())
