"""Taking league-seasons and matches out of the lake."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.ledger import Fixture, Ledger
from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.summaries import SUMMARIES
from football_dag.sources.comparing.replaying import ledger_of


def remove(
    lake: LakeLike,
    league: LeagueSeason | str | None = None,
    season: str | None = None,
    *,
    match: Collection[str] = (),
) -> None:
    """Delete league-seasons' raw files and tables, or some matches. No refresh returns them."""
    if not league and not match:
        raise UserError("Say what to remove: a league or a match.")
    lake = as_lake(lake)
    chosen = [league] if isinstance(league, LeagueSeason) else lake.league_seasons(league, season)
    homes = {match_id: find_match(lake, chosen, match_id)[0] for match_id in as_ids(match)}
    for each in chosen:
        if not match or each in homes.values():
            _remove(lake, each, [match_id for match_id, home in homes.items() if home == each])


def _remove(lake: Lake, league_season: LeagueSeason, match_ids: list[str]) -> None:
    with changing(lake, [league_season.source]):
        storage.remove_tree(lake.root / SUMMARIES)
        if not match_ids:
            lake.origins.set_removed([league_season.key], True)
            _delete(lake, league_season)
            return
        ledger = ledger_of(lake.raw, league_season)
        before = _locations(ledger)
        for match_id in match_ids:
            ledger.matches[match_id].leave_out("removed")
        if ledger.is_emptied:
            lake.origins.set_removed([league_season.key], True)
        write(lake, ledger)
        for location in before - _locations(ledger):
            storage.remove_file(lake.root / "raw" / league_season.key / location)


def find_match(
    lake: Lake, among: Sequence[LeagueSeason], match_id: str
) -> tuple[LeagueSeason, Fixture]:
    held = ((each, ledger_of(lake.raw, each).held().get(match_id)) for each in among)
    found = [(league_season, match.fixture) for league_season, match in held if match]
    if not found:
        raise UserError(f"There is no match {match_id}. The table `fixtures` lists the ids.")
    if len(found) > 1:
        keys = ", ".join(league_season.key for league_season, _ in found)
        raise UserError(f"There is a match {match_id} in each of {keys}. Add --league or --season.")
    return found[0]


@contextmanager
def changing(lake: Lake, sources: Iterable[str]) -> Iterator[None]:
    """A fixture may turn up in any league-season of its source, so those change one at a time."""
    lake.upgrade()
    with ExitStack() as locks:
        for source in sorted(set(sources)):
            locks.enter_context(storage.locked(lake.root, f"deliveries {source}"))
        yield


def write(lake: Lake, ledger: Ledger) -> None:
    """A league-season goes with its last match."""
    if ledger.is_emptied:
        _delete(lake, ledger.league_season)
    else:
        lake.raw.write(ledger)


def as_ids(match: Collection[str]) -> set[str]:
    return {str(match)} if isinstance(match, str | int) else set(map(str, match))


def _delete(lake: Lake, league_season: LeagueSeason) -> None:
    # Receipts go first: were this cut short, the next build would restore the tables.
    storage.remove_tree(lake.root / "receipts" / league_season.key)
    tables = lake.root / "tables"
    for folder in tables.iterdir() if tables.exists() else ():
        if folder.is_dir():
            storage.remove_tree(lake.table_file(folder.name, league_season).parent)
    lake.raw.remove(league_season)
    left = lake.league_seasons()
    if all(each.pool != league_season.pool for each in left):
        storage.remove_tree(lake.root / "receipts" / league_season.pool.key)
    if not left:
        from football_dag.pipeline.building import clear_report

        clear_report(lake)


def _locations(ledger: Ledger) -> set[str]:
    return {ledger.files[number].location for number, _, _ in ledger.holdings()}
