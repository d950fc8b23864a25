"""The site's divisions, and the season that a day falls in."""

from dataclasses import dataclass
from datetime import date

from football_dag.lake.partitions import LeagueSeason, season_label, slugify

SOURCE = "football-data"


@dataclass(frozen=True)
class Division:
    """`meets_again` marks a league in which a club may host another more than once a season."""

    country: str
    name: str
    first_year: int = 1993
    meets_again: bool = False

    def league_season(self, season: str, source: str | None = None) -> LeagueSeason:
        name = f"{self.country} {self.name}".strip()
        return LeagueSeason(source or SOURCE, slugify(name), season, "results", name)

    def start_year(self, day: date) -> int:
        # The pandemic ran 2019-20 into August, except where it was called off.
        is_late = day.year == 2020 and self.country not in ("Belgium", "France", "Scotland")
        return day.year - (day.month < (9 if is_late else 7))


def season_of(start_year: int) -> str:
    return season_label(f"{start_year}/{start_year + 1}")


# Each under today's name, so that a league keeps one slug.
DIVISIONS = {
    "E0": Division("England", "Premier League"),
    "E1": Division("England", "Championship"),
    "E2": Division("England", "League One"),
    "E3": Division("England", "League Two"),
    "EC": Division("England", "National League", 2005),
    "SC0": Division("Scotland", "Premiership", 1994, meets_again=True),
    "SC1": Division("Scotland", "Championship", 1994, meets_again=True),
    "SC2": Division("Scotland", "League One", 1997, meets_again=True),
    "SC3": Division("Scotland", "League Two", 1997, meets_again=True),
    "D1": Division("Germany", "Bundesliga"),
    "D2": Division("Germany", "2. Bundesliga"),
    "I1": Division("Italy", "Serie A"),
    "I2": Division("Italy", "Serie B", 1997),
    "SP1": Division("Spain", "La Liga"),
    "SP2": Division("Spain", "Segunda Division", 1996),
    "F1": Division("France", "Ligue 1"),
    "F2": Division("France", "Ligue 2", 1996),
    "N1": Division("Netherlands", "Eredivisie"),
    "B1": Division("Belgium", "Pro League", 1995, meets_again=True),
    "P1": Division("Portugal", "Primeira Liga", 1994),
    "T1": Division("Turkey", "Super Lig", 1994),
    "G1": Division("Greece", "Super League", 1994, meets_again=True),
}
