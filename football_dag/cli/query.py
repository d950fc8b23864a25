"""`query`."""

from typing import Annotated

import typer

from football_dag.cli.options import Format, FormatOption, LakeOption
from football_dag.cli.output import print_rows
from football_dag.errors import UserError


def query(
    sql: Annotated[str, typer.Argument(help="A select in DuckDB's SQL; try 'show tables'.")],
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Run read-only SQL over every table."""
    from football_dag.lake.lake import Lake

    opened = Lake(lake)
    if not opened.root.exists():
        raise UserError(opened.advice_when_empty())
    print_rows(*opened.rows(sql), form)
