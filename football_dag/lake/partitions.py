"""League-seasons, and the pools and series that they fall into."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from football_dag.errors import UserError

_SLUG = re.compile(r"[^\W_]+(-[^\W_]+)*")
_SEASON = re.compile(r"[0-9]{4}(-[0-9]{2})?")
_LONGEST_SLUG = 80


@dataclass(frozen=True, order=True)
class Pool:
    """The league-seasons of one source, gender and kind that start in the same year."""

    source: str
    gender: str
    kind: str
    year: int

    @property
    def key(self) -> str:
        return f"{self.source}/{self.gender}-{self.kind}/{self.year}"

    def precedes(self, other: "Pool") -> bool:
        """Whether this is an earlier pool of the same series."""
        series = (self.source, self.gender, self.kind)
        return series == (other.source, other.gender, other.kind) and self.year < other.year


@dataclass(frozen=True, order=True)
class LeagueSeason:
    """One partition. `provider` names the format of its files; `source` the space of its ids."""

    source: str
    league: str
    season: str
    provider: str
    league_name: str
    gender: str = "men"
    kind: str = "club"

    def __post_init__(self) -> None:
        # These three become folder names.
        for name in (self.source, self.league):
            if not _SLUG.fullmatch(name) or len(name.encode()) > 2 * _LONGEST_SLUG:
                raise UserError(f"{name!r} is not a usable name: use letters, digits and hyphens.")
        if not _SEASON.fullmatch(self.season):
            raise UserError(f"{self.season!r} is not a season: write it as 2017-18 or 2022.")
        if self.gender not in ("men", "women") or self.kind not in ("club", "national"):
            raise UserError(
                f"{self.key}: gender must be men or women and kind club or national, "
                f"not {self.gender!r} and {self.kind!r}."
            )

    @property
    def key(self) -> str:
        return f"{self.source}/{self.league}/{self.season}"

    @property
    def start_year(self) -> int:
        return int(self.season[:4])

    @property
    def pool(self) -> Pool:
        return Pool(self.source, self.gender, self.kind, self.start_year)


@lru_cache(maxsize=2**14)
def slugify(name: str) -> str:
    """`Women's Süper Lig` gives `womens-super-lig`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return "-".join(re.findall(r"[^\W_]+", plain))[:_LONGEST_SLUG].rstrip("-")


def season_label(text: str) -> str:
    """`2017/2018`, `2017/18`, `17/18` and `1718` give `2017-18`; `2021` and `2022` stay."""
    match re.findall(r"[0-9]+", text):
        case [year] if len(year) == 4:
            is_two_years = (int(year[:2]) + 1) % 100 == int(year[2:]) and year != "2021"
            return season_label(f"{year[:2]}/{year[2:]}") if is_two_years else year
        case [start, end] if {len(start), len(end)} <= {2, 4}:
            year = int(start) if len(start) == 4 else int(start) + (1900 if start > "60" else 2000)
            if year % 100 == int(end) % 100:
                return str(year)
            if (year + 1) % 100 == int(end) % 100:
                return f"{year}-{end[-2:]}"
    raise UserError(f"{text!r} is not a season: write it as 2017-18 or 2022.")


def choose(
    known: Iterable[LeagueSeason], league: str | None = None, season: str | None = None
) -> list[LeagueSeason]:
    """Narrow league-seasons by any unambiguous part of `source/league`, and by season."""
    chosen = sorted(known)
    if league is not None:
        names = sorted({f"{each.source}/{each.league}" for each in chosen})
        typed = "/".join(slugify(part) for part in league.split("/"))
        found = (
            [name for name in names if typed in (name, name.partition("/")[2])]
            or [name for name in names if typed and typed in name.partition("/")[2]]
            or [name for name in names if typed and typed in name]
        )
        if not found:
            raise UserError(f"No league matches {league!r}. Leagues: {', '.join(names) or 'none'}.")
        if len(found) > 1:
            raise UserError(
                f"{league!r} could be any of: {', '.join(found)}. "
                f"Give one of them whole, as in --league {found[-1]}"
            )
        chosen = [each for each in chosen if f"{each.source}/{each.league}" == found[0]]
    if season is not None:
        seasons = sorted({each.season for each in chosen})
        label = season if season in seasons else season_label(season)
        if label not in seasons:
            raise UserError(f"No season {label}. Seasons: {', '.join(seasons) or 'none'}.")
        chosen = [each for each in chosen if each.season == label]
    return chosen
