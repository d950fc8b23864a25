"""football-data.co.uk's files of results and coming fixtures, with shot totals and odds."""

import re
from pathlib import Path, PurePosixPath

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.openings import content_of
from football_dag.sources.results.divisions import DIVISIONS
from football_dag.sources.tables.files import TEXT, WORKBOOKS, TableFile, worksheets

EXPECTED = "football-data.co.uk: CSV files of results, such as E0.csv, and optionally fixtures.csv."
# The site's two layouts: a division's season, and all the seasons of a country.
HEADERS = (
    {"div", "date", "hometeam"},
    {"div", "date", "ht", "at"},
    {"country", "league", "date", "home", "away"},
)


def is_results_file(path: Path) -> bool:
    """Known by its header, as people rename these files."""
    return path.name.lower().endswith(TEXT) and has_header(path)


def has_header(path: Path) -> bool:
    lines = content_of(path, 2**13).lower().decode("latin-1").splitlines()
    rows = (set(re.findall("[a-z]+", re.sub("[ _]", "", line))) for line in lines)
    return any("matchid" not in row and header <= row for row in rows for header in HEADERS)


def is_cut_short(path: Path) -> bool:
    """A row that breaks off would pass for a fixture, perhaps against `Totten`."""
    *_, before, last = b"", *content_of(path).split(b"\n")
    cells_before, cells = (len(re.findall(b"[,;\t]", line)) for line in (before, last))
    return bool(last) and before.startswith(last[:2]) and cells < cells_before


def tables_in(place: PurePosixPath, path: Path) -> list[TableFile]:
    """The file, or a workbook's sheets that are named after divisions, as the site's are."""
    if place.suffix.lower() not in WORKBOOKS:
        return [TableFile(str(place), path)] if is_results_file(path) else []
    try:
        return [each for each in worksheets(str(place), path) if each.worksheet in DIVISIONS]
    except UserError:  # the plain tables name it
        return []


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    files = [file for place, path in bundle.files.items() for file in tables_in(place, path)]
    if not files:
        return []

    from football_dag.sources.results.records import read_files

    return read_files(files, bundle, options)
