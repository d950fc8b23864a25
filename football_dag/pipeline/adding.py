"""Taking data into the lake, and out of it again."""

import logging
import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from football_dag.errors import UserError
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.ledger import Ledger
from football_dag.lake.origins import Origin
from football_dag.lake.partitions import LeagueSeason, season_label, slugify
from football_dag.lake.summaries import SUMMARIES, Summaries
from football_dag.pipeline.removing import as_ids, changing, remove, write
from football_dag.pipeline.versions import code_hash, hash_of
from football_dag.sources.bundle import open_bundle, walk
from football_dag.sources.comparing.added import Added
from football_dag.sources.comparing.replaying import ORIGIN_LETTERS, ledger_of
from football_dag.sources.comparing.rule import Comparison
from football_dag.sources.comparing.versions import Versions
from football_dag.sources.delivery import AddOptions, Bundle, DeliveredFile, Delivery
from football_dag.sources.measuring import Measurer
from football_dag.sources.registry import find_deliveries

__all__ = ["Added", "add", "folder_state", "mend", "remove", "take_in"]

_COPIERS = 4
logger = logging.getLogger(__name__)
OnProgress = Callable[[Added, int], None]


def add(
    lake: LakeLike,
    path: str | os.PathLike[str] | Any,
    *,
    source: str | None = None,
    league: str | None = None,
    season: str | None = None,
    match: Collection[str] = (),
    replace: bool = False,
    follow: bool = True,
    is_refresh: bool = False,
    on_progress: OnProgress | None = None,
) -> list[Added]:
    """Compare a provider's folder, zip or file with the lake, and copy in what is new or revised.

    `path` may also be a kloppy event dataset, or several.
    `match` keeps to some matches. With `replace`, the delivery is right wherever it differs from
    the lake. With `follow`, refreshes come back to `path`. A refresh brings back nothing that was
    removed. `on_progress` gets each result and their number. The lake is created if need be.
    """
    lake = as_lake(lake)
    options = AddOptions(source and slugify(source), league, season and season_label(season))
    with _as_files(path, options) as files:
        intake = Intake(lake, files, options, as_ids(match), replace, is_refresh, on_progress)
        state = folder_state(files)
        added = intake.run() + intake.refused
    for problem in intake.problems:
        logger.warning("Left out: %s", problem)
    if follow and not match and isinstance(path, str | os.PathLike):
        lake.origins.follow(Origin("folder", str(files), asdict(options), state, intake.problems))
    return added


@contextmanager
def _as_files(given: object, options: AddOptions) -> Iterator[Path]:
    if isinstance(given, str | os.PathLike):
        yield Path(given).expanduser().absolute()
        return
    from football_dag.sources.feeds.datasets import write_datasets

    with tempfile.TemporaryDirectory(prefix="football-dag-") as folder:
        write_datasets(given, Path(folder), options.league, options.season)
        yield Path(folder)


def take_in(lake: Lake, origin: Origin) -> tuple[list[Added], list[str]]:
    """Add a followed folder again, and give what was added and what could not be."""
    path = Path(origin.location)
    intake = Intake(lake, path, AddOptions(**origin.options), is_refresh=True)
    state = folder_state(path)
    added = intake.run()
    if not intake.refused:
        lake.origins.follow(replace(origin, state=state, problems=intake.problems))
    return added, intake.problems


def folder_state(path: Path) -> str:
    """A hash that changes when any file under the path does."""
    statuses = ((place, file.stat()) for place, file in walk(path))
    return hash_of([(place, status.st_size, status.st_mtime_ns) for place, status in statuses])


def mend(lake: Lake) -> None:
    """Write again each damaged manifest, and the list of origins, from what stands in for it."""
    lake.origins.mend()
    for key in {damage.league_season_key for damage in lake.raw.damage()}:
        with changing(lake, [str(key).partition("/")[0]]):
            if ledger := lake.raw.ledger(str(key)):
                lake.raw.write(ledger)


@dataclass
class Intake:
    """One delivery. Every league-season is compared before any is written."""

    lake: Lake
    path: Path
    options: AddOptions
    match_ids: Collection[str] = ()
    is_replacing: bool = False
    is_refresh: bool = False
    on_progress: OnProgress | None = None
    problems: list[str] = field(default_factory=list)
    refused: list[Added] = field(default_factory=list)
    _ledgers: dict[str, Ledger] = field(default_factory=dict)

    def run(self) -> list[Added]:
        with open_bundle(self.path) as bundle, ExitStack() as locks:
            summaries = Summaries(
                self.lake.root / SUMMARIES / f"{hash_of(str(self.path))}.json",
                partial(code_hash, "football_dag.sources.wyscout.api"),
            )
            deliveries = self._gather(replace(bundle, summaries=summaries))
            self._measurer = Measurer(file for each in deliveries for file in _files(each))
            # A refused delivery must not leave an empty lake behind.
            compared = [] if self.lake.exists() else self._compare_all(deliveries)
            locks.enter_context(changing(self.lake, (d.league_season.source for d in deliveries)))
            if not compared or self.lake.league_seasons():
                compared = self._compare_all(deliveries)
            for versions, comparison in compared:
                self._copy(versions, comparison.added.league_season)
                self.problems += comparison.added.problems
                if self.on_progress:
                    self.on_progress(comparison.added, len(compared))
            # Neighbours first: a match that moves is never in both league-seasons.
            for ledger in reversed(self._ledgers.values()):
                write(self.lake, ledger)
            if deliveries:
                summaries.save()
        added = [comparison.added for _, comparison in compared]
        if not self.is_refresh:
            self.lake.origins.set_removed((each.league_season.key for each in added), False)
        return sorted(added, key=lambda each: each.league_season)

    def _gather(self, bundle: Bundle) -> list[Delivery]:
        """One delivery for each league-season."""
        found = find_deliveries(bundle, self.options)
        self.problems += bundle.problems
        stored = {each.key: each for each in self.lake.league_seasons()}
        removed = self.lake.origins.removed() if self.is_refresh else set()
        wanted = {each.league_season.key for each in found if not each.is_incidental} | {*stored}
        gathered: dict[str, Delivery] = {}
        for delivery in found:
            arriving = delivery.league_season
            if arriving.key in removed:
                continue
            if arriving.key not in wanted:
                self.problems += {delivery.lacks} - {"", *self.problems}
                continue
            if arriving.key not in gathered:
                _check_provider(arriving, [*stored.values()], [*gathered.values()])
                gathered[arriving.key] = Delivery(stored.get(arriving.key, arriving))
            own = gathered[arriving.key]
            _check_series(own, delivery, is_stored=arriving.key in stored)
            own.files.extend(delivery.files)
            own.matches.extend(m for m in delivery.matches if self._is_chosen(m.fixture.match_id))
        listed = {each.fixture.match_id for own in gathered.values() for each in own.matches}
        if absent := sorted(set(self.match_ids) - listed):
            raise UserError(f"{self.path} has no match {absent[0]}.")
        if not gathered and not self.is_refresh:
            raise UserError(
                "\n".join(dict.fromkeys(self.problems)) or f"{self.path} has no matches."
            )
        return [each for each in gathered.values() if each.matches or not self.match_ids]

    def _is_chosen(self, match_id: str) -> bool:
        return not self.match_ids or match_id in self.match_ids

    def _compare_all(self, deliveries: Sequence[Delivery]) -> list[tuple[Versions, Comparison]]:
        """A contradiction refuses an `add` whole, and in a refresh only its league-season."""
        self._ledgers = {}
        known = {each.key: each for each in self.lake.league_seasons()}
        known |= {each.league_season.key: each.league_season for each in deliveries}
        compared = []
        for delivery in deliveries:
            try:
                compared.append(self._compare(delivery, known.values()))
            except UserError as error:
                if not self.is_refresh:
                    raise UserError(f"{error} Nothing was added.") from error
                self.problems.append(str(error))
                self.refused.append(Added(delivery.league_season, problems=[str(error)]))
                return self._compare_all([each for each in deliveries if each is not delivery])
        return compared

    def _compare(
        self, delivery: Delivery, known: Iterable[LeagueSeason]
    ) -> tuple[Versions, Comparison]:
        own = delivery.league_season
        ledger = self._ledger(own)
        neighbours = [self._ledger(each) for each in known if _may_share_fixtures(own, each)]
        origin = hash_of(str(self.path))[:ORIGIN_LETTERS]
        versions = Versions(self.lake.raw, ledger, self._measurer, origin)
        comparison = Comparison(
            ledger, neighbours, versions, is_replacing=self.is_replacing, is_refresh=self.is_refresh
        )
        comparison.take(delivery)
        comparison.added.files = len(set(_files(delivery)))
        comparison.added.new_files = len(versions.copies)
        return versions, comparison

    def _ledger(self, league_season: LeagueSeason) -> Ledger:
        if league_season.key not in self._ledgers:
            self._ledgers[league_season.key] = ledger_of(self.lake.raw, league_season)
        return self._ledgers[league_season.key]

    def _copy(self, versions: Versions, league_season: LeagueSeason) -> None:
        ledger, raw = self._ledgers[league_season.key], self.lake.raw
        # Two copies of one file share a place.
        numbers = {ledger.files[number].location: number for number in versions.copies}

        def copy(number: int) -> None:
            path, stored = versions.copies[number].path, ledger.files[number]
            if not versions.is_whole(stored):
                raw.copy_in(path, league_season, stored, self._measurer.check_unchanged)

        with ThreadPoolExecutor(_COPIERS) as copiers:
            list(copiers.map(copy, numbers.values()))


def _files(delivery: Delivery) -> Iterator[DeliveredFile]:
    yield from delivery.files
    yield from (file for match in delivery.matches for file in match.parts.values())


def _may_share_fixtures(own: LeagueSeason, other: LeagueSeason) -> bool:
    series = [(each.source, each.gender) for each in (own, other)]
    is_near = abs(own.start_year - other.start_year) <= 1
    return own.key != other.key and series[0] == series[1] and is_near


def _check_provider(
    arriving: LeagueSeason, stored: list[LeagueSeason], delivered: list[Delivery]
) -> None:
    for other in (*stored, *(each.league_season for each in delivered)):
        if other.source == arriving.source and other.provider != arriving.provider:
            holder = "The lake's" if other in stored else "In this delivery, the"
            raise UserError(
                f"{holder} source {other.source} holds {other.provider} data, and these files are "
                f"{arriving.provider} data. Add them apart, with another name for --source."
            )


def _check_series(own: Delivery, delivery: Delivery, is_stored: bool) -> None:
    first, second = own.league_season, delivery.league_season
    if first.pool == second.pool:
        return
    kinds = [f"{each.gender}'s {each.kind} football" for each in (first, second)]
    places = [each.matches[0].place if each.matches else "a file" for each in (own, delivery)]
    if is_stored:
        raise UserError(
            f"{first.key} is stored as {kinds[0]}, and {places[1]} is {kinds[1]}. Give it another "
            "league with --league, or remove the stored one first."
        )
    raise UserError(
        f"These files disagree with each other about {first.key}: {places[0]} is {kinds[0]}, and "
        f"{places[1]} is {kinds[1]}. Add them apart, each with its own --league."
    )
