"""Running a table's checks again, on its stored file."""

from football_dag.lake import catalog
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.schema import Check
from football_dag.pipeline import graph
from football_dag.pipeline.inputs import Inputs
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.publishing import name_offenders, offenders


def check_stored(plan: Plan, name: str, league_season: LeagueSeason) -> dict[Check, str]:
    """The checks that fail, each with its offending rows."""
    step = graph.producers()[name]
    task = plan.task(step, league_season)
    with catalog.connect(plan.lake.root) as connection:
        Inputs(plan.order(task), connection)  # a check may read the step's inputs
        for table in step.tables:
            scan = plan.scan(table.name, [league_season], step.scope != "league")
            connection.execute(f'create temp view "{table.name}" as {scan}')
        checks = (check for table in step.tables if table.name == name for check in table.checks)
        found = {c: name_offenders(offenders(connection, c), league_season) for c in checks}
    return {check: rows for check, rows in found.items() if rows}
