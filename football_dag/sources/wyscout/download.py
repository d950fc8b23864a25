"""Wyscout's public release, downloaded from figshare."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from football_dag.errors import UserError
from football_dag.lake.partitions import slugify
from football_dag.sources.delivery import LeagueSeason
from football_dag.sources.download import Download, DownloadFailed, OpenData
from football_dag.sources.wyscout import PUBLIC_COMPETITIONS

# A numbered file on figshare never changes, so each is downloaded once.
FILE_NUMBERS = {
    "events.zip": 14464685,
    "matches.zip": 14464622,
    "players.json": 15073721,
    "teams.json": 15073697,
    "competitions.json": 15073685,
    "coaches.json": 15073868,
}
# By competition id: the name in its files, and its one season.
RELEASE = {
    364: ("England", "2017-18"),
    412: ("France", "2017-18"),
    426: ("Germany", "2017-18"),
    524: ("Italy", "2017-18"),
    795: ("Spain", "2017-18"),
    102: ("European_Championship", "2016"),
    28: ("World_Cup", "2018"),
}


class WyscoutDownloads(OpenData):
    """The release is one zip of events and one of matches, whichever league is wanted."""

    TERMS = (
        "Wyscout's public release is under CC BY 4.0. Credit Pappalardo et al. (2019), \"A public "
        'data set of spatio-temporal match events in soccer competitions", Scientific Data 6:236.'
    )
    BY_HAND = (
        "in a browser, save Events, Matches, Players, Teams, Competitions and Coaches from "
        "https://figshare.com/collections/Soccer_match_event_dataset/4415000 in one folder, and "
        "give that to `football-dag add`. The zips may stay zipped."
    )

    def available(self) -> list[LeagueSeason]:
        return sorted(_file_names())

    @contextmanager
    def download(self, chosen: LeagueSeason) -> Iterator[tuple[Path, list[DownloadFailed]]]:
        """Get what is not here yet, and yield a folder of one competition to add."""
        files = [
            Download(f"{self.base_url}/{number}", self.folder / name)
            for name, number in FILE_NUMBERS.items()
        ]
        self.downloader.get("Wyscout", [file for file in files if not file.path.exists()])
        # The same place each time, by which a refresh knows what it has added before.
        unpacked = self.folder / ".unpacked"
        shutil.rmtree(unpacked, ignore_errors=True)
        unpacked.mkdir()
        try:
            for file in files:
                if file.path.suffix == ".zip":
                    _extract(file.path, f"{file.path.stem}_{_file_names()[chosen]}.json", unpacked)
                else:
                    shutil.copy(file.path, unpacked)
            yield unpacked, []
        finally:
            shutil.rmtree(unpacked)


def _file_names() -> dict[LeagueSeason, str]:
    names = {}
    for competition_id, (file_name, season) in RELEASE.items():
        name, kind = PUBLIC_COMPETITIONS[competition_id]
        names[LeagueSeason("wyscout", slugify(name), season, "wyscout", name, kind=kind)] = (
            file_name
        )
    return names


def _extract(path: Path, name: str, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {PurePosixPath(member).name: member for member in archive.namelist()}
            with archive.open(members[name]) as packed, (folder / name).open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked, 2**20)
    except (KeyError, zipfile.BadZipFile) as error:
        raise UserError(f"{path} has no readable {name}. Delete it, and fetch again.") from error
