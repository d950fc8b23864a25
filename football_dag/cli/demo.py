"""`demo`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from football_dag.cli.build import run_build, summarise
from football_dag.cli.output import note
from football_dag.errors import UserError


def demo(
    lake: Annotated[str, typer.Option(metavar="DIR", help="The demo's own lake.")] = "demo_lake",
) -> None:
    """Simulate two leagues over three seasons, offline, and build everything from them."""
    from football_dag.lake.lake import Lake
    from football_dag.pipeline.adding import add
    from football_dag.simulation import simulate

    opened = Lake(lake)
    if not all("simulated" in each.league for each in opened.league_seasons()):
        raise UserError(f"{opened.root} holds real data. Give the demo a lake of its own.")
    opened.create()
    note("Simulating two leagues over three seasons ...")
    with tempfile.TemporaryDirectory() as folder:
        simulate(Path(folder))
        add(opened, folder, follow=False)
    run_build(lake)
    summarise(lake)
