"""Taking data into the lake, and out of it again."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake import schema, storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.origins import Origin
from football_dag.lake.partitions import LeagueSeason, season_label, slugify
from football_dag.lake.raw import DeliveredFile
from football_dag.pipeline.versions import hash_of
from football_dag.sources.bundle import open_bundle, walk
from football_dag.sources.delivery import AddOptions
from football_dag.sources.registry import find_deliveries


@dataclass(frozen=True)
class Added:
    league_season: LeagueSeason
    files: int
    new_files: int


def add(
    lake: LakeLike,
    path: str | os.PathLike[str],
    *,
    source: str | None = None,
    league: str | None = None,
    season: str | None = None,
    follow: bool = True,
    is_refresh: bool = False,
    on_progress: Callable[[Added, int], None] | None = None,
) -> list[Added]:
    """Copy a provider's folder, zip or file into the lake, which is created if need be.

    With `follow`, scheduled refreshes come back to `path`. A refresh brings back neither a removed
    league-season nor a file that was revised from elsewhere. `on_progress` gets each result and
    their number.
    """
    lake = as_lake(lake)
    path = Path(path).expanduser().absolute()
    options = AddOptions(source and slugify(source), league, season and season_label(season))
    state = folder_state(path)
    leave_out = lake.origins.removed() if is_refresh else set()
    store = partial(lake.raw.store, origin=hash_of(str(path)), is_refresh=is_refresh)
    with open_bundle(path) as bundle:
        files: dict[LeagueSeason, list[DeliveredFile]] = {}
        known = {each.key: each for each in lake.league_seasons()}
        for delivery in find_deliveries(bundle, options):
            if delivery.league_season.key not in leave_out:
                league_season = _reconcile(delivery.league_season, known)
                files.setdefault(league_season, []).extend(delivery.files)
                files[league_season] += (f for m in delivery.matches for f in m.parts.values())
        lake.create()
        results = []
        with ThreadPoolExecutor(4) as copiers:
            counts = copiers.map(store, files, files.values())
            for league_season, new_files in zip(files, counts, strict=True):
                results.append(Added(league_season, len(files[league_season]), new_files))
                if on_progress:
                    on_progress(results[-1], len(files))
    lake.origins.set_removed((each.key for each in files), False)
    if follow:
        lake.origins.follow(Origin("folder", str(path), asdict(options), state))
    return sorted(results, key=lambda added: added.league_season)


def folder_state(path: Path) -> str:
    """A hash that changes when any file under the path does."""
    statuses = ((place, file.stat()) for place, file in walk(path))
    return hash_of([(place, status.st_size, status.st_mtime_ns) for place, status in statuses])


def remove(lake: Lake, league_season: LeagueSeason) -> None:
    """Delete a league-season's raw files and tables. Refreshes do not bring it back."""
    lake.origins.set_removed([league_season.key], True)
    # Receipts go first: were this cut short, the next build would restore the tables.
    storage.remove_tree(lake.root / "receipts" / league_season.key)
    for name in schema.stored_tables():
        storage.remove_tree(lake.table_file(name, league_season).parent)
    lake.raw.remove(league_season)


def _reconcile(arriving: LeagueSeason, known: dict[str, LeagueSeason]) -> LeagueSeason:
    """Keep a league-season's identity across deliveries, and one format to a source."""
    for other in known.values():
        if other.source == arriving.source and other.provider != arriving.provider:
            raise UserError(
                f"The source {other.source} holds {other.provider} data, and these files are "
                f"{arriving.provider} data. Give them another name with --source."
            )
    stored = known.setdefault(arriving.key, arriving)
    if stored.pool != arriving.pool:
        raise UserError(
            f"{stored.key} is stored as {stored.gender}'s {stored.kind} football, and these files "
            f"say {arriving.gender}'s {arriving.kind}. Rename the league, or remove it first."
        )
    return stored
