"""football-data.co.uk's results and coming fixtures, downloaded season by season."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from football_dag.errors import UserError
from football_dag.sources.delivery import LeagueSeason
from football_dag.sources.download import Download, DownloadFailed, NotOnServer, OpenData
from football_dag.sources.results import has_header, is_cut_short
from football_dag.sources.results.divisions import DIVISIONS, season_of
from football_dag.sources.tables.files import TableFile


class ResultsDownloads(OpenData):
    """A season's file is small, and is revised in place, so each fetch downloads it again."""

    TERMS = "football-data.co.uk states no licence. Credit the site in anything that you publish."
    BY_HAND = (
        "save each season's CSV file from https://www.football-data.co.uk/data.php, and give the "
        "folder to `football-dag add`."
    )
    LEAGUE_CODES: ClassVar = {
        code: division.league_season("2000").league for code, division in DIVISIONS.items()
    }

    def available(self) -> list[LeagueSeason]:
        return sorted(
            division.league_season(season_of(year))
            for division in DIVISIONS.values()
            for year in range(division.first_year, division.start_year(date.today()) + 1)
        )

    @contextmanager
    def download(self, chosen: LeagueSeason) -> Iterator[tuple[Path, list[DownloadFailed]]]:
        [code] = (code for code, league in self.LEAGUE_CODES.items() if league == chosen.league)
        folder = self.folder / chosen.league / chosen.season
        shutil.rmtree(folder, ignore_errors=True)
        years = chosen.season[2:4] + chosen.season[5:]
        url = f"{self.base_url}/mmz4281/{years}/{code}.csv"
        results = Download(url, folder / f"{code}.csv", _is_whole)
        failures = list(self.downloader.try_to_get(chosen.key, [results]).values())
        # The site redirects a name that it lacks to a like one: E0.csv to EC.csv.
        if not failures and not _has_division(results.path, code):
            results.path.unlink()
            failures = [NotOnServer(f"The server has no results of {chosen.key} yet.")]
        if failures and not isinstance(failures[0], NotOnServer):
            raise failures[0]

        try:
            self._copy_fixtures(code, chosen, folder)
        except UserError as error:
            if chosen.start_year == DIVISIONS[code].start_year(date.today()):
                failures.append(NotOnServer(f"No coming fixtures are added. {error}"))
        if not any(folder.iterdir()):
            raise failures[0]
        yield folder, failures

    def _copy_fixtures(self, code: str, chosen: LeagueSeason, folder: Path) -> None:
        from football_dag.sources.results.rows import read_matches

        if isinstance(self._fixtures, DownloadFailed):
            raise self._fixtures
        if not _has_division(self._fixtures, code):
            return
        rows = read_matches(TableFile("fixtures.csv", self._fixtures), None).rows
        own = rows.index[(rows.division == DIVISIONS[code]) & (rows.season == chosen.season)]
        lines = self._fixtures.read_bytes().splitlines(keepends=True)
        if len(own):
            (folder / "fixtures.csv").write_bytes(b"".join(lines[row - 1] for row in (1, *own)))

    @cached_property
    def _fixtures(self) -> Path | DownloadFailed:
        """The next few days of every division, in one file."""
        file = Download(f"{self.base_url}/fixtures.csv", self.folder / "fixtures.csv", _is_whole)
        return self.downloader.try_to_get("Fixtures", [file]).get(file, file.path)


def _is_whole(path: Path) -> bool:
    return has_header(path) and not is_cut_short(path)


def _has_division(path: Path, code: str) -> bool:
    return re.search(rf'[\r\n]"?{code}"?,'.encode(), path.read_bytes()) is not None
