"""Downloading open data, and adding it to the lake."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.origins import Origin
from football_dag.lake.partitions import LeagueSeason, choose, slugify
from football_dag.pipeline.adding import Added, add
from football_dag.sources.download import (
    Downloader,
    DownloadFailed,
    NotOnServer,
    OpenData,
    Progress,
)
from football_dag.sources.results.download import ResultsDownloads
from football_dag.sources.statsbomb.download import StatsBombDownloads
from football_dag.sources.wyscout.download import WyscoutDownloads

OPEN_DATA: dict[str, type[OpenData]] = {
    "statsbomb": StatsBombDownloads,
    "wyscout": WyscoutDownloads,
    "football-data": ResultsDownloads,
}
OTHER_NAMES = {"results": "football-data", "football-data-co-uk": "football-data"}


@dataclass(frozen=True)
class Fetched:
    """`not_on_server` explains each file that is listed but absent, and so was passed over."""

    added: list[Added]
    files_downloaded: int
    not_on_server: list[str]


def terms(source: str) -> str:
    return OPEN_DATA[source_named(source)].TERMS


def available(lake: LakeLike, source: str, *, base_url: str | None = None) -> list[LeagueSeason]:
    """The league-seasons that a source offers. The lake gives the settings, and is not changed."""
    lake, source = as_lake(lake), source_named(source)
    with (
        tempfile.TemporaryDirectory() as scratch,
        _connect(lake, source, base_url, Path(scratch), None) as open_data,
    ):
        return open_data.available()


def fetch(
    lake: LakeLike,
    source: str,
    league: str | None = None,
    season: str | None = None,
    *,
    base_url: str | None = None,
    follow: bool = True,
    is_refresh: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
) -> Fetched:
    """Download what is new or revised of the chosen league-seasons, and add it.

    With `follow`, scheduled refreshes repeat this call, without `base_url`. `is_refresh` is as for
    `add`. If some files cannot be had, the rest is added before `DownloadFailed` is raised.
    """
    lake, source = as_lake(lake), source_named(source)
    lake.create()
    cache = _cache(lake)
    leave_out = lake.origins.removed() if is_refresh else set()
    added: list[Added] = []
    failures: list[DownloadFailed] = []
    with (
        storage.locked(cache, f"download {source}"),
        _connect(lake, source, base_url, cache / "downloads" / source, on_progress) as open_data,
    ):
        league = league and open_data.LEAGUE_CODES.get(league.upper(), league)
        chosen = choose(open_data.available(), league, season)
        for league_season in (each for each in chosen if each.key not in leave_out):
            try:
                with open_data.download(league_season) as (folder, failed):
                    added += add(lake, folder, follow=False, is_refresh=is_refresh)
                    failures += failed
            except NotOnServer as absence:
                failures.append(absence)
        if failures and not added:
            raise failures[0]
    if follow and not is_refresh:
        # The whole slug, as a part of it could come to match a second league.
        options = {"league": league and chosen[0].league, "season": season and chosen[0].season}
        lake.origins.follow(Origin("download", source, options))

    if lasting := [failure for failure in failures if not isinstance(failure, NotOnServer)]:
        raise DownloadFailed(
            f"{lasting[0]} Files that failed: {len(lasting)}. The rest is added; "
            f"fetch again to get only what is missing. {_by_hand(open_data)}"
        )
    return Fetched(added, open_data.downloader.files_downloaded, list(map(str, failures)))


def source_named(typed: str) -> str:
    source = OTHER_NAMES.get(slugify(typed), slugify(typed))
    if source not in OPEN_DATA:
        raise UserError(
            f"There is no download for {typed!r}: choose one of {', '.join(OPEN_DATA)}. "
            "Other providers' files come in with `football-dag add PATH`."
        )
    return source


def _by_hand(open_data: OpenData) -> str:
    return f"To download by hand instead: {open_data.BY_HAND}"


@contextmanager
def _connect(
    lake: Lake,
    source: str,
    base_url: str | None,
    folder: Path,
    on_progress: Callable[[Progress], None] | None,
) -> Iterator[OpenData]:
    settings = lake.settings.fetch
    address = (base_url or getattr(settings, f"{source.replace('-', '_')}_url")).rstrip("/")
    with Downloader(
        settings.connections,
        settings.attempts,
        settings.timeout_seconds,
        settings.first_wait_seconds,
        on_progress or (lambda _: None),
    ) as downloader:
        open_data = OPEN_DATA[source](downloader, address, folder)
        try:
            yield open_data
        except DownloadFailed as failure:
            raise type(failure)(f"{failure} {_by_hand(open_data)}") from failure


def _cache(lake: Lake) -> Path:
    """Where `downloads` is kept: in the lake, unless that is in an object store."""
    if not storage.is_remote(lake.root):
        return lake.root
    return storage.user_cache() / slugify(str(lake.root))
