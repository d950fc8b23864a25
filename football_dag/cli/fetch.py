"""`fetch`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from football_dag.cli.build import run_build, summarise
from football_dag.cli.data import print_added
from football_dag.cli.options import Format, LakeOption, LeagueOption, SeasonOption
from football_dag.cli.output import command_on, note, print_rows
from football_dag.errors import UserError

if TYPE_CHECKING:
    from football_dag.lake.partitions import LeagueSeason
    from football_dag.sources.download import Progress

_SECONDS_BETWEEN_LINES = 5


def fetch(
    source: Annotated[
        str,
        typer.Argument(metavar="SOURCE", help="statsbomb, wyscout, or football-data for results."),
    ],
    league: LeagueOption = None,
    season: SeasonOption = None,
    build: Annotated[bool, typer.Option("--build", help="Then build, report included.")] = False,
    follow: Annotated[bool, typer.Option(help="Have refreshes fetch it again.")] = True,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Download from this mirror, this once.")
    ] = None,
    lake: LakeOption = None,
) -> None:
    """List open data or, given --league or --season, download it into the lake."""
    from football_dag.pipeline import fetching

    source = fetching.source_named(source)
    note(f"Terms: {fetching.terms(source)}\n")
    if league is None and season is None:
        if build:
            raise UserError("Say what to download, with --league or --season.")
        offered = fetching.available(lake, source, base_url=base_url)
        print_rows(("league", "season", "gender", "kind"), list(_listing(offered)), Format.TABLE)
        note(f"\nNext: {command_on(lake, f'fetch {source} --league LEAGUE --season SEASON')}")
        return

    with _download_progress() as on_progress:
        fetched = fetching.fetch(
            lake, source, league, season, base_url=base_url, follow=follow, on_progress=on_progress
        )
    for reason in fetched.not_on_server:
        note(reason)
    if base_url and follow:
        note("Refreshes download from the address under [fetch] in settings.toml, not the mirror.")
    print_added(fetched.added)
    if build:
        note("")
        run_build(lake)
        summarise(lake)
    else:
        note(f"\nNext: {command_on(lake, 'build')}")


def _listing(offered: list["LeagueSeason"]) -> Iterator[tuple[str, str, str, str]]:
    for league, group in groupby(offered, lambda each: each.league):
        own = list(group)
        seasons = [each.season for each in own]
        if len(own) > 2 and own[-1].start_year - own[0].start_year == len(own) - 1:
            seasons = [f"{seasons[0]} to {seasons[-1]}"]
        yield from ((league, season, own[0].gender, own[0].kind) for season in seasons)


@contextmanager
def _download_progress() -> Iterator[Callable[["Progress"], None]]:
    """A live line on a terminal, and one now and then in a log."""
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Connecting") as status:
            yield lambda progress: status.update(_describe(progress))
        return
    last_line = time.monotonic()

    def log(progress: "Progress") -> None:
        nonlocal last_line
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            note(_describe(progress))

    yield log


def _describe(progress: "Progress") -> str:
    files = f"{progress.files_done}/{progress.files} files"
    return f"Downloading {progress.label}: {files}, {progress.bytes_done / 1e6:.0f} MB"
