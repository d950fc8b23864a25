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
    return path.suffix.lower() in (".csv", ".tsv", ".txt") and has_header(path)


def has_header(path: Path) -> bool:
    with path.open("rb") as file:
        lines = file.read(2**13).lower().decode("latin-1").splitlines()
    rows = (set(re.findall("[a-z]+", re.sub("[ _]", "", line))) for line in lines)
    return any("matchid" not in row and header <= row for row in rows for header in HEADERS)


def is_cut_short(path: Path) -> bool:
    """A row that breaks off would pass for a fixture, perhaps against `Totten`."""
    *_, before, last = b"", *path.read_bytes().split(b"\n")
    cells_before, cells = (len(re.findall(b"[,;\t]", line)) for line in (before, last))
    return bool(last) and before.startswith(last[:2]) and cells < cells_before


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    places = [place for place, path in bundle.files.items() if is_results_file(path)]
    if not places:
        return []

    from football_dag.sources.results.records import read_files

    return read_files(places, bundle, options)
