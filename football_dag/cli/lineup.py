"""`lineup`."""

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
from football_dag.cli.output import note, print_frame

if TYPE_CHECKING:
    from football_dag.decisions.lineup import Lineup


def lineup(
    team: Annotated[str, typer.Argument(help="The team.")],
    formation: Annotated[
        str | None, typer.Option(help="Such as 4-3-3 or 352. Default: the team's usual one.")
    ] = None,
    ruled_in: Annotated[
        list[str] | None, typer.Option("--with", metavar="NAMES", help="Players who must start.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Players who cannot play.")
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Pick the eleven with the most chemistry, and its least costly substitution."""
    from football_dag.decisions.lineup import lineup as pick
    from football_dag.lake.lake import Lake

    result = pick(
        Lake(lake),
        team,
        formation,
        ruled_in=split_names(*ruled_in or ()),
        ruled_out=split_names(*without or ()),
        league=league,
        season=season,
    )
    rows = result.rows()
    if form != Format.TABLE:
        print_frame(rows, form)
        note(_summary(result))
        return
    remarks = rows["is_most_used"].map({True: "", False: "comes in"})
    remarks = remarks.mask(rows["is_out_of_position"], "out of position")
    shown = rows[["role", "player_name", "minutes", "chemistry", "substitute_name", "cost"]]
    shown = shown.round({"minutes": 0}).rename(columns=lambda name: name.removesuffix("_name"))
    title = f"{result.team.team_name} {result.team.season}, {result.formation}"
    print_frame(shown.assign(note=remarks), form, title)
    typer.echo(f"\n{_summary(result)}")


def _summary(result: "Lineup") -> str:
    lines = [
        f"Chemistry: {result.chemistry:.3f} JxT per 90, {result.gain:+.3f} on the most-used eleven "
        f"({result.most_used_formation}, {result.most_used_chemistry:.3f})."
    ]
    if result.left_out:
        lines.append(f"Left out of that eleven: {', '.join(result.left_out)}.")
    for change in result.substitutions.head(1).itertuples():
        lines.append(
            f"Least costly substitution: {change.substitute_name} for {change.player_name}, "
            f"{-change.cost:+.3f}."
        )
    return "\n".join(lines)
