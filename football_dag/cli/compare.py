"""`compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from football_dag.cli.options import (
    Format,
    FormatOption,
    LakeOption,
    LeagueOption,
    SeasonOption,
    SourceOption,
    split_names,
)
from football_dag.cli.output import note, print_frame, print_rows

if TYPE_CHECKING:
    import pandas as pd


def compare(
    players: Annotated[list[str], typer.Argument(help="Up to six players.")],
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw their percentiles, as a PNG.")
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Set players side by side, as a table and a picture."""
    from football_dag.decisions.compare import compare as side_by_side
    from football_dag.lake.lake import Lake

    names = split_names(*players)
    rows = side_by_side(Lake(lake), names, league=league, season=season, source=source)
    note(f"From {rows['source'][0]}. Rates are per 90, with the percentile in his role and league.")
    if form == Format.TABLE:
        columns = [_cells(row) for _, row in rows.iterrows()]
        lines = [[label, *(cells[label] for cells in columns)] for label in columns[0]]
        print_rows(["", *rows["player_name"]], [line for line in lines if any(line[1:])], form)
    else:
        print_frame(rows, form)
    if picture:
        from football_dag.reports.comparison import comparison
        from football_dag.reports.figures import png

        picture.write_bytes(png(comparison(rows)))
        note(f"Drew {picture}.")


def _cells(player: "pd.Series") -> dict[str, str]:
    from football_dag.decisions.compare import FIGURES

    known = player.dropna()

    def cell(column: str, form: str = "{}") -> str:
        return form.format(known[column]) if column in known else ""

    cells = {
        "Team": cell("team_name"),
        "Season": cell("season"),
        "Role": cell("role").replace("_", " "),
        "Age": cell("age", "{:.0f}"),
        "Foot": cell("foot"),
        "Minutes": cell("minutes", "{:.0f}"),
        "xPAR": cell("xpar", "{:.1f}")
        + cell("xpar_low", " ({:.1f}")
        + cell("xpar_high", " to {:.1f})"),
        "xPAR from shot-stopping": cell("xpar_stopping", "{:.1f}"),
    }
    return cells | {
        label: cell(f"{name}_p90", "{:5.2f}") + cell(f"{name}_percentile", " ({:.0f})")
        for name, label in FIGURES.items()
    }
