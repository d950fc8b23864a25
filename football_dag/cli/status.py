"""`status`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from football_dag.cli.options import Format, FormatOption, LakeOption, LeagueOption, SeasonOption
from football_dag.cli.output import command_on, note, print_rows

if TYPE_CHECKING:
    from football_dag.pipeline.status import Status

_NAMES_SHOWN = 6


def status(
    league: LeagueOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.TABLE,
    lake: LakeOption = None,
) -> None:
    """Show each league-season: matches in and set aside, and what is stale, skipped or failed."""
    from football_dag.lake.lake import Lake
    from football_dag.pipeline.status import status as read_status

    opened = Lake(lake)
    statuses = read_status(opened, league, season)
    if not statuses and form == Format.TABLE:
        typer.echo(opened.advice_when_empty())
        return
    columns = ["source", "league", "season", "matches_in"]
    details = ["set_aside", "warnings", "stale", "skipped", "failed", "damaged"]
    rows = []
    for each in statuses:
        found = (asdict(each)[name] for name in details)
        cells = found if form == Format.JSON else map(len, found)
        rows.append([*each.league_season.key.split("/"), each.matches_in, *cells, each.not_played])
    print_rows([*columns, *details, "not_played"], rows, form)
    if form == Format.TABLE:
        for each in statuses:
            if lines := explain(each, in_full=league is not None):
                typer.secho(f"\n{each.league_season.key}", bold=True)
                typer.echo("\n".join(f"  {line}" for line in lines))
        if any(each.stale and not each.failed for each in statuses):
            note(f"\nNext: {command_on(lake, 'build')}")


def explain(status: "Status", *, in_full: bool) -> list[str]:
    from football_dag.pipeline.status import by_reason

    def listed(names: list[str]) -> str:
        hidden = 0 if in_full else len(names) - _NAMES_SHOWN
        shown = ", ".join(names if hidden <= 0 else names[:_NAMES_SHOWN])
        return shown + (f" and {hidden} more" if hidden > 0 else "")

    kinds = {
        "failed": status.failed,
        "set aside": status.set_aside,
        "warning": status.warnings,
        "skipped": status.skipped,
    }
    lines = [f"damaged: {message}" for message in status.damaged]
    for kind, reasons in kinds.items():
        grouped = [f"{kind}: {listed(n)}: {reason}" for reason, n in by_reason(reasons).items()]
        if kind == "warning" and not in_full and len(grouped) > _NAMES_SHOWN:
            more = f"warning: {len(grouped) - _NAMES_SHOWN} more; --league lists them all"
            grouped[_NAMES_SHOWN:] = [more]
        lines += grouped
    return lines + ([f"stale: {listed(sorted(status.stale))}"] if status.stale else [])
