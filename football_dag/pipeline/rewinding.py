"""Making a lake as another stood on an earlier day."""

import os
import shutil
import tomllib
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake import schema, storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.ledger import LISTING, Fixture, Ledger
from football_dag.lake.partitions import LeagueSeason
from football_dag.sources.comparing.replaying import ledger_of, note_fact

_FIXTURES_ARE_KNOWN = timedelta(days=90)
_OWN_FILES = ("lake.json", "origins.json")


def rewind(
    lake: LakeLike, day: date | str, out: str | os.PathLike[str], *, build: bool = True
) -> Lake:
    """A new lake at `out`, in which matches from the start of `day` on are not yet played.

    Earlier matches keep their later corrections. The new lake follows nothing.
    """
    lake, rewound, moment = as_lake(lake), Lake(out), _start_of(day)
    if rewound.root.exists() and any(rewound.root.iterdir()):
        raise UserError(f"{rewound.root} is not empty. Give --out a new folder.")
    if not (known := lake.league_seasons()):
        raise UserError(lake.advice_when_empty())
    ledgers = [ledger_of(lake.raw, each) for each in known]
    kept = [each for each in ledgers if _is_known_by(moment, each, ledgers)]
    if not any(_kickoffs(each) and min(_kickoffs(each)) < moment for each in kept):
        raise UserError(f"The lake has no match before {moment:%Y-%m-%d}.")
    for ledger in kept:
        lake.raw.files(ledger.league_season)  # names a lost file before anything is made

    changed = {each.league_season.pool for each in ledgers if each not in kept}
    changed |= {each.league_season.pool for each in kept if _unplay(each, moment)}
    _copy_settings(lake, rewound)
    rewound.create()
    for ledger in kept:
        league_season = ledger.league_season
        shared = (file for history in ledger.shared.values() for file in history.files())
        for number in {*shared, *(file for file, _, _ in ledger.holdings())}:
            file = ledger.files[number]
            _share(lake.raw.path(league_season, file), rewound.raw.path(league_season, file))
        rewound.raw.write(ledger)
        if not any(
            pool == league_season.pool or pool.precedes(league_season.pool) for pool in changed
        ):
            _share_tables(lake, rewound, league_season)
    if build:
        from football_dag.pipeline import building

        building.build(rewound)
    return rewound


def fixtures(lake: Lake, league_season: LeagueSeason) -> list[Fixture]:
    return [match.fixture for match in ledger_of(lake.raw, league_season).held().values()]


def _start_of(day: date | str) -> datetime:
    try:
        return datetime.combine(date.fromisoformat(day) if isinstance(day, str) else day, time())
    except ValueError as error:
        raise UserError(f"{day!r} is not a day: write it as 2018-01-31.") from error


def _kickoffs(ledger: Ledger) -> list[datetime]:
    return [match.fixture.kickoff for match in ledger.held().values() if match.fixture.kickoff]


def _is_known_by(moment: datetime, ledger: Ledger, ledgers: list[Ledger]) -> bool:
    """A season's fixtures come out in the months before it, once the last season is over."""
    own, first = ledger.league_season, min(_kickoffs(ledger), default=datetime.max)
    earlier = (
        each
        for each in ledgers
        if (each.league_season.source, each.league_season.league) == (own.source, own.league)
        and each.league_season.season < own.season
    )
    is_next = all(kickoff < moment for each in earlier for kickoff in _kickoffs(each))
    return first < moment or (is_next and first < moment + _FIXTURES_ARE_KNOWN)


def _unplay(ledger: Ledger, moment: datetime) -> bool:
    """Leave later matches only their listings, and say whether there were any."""
    later = [each for each in ledger.held().values() if (each.fixture.kickoff or moment) >= moment]
    for match in later:
        match.fixture = replace(
            match.fixture, status="not yet played", home_goals=None, away_goals=None
        )
        match.parts = {
            name: match.parts[name] for name in (LISTING, "kickoff") if name in match.parts
        }
        match.amended = sorted({*match.amended, "score"})
        note_fact(match, "score", [])
    return bool(later)


def _copy_settings(lake: Lake, rewound: Lake) -> None:
    """The user's own files, which are copied, as they may be edited in place."""
    names = [each.name for each in lake.root.iterdir() if each.is_file()]
    _ = lake.settings  # names a fault in them
    settings = tomllib.loads((storage.read(lake.root / "settings.toml") or b"").decode("utf-8-sig"))
    grid = settings.get("xt", {}).get("grid")
    if isinstance(grid, str) and not Path(grid).expanduser().is_absolute():
        names.append(grid)
    for name in names:
        if name not in _OWN_FILES and not (rewound.root / name).exists():
            with storage.written_aside(rewound.root / name) as draft:
                draft.write_bytes((lake.root / name).read_bytes())


def _share_tables(lake: Lake, rewound: Lake, league_season: LeagueSeason) -> None:
    """What was built from the same matches stands, and the build finds it up to date."""
    if storage.is_remote(lake.root) or storage.is_remote(rewound.root):
        return
    receipts = (lake.root / "receipts" / key for key in (league_season.key, league_season.pool.key))
    files = [lake.table_file(name, league_season) for name in schema.stored_tables()]
    for file in (*files, *(file for folder in receipts for file in folder.glob("*.json"))):
        _share(file, rewound.root / file.relative_to(lake.root))


def _share(file: Path, target: Path) -> None:
    """A lake replaces its files and never writes into them, so two lakes can share one."""
    if target.exists() or not file.exists():
        return
    if storage.is_remote(file) or storage.is_remote(target):
        with storage.written_aside(target) as draft:
            draft.write_bytes(file.read_bytes())
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(file, target)
    except OSError:  # another disk, or one without links
        shutil.copy2(file, target)
