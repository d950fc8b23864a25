"""StatsBomb's open data, downloaded match by match."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.sources.delivery import LeagueSeason
from football_dag.sources.download import Download, DownloadFailed, OpenData
from football_dag.sources.statsbomb import league_season_of
from football_dag.sources.unreadable import MALFORMED


class StatsBombDownloads(OpenData):
    """Each league-season has a folder of its own under `folder`, in the open-data layout."""

    TERMS = (
        "StatsBomb open data is for research and analysis, not for commercial use or passing on. "
        "Credit StatsBomb, with its logo, in anything that you publish. The agreement is "
        "LICENSE.pdf at https://github.com/statsbomb/open-data."
    )
    BY_HAND = (
        "clone https://github.com/statsbomb/open-data, or save it with Code > Download ZIP, and "
        "give the folder or the zip to `football-dag add`."
    )

    def available(self) -> list[LeagueSeason]:
        index = self._download("competitions.json", self.folder)
        self.downloader.get("Competitions", [index])
        try:
            self._entries = {league_season_of(entry): entry for entry in _load(index.path)}
        except (*MALFORMED, UserError) as error:
            raise _not_understood("competitions.json") from error
        return sorted(self._entries)

    @contextmanager
    def download(self, chosen: LeagueSeason) -> Iterator[tuple[Path, list[DownloadFailed]]]:
        entry = self._entries[chosen]
        folder = self.folder / chosen.league / chosen.season
        try:
            place = f"matches/{int(entry['competition_id'])}/{int(entry['season_id'])}.json"
            listing = self._download(place, folder)
            self.downloader.get(chosen.key, [listing])
            offered = {
                self._download(f"{part}/{int(match['match_id'])}.json", folder): _revision(match)
                for match in _load(listing.path)
                if match.get("match_status", "available") == "available"
                for part in ("events", "lineups")
            }
        except MALFORMED as error:
            raise _not_understood(f"list of matches for {chosen.key}") from error
        storage.write_json(folder / "competitions.json", [entry])

        ledger = folder / ".revisions.json"
        held = _load(ledger) if ledger.exists() else {}
        wanted = [
            download
            for download, revision in offered.items()
            if not download.path.exists() or held.get(_name(download)) != revision
        ]
        try:
            failures = self.downloader.try_to_get(
                chosen.key, wanted, lambda done: held.update({_name(done): offered[done]})
            )
        finally:
            storage.write_json(ledger, held)
        if wanted and not any((folder / "events").glob("*.json")):
            raise next(iter(failures.values()))
        yield folder, list(failures.values())

    def _download(self, place: str, folder: Path) -> Download:
        return Download(f"{self.base_url}/{place}", folder / place)


def _not_understood(what: str) -> DownloadFailed:
    return DownloadFailed(f"The server's {what} cannot be read: it is not in StatsBomb's layout.")


def _revision(match: dict[str, Any]) -> str:
    return str(match.get("last_updated"))


def _name(download: Download) -> str:
    return "/".join(download.path.parts[-2:])


def _load(path: Path) -> Any:
    return json.loads(path.read_bytes())
