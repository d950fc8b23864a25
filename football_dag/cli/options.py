"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


LakeOption = Annotated[
    str | None,
    typer.Option(
        "--lake", metavar="DIR", help="The lake. Default: FOOTBALL_DAG_LAKE, else ./data_lake."
    ),
]
ProjectOption = Annotated[
    str | None,
    typer.Option(
        "--project", metavar="DIR", help="Your own models. Default: FOOTBALL_DAG_PROJECT, if set."
    ),
]
LeagueOption = Annotated[
    str | None, typer.Option("--league", help="Any unambiguous part of a league's slug.")
]
SeasonOption = Annotated[str | None, typer.Option("--season", help="Such as 2017-18 or 2022.")]
SourceOption = Annotated[
    str | None,
    typer.Option("--source", help="Such as wyscout. Default: the one that can best answer."),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]


def split_names(*typed: str) -> list[str]:
    """Names from options that are repeated, or have commas between, or both."""
    return [name.strip() for each in typed for name in each.split(",") if name.strip()]
