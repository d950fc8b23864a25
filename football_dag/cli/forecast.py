"""`forecast`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from football_dag.cli.options import (
    Format,
    FormatOption,
    LakeOption,
    LeagueOption,
    SeasonOption,
    split_names,
)
from football_dag.cli.output import note, print_frame, print_rows

if TYPE_CHECKING:
    import pandas as pd

ElevenOption = Annotated[
    str,
    typer.Option(metavar="NAMES", help="Starters, with commas between; the likeliest fill up."),
]


def forecast(
    home: Annotated[str, typer.Argument(help="The home team.")],
    away: Annotated[str, typer.Argument(help="The away team.")],
    day: Annotated[
        datetime | None,
        typer.Option(
            "--date",
            formats=["%Y-%m-%d"],
            help="A listed match; a played one is forecast from what was known before it. "
            "Default: their next meeting.",
        ),
    ] = None,
    home_eleven: ElevenOption = "",
    away_eleven: ElevenOption = "",
    without: Annotated[
        str, typer.Option(metavar="NAMES", help="Players of either team who will not start.")
    ] = "",
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw both networks, as a PNG.")
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Forecast who will pass to whom in a match."""
    from football_dag.decisions.forecast import forecast as forecast_match
    from football_dag.lake.lake import Lake

    opened = Lake(lake)
    result = forecast_match(
        opened,
        home,
        away,
        on=day.date() if day else None,
        home_eleven=split_names(home_eleven),
        away_eleven=split_names(away_eleven),
        without=split_names(without),
        league=league,
        season=season,
    )
    within = result.league_season
    matches = "match" if result.matches_seen == 1 else "matches"
    note(f"From {result.matches_seen} {matches} of {within.league_name} {within.season}.")
    if form == Format.TABLE:
        for _, side in result.pairs.groupby("team_id", sort=False):
            _print_matrix(side)
    else:
        print_frame(result.pairs, form)
    if picture:
        from football_dag.reports.pictures import pass_networks

        picture.write_bytes(pass_networks(opened, within, result.pairs))
        note(f"Drew {picture}.")


def _print_matrix(side: "pd.DataFrame") -> None:
    passers = side.groupby("passer_id", sort=False)
    names = passers.passer_name.first()
    matrix = side.pivot(index="passer_id", columns="receiver_id", values="predicted_passes")
    totals = passers[list(side.filter(like="_passes"))].sum().round()
    numbers = [f"{number:>4}" for number in range(1, len(names) + 1)]
    rows = [
        [
            f"{number} {name}",
            *("" if to == passer else f"{matrix.at[passer, to]:4.1f}" for to in names.index),
            *totals.loc[passer].tolist(),
        ]
        for number, (passer, name) in zip(numbers, names.items(), strict=True)
    ]
    columns = ["", *numbers, *totals.columns.str.removesuffix("_passes")]
    title = f"\n{side.team_name.iloc[0]}: completed passes from each starter (row) to each other"
    print_rows(columns, rows, Format.TABLE, title)
