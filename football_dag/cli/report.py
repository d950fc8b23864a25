"""`report`."""

from typing import Annotated

import typer

from football_dag.cli.build import run_build
from football_dag.cli.options import LakeOption


def report(
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Where to write it. Default: the lake's report folder."),
    ] = None,
    lake: LakeOption = None,
) -> None:
    """Build what is out of date, and write the HTML report."""
    from football_dag.lake import storage
    from football_dag.lake.lake import Lake
    from football_dag.pipeline.building import BuildFailed
    from football_dag.reports.site import write_site

    failure = None
    try:
        run_build(lake)
    except BuildFailed as error:
        failure = error  # the report still shows all that was built
    opened = Lake(lake)
    index = write_site(opened, storage.locate(out) if out else opened.root / "report")
    typer.echo(f"The report: {index}")
    if failure:
        raise failure
