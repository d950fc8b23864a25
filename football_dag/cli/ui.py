"""`ui` and `worker`."""

from contextlib import suppress
from typing import Annotated

import typer

from football_dag.cli.options import LakeOption
from football_dag.cli.output import note


def ui(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port, on loopback.")] = 3000,
    cluster: Annotated[
        bool, typer.Option("--cluster", help="Send the runs to workers on other machines.")
    ] = False,
    lake: LakeOption = None,
) -> None:
    """Start Dagster's UI and daemon on this lake."""
    from football_dag.lake.lake import Lake

    opened = Lake(lake)
    note(f"Starting Dagster on {opened.root} ...")
    if not opened.league_seasons():
        note(opened.advice_when_empty())
    with suppress(KeyboardInterrupt):
        from football_dag.orchestration.serving import serve

        serve(
            opened,
            port,
            lambda url: typer.echo(f"The UI is at {url}. Ctrl-C stops it."),
            cluster=cluster,
        )


def worker(lake: LakeOption = None) -> None:
    """Execute the runs of `ui --cluster` on this machine."""
    from football_dag.lake.lake import Lake
    from football_dag.orchestration.cluster.worker import work

    work(Lake(lake))
