"""The lake as Dagster assets. The engine builds, and Dagster is told exactly what it did."""

from football_dag.orchestration.assembly import definitions_for
from football_dag.orchestration.component import FootballDagComponent

__all__ = ["FootballDagComponent", "definitions_for"]
