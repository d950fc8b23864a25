"""The lake as a component, for a project that is laid out by `dg`."""

import os
from pathlib import Path

import dagster as dg

from football_dag.lake import storage
from football_dag.lake.declarations import PROJECT_VARIABLE
from football_dag.orchestration.assembly import definitions_for


class FootballDagComponent(dg.Component, dg.Model, dg.Resolvable):
    """Every table of a football-dag lake as an asset, with its jobs, sensors and schedule.

    `lake` and `project` are from the root of the Dagster project, unless they are absolute.
    """

    lake: str
    key_prefix: str | None = None
    project: str | None = None

    def build_defs(self, context: dg.ComponentLoadContext) -> dg.Definitions:
        def located(place: str) -> str:
            if storage.is_remote(place):
                return place
            return str(context.project_root / Path(place).expanduser())

        if self.project:
            os.environ[PROJECT_VARIABLE] = located(self.project)
        return definitions_for(located(self.lake), self.key_prefix)
