"""`forecast`."""

from datetime import datetime
from enum import StrEnum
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
from football_dag.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

    from football_dag.decisions.forecast import Forecast

SCORES_SHOWN = 5


class Part(StrEnum):
    RESULT = "result"
    SCORES = "scores"
    ELEVENS = "elevens"
    ABSENCES = "absences"
    PASSES = "passes"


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
    show: Annotated[
        Part | None,
        typer.Option(
            help="Print one part, as rows. CSV and JSON default to the passes or, without any, "
            "the result."
        ),
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Forecast a match: its result, its likeliest scores, and who will pass to whom."""
    from football_dag.decisions.forecast import forecast as forecast_match
    from football_dag.lake.lake import Lake

    opened = Lake(lake)
    match = forecast_match(
        opened,
        home,
        away,
        on=day.date() if day else None,
        home_eleven=split_names(home_eleven),
        away_eleven=split_names(away_eleven),
        without=split_names(without),
        league=league,
        season=season,
        source=source,
        needs_passes=bool(picture) or show == Part.PASSES,
        prefers_passes=form != Format.TABLE and not show,
    )
    within, matches = match.league_season, "match" if match.matches_seen == 1 else "matches"
    note(
        f"From {match.matches_seen} {matches} of {within.league_name} {within.season}, "
        f"source {within.source}."
    )
    if later := match.later:
        note(f"A later season, in less detail: --source {later.source} --season {later.season}")
    if show == Part.ELEVENS and match.elevens.empty:
        raise UserError(
            "That season has no line-ups of these teams. Choose a --source or --season."
        )
    if show or form != Format.TABLE:
        part = show or (Part.RESULT if match.pairs.empty else Part.PASSES)
        print_frame(getattr(match, "pairs" if part == Part.PASSES else part), form)
    else:
        _print_summary(match)
    if picture:
        from football_dag.reports.pictures import pass_networks

        picture.write_bytes(pass_networks(opened, match))
        note(f"Drew {picture}.")


def _print_summary(match: "Forecast") -> None:
    (result,) = match.result.astype(object).where(match.result.notna(), None).to_dict("records")
    home, away = result["home_team_name"], result["away_team_name"]
    title = f"{home} v {away}" + (f", {result['kickoff']:%Y-%m-%d}" if result["kickoff"] else "")
    if result["home_goals"] is not None:
        title += f" (it ended {result['home_goals']:.0f}-{result['away_goals']:.0f})"
    rows: list[list[str | None]] = [
        [f"{home} win", f"{result['home_win']:6.1%}", f"{result['home_expected_goals']:14.2f}"],
        ["Draw", f"{result['draw']:6.1%}", None],
        [f"{away} win", f"{result['away_win']:6.1%}", f"{result['away_expected_goals']:14.2f}"],
    ]
    print_rows(["result", "chance", "expected goals"], rows, Format.TABLE, title)
    scores = match.scores.head(SCORES_SHOWN).itertuples(index=False)
    typer.echo("\nLikeliest scores: " + ", ".join(f"{h}-{a} ({p:.0%})" for h, a, p in scores))
    for absence in match.absences.fillna({"stand_in": ""}).to_dict("records"):
        typer.echo(_cost(absence))
    for _, eleven in match.elevens.groupby("team_id", sort=False):
        lines = eleven.groupby("position", sort=False, dropna=False).player_name.agg(", ".join)
        basis = " and ".join(sorted(set(eleven.basis), reverse=True))
        typer.secho(f"\n{eleven.team_name.iloc[0]}, {basis} starters", bold=True)
        typer.echo("; ".join(lines))
    for _, side in () if match.pairs.empty else match.pairs.groupby("team_id", sort=False):
        _print_matrix(side)


def _cost(absence: dict) -> str:
    if not absence["stand_in"]:
        return f"{absence['player_name']} is not in the eleven anyway, so that costs nothing."
    lost = absence["points_lost"]
    return (
        f"Without {absence['player_name']} ({absence['stand_in']} starts), {absence['team_name']} "
        f"win {absence['win_without']:.1%} of the time instead of {absence['win_with']:.1%}: that "
        f"{'costs' if lost >= 0 else 'gains'} {abs(lost):.2f} points."
    )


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
