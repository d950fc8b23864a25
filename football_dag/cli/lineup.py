"""`lineup`."""

from enum import StrEnum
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
from football_dag.cli.output import note, print_frame

if TYPE_CHECKING:
    from football_dag.decisions.lineup import Lineup


class By(StrEnum):
    VALUE = "value"
    CHEMISTRY = "chemistry"


ByOption = Annotated[By, typer.Option(help="A player's whole value, or attacking chemistry alone.")]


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
    by: ByOption = By.VALUE,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Pick the eleven worth the most points, and its least costly substitution."""
    from football_dag.decisions.lineup import lineup as pick
    from football_dag.lake.lake import Lake

    result = pick(
        Lake(lake),
        team,
        formation,
        ruled_in=split_names(*ruled_in or ()),
        ruled_out=split_names(*without or ()),
        by=by,
        league=league,
        season=season,
        source=source,
    )
    note(result.team.where)
    rows = result.rows()
    if form != Format.TABLE:
        print_frame(rows, form)
        note(_summary(result))
        return
    remarks = rows["is_most_used"].map({True: "", False: "comes in"})
    remarks = remarks.mask(rows["is_out_of_position"], "out of position")
    worth = ["value", "synergy"] if by == By.VALUE else ["chemistry"]
    shown = rows[["role", "player_name", "minutes", *worth, "substitute_name", "cost"]]
    decimals = {"value": 1, "synergy": 1, "cost": 1} if by == By.VALUE else {}
    shown = shown.round({"minutes": 0} | decimals)
    shown = shown.rename(columns=lambda name: name.removesuffix("_name"))
    title = f"{result.team.team_name} {result.team.season}, {result.formation}"
    print_frame(shown.assign(note=remarks), form, title)
    typer.echo(f"\n{_summary(result)}")


def _summary(result: "Lineup") -> str:
    if result.by == By.VALUE:
        digits, usual = 1, result.most_used_value
        worth = f"Value: {result.value:.1f} points above replacements in 38 matches"
    else:
        digits, usual = 3, result.most_used_chemistry
        worth = f"Chemistry: {result.chemistry:.3f} JxT per 90"
    lines = [
        f"{worth}, {result.gain:+z.{digits}f} on the most-used eleven "
        f"({result.most_used_formation}, {usual:.{digits}f})."
    ]
    if result.left_out:
        lines.append(f"Left out of that eleven: {', '.join(result.left_out)}.")
    elif result.formation == result.most_used_formation and not round(result.gain, digits):
        lines = [f"{worth}. This is the most-used eleven."]
    for change in result.substitutions.head(1).itertuples():
        lines.append(
            f"Least costly substitution: {change.substitute_name} for {change.player_name}, "
            f"which {'gains' if change.cost < 0 else 'costs'} {abs(change.cost):.{digits}f}."
        )
    return "\n".join(lines)
