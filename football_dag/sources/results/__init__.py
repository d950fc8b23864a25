"""football-data.co.uk's files of results and coming fixtures, with shot totals and odds."""

import re
from pathlib import Path

from football_dag.sources.delivery import AddOptions, Bundle, Delivery

EXPECTED = "football-data.co.uk: CSV files of results, such as E0.csv, and optionally fixtures.csv."
# The site's two layouts: a division's season, and all the seasons of a country.
HEADERS = (
    {"div", "date", "hometeam"},
    {"div", "date", "ht", "at"},
    {"country", "league", "date", "home", "away"},
)


def is_results_file(path: Path) -> bool:
    """Known by its header, as people rename these files."""
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        return False
    with path.open("rb") as file:
        lines = file.read(2**13).lower().decode("latin-1").splitlines()
    rows = (set(re.findall("[a-z]+", re.sub("[ _]", "", line))) for line in lines)
    return any("matchid" not in row and header <= row for row in rows for header in HEADERS)


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    places = [place for place, path in bundle.files.items() if is_results_file(path)]
    if not places:
        return []

    from football_dag.sources.results.records import read_files

    return read_files(places, bundle, options)
