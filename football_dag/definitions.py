"""The entry point that Dagster loads."""

from football_dag.lake.lake import Lake
from football_dag.orchestration.assembly import own_definitions

defs = own_definitions(Lake())
