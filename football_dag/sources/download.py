"""Download files whole or not at all, in parallel, with retries."""

import json
import math
import tempfile
import threading
import time
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from types import TracebackType
from typing import ClassVar, Self

import httpx
import tenacity

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.partitions import LeagueSeason

LONGEST_WAIT_SECONDS = 120
LARGEST_FILE_BYTES = 2**30
# figshare answers 202, with no file, while it prepares one or takes the caller for a robot.
PASSING_STATUSES = (202, 408, 425, 429, 500, 502, 503, 504)
# football-data.co.uk answers 300, with a list of like names, for a file that it lacks.
ABSENT_STATUSES = (300, 404, 410)
REFUSING_STATUSES = (202, 403, 429)


class DownloadFailed(UserError):
    """A file could not be had, after any retries that made sense."""


class NotOnServer(DownloadFailed):
    """The server says that there is no such file."""


class _Blocked(DownloadFailed):
    """The server asks for a longer pause than is worth sitting through."""


class _TryAgain(Exception):
    pass


@dataclass(frozen=True)
class Download:
    """`is_whole` judges what arrives; without it, that must parse as a zip or as JSON."""

    url: str
    path: Path
    is_whole: Callable[[Path], bool] | None = None


@dataclass(frozen=True)
class Progress:
    """How far a batch of downloads has come."""

    label: str
    files_done: int
    files: int
    bytes_done: int


@dataclass
class Downloader:
    """A pool of connections. Use it in a `with` block."""

    connections: int
    attempts: int
    timeout_seconds: float
    first_wait_seconds: float
    on_progress: Callable[[Progress], None] = lambda _: None
    files_downloaded: int = field(default=0, init=False)

    def __enter__(self) -> Self:
        try:
            self._client = httpx.Client(follow_redirects=True, timeout=self.timeout_seconds)
        except (ValueError, ImportError, OSError, httpx.InvalidURL) as error:
            raise UserError(
                "Downloads cannot start. HTTPS_PROXY and ALL_PROXY, if set, must be http:// "
                "addresses, and SSL_CERT_FILE a file of certificates."
            ) from error
        self._stopping = threading.Event()
        self._paused_until = 0.0
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._client.close()

    def get(self, label: str, downloads: Sequence[Download]) -> None:
        """Download files that the caller cannot do without."""
        for failure in self.try_to_get(label, downloads).values():
            raise failure

    def try_to_get(
        self,
        label: str,
        downloads: Sequence[Download],
        on_done: Callable[[Download], None] = lambda _: None,
    ) -> dict[Download, DownloadFailed]:
        """Download what can be had, and return the failures in the order asked."""
        failures: dict[Download, DownloadFailed] = {}
        received = dict.fromkeys(downloads, 0)
        done = 0

        def count(download: Download, size: int) -> None:
            received[download] = size
            self.on_progress(Progress(label, done, len(downloads), sum(received.values())))

        with ThreadPoolExecutor(self.connections) as pool:
            jobs = {pool.submit(self._retry, download, count): download for download in downloads}
            try:
                for job in as_completed(jobs):
                    download = jobs[job]
                    try:
                        job.result()
                    except _Blocked:
                        raise
                    except DownloadFailed as failure:
                        failures[download] = failure
                        self._give_up_if_server_is_down(failures, done)
                    else:
                        self.files_downloaded += 1
                        on_done(download)
                    done += 1
                    count(download, received[download])
            except BaseException:
                self._stopping.set()
                pool.shutdown(cancel_futures=True)
                raise
        return {download: failures[download] for download in downloads if download in failures}

    def _give_up_if_server_is_down(
        self, failures: dict[Download, DownloadFailed], done: int
    ) -> None:
        """Otherwise each of a season's 760 files would wait through all its retries."""
        lasting = [error for error in failures.values() if not isinstance(error, NotOnServer)]
        if len(lasting) > 2 * self.connections:
            raise DownloadFailed(
                f"Stopped after {len(lasting)} of {done + 1} downloads failed; those that "
                f"finished are kept for the next try. {lasting[-1]}"
            )

    def _retry(self, download: Download, count: Callable[[Download, int], None]) -> None:
        def sleep(seconds: float) -> None:
            self._stopping.wait(seconds)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TryAgain),
            stop=tenacity.stop_after_attempt(self.attempts),
            wait=tenacity.wait_exponential(self.first_wait_seconds, max=LONGEST_WAIT_SECONDS),
            sleep=sleep,
            reraise=True,
        )
        failed = f"Could not download {_shown(download.url)}"
        try:
            retrying(self._attempt, download, count)
        except _TryAgain as error:
            tries = f" in {self.attempts} tries" if self.attempts > 1 else ""
            raise DownloadFailed(f"{failed}{tries}: {error}.") from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise DownloadFailed(f"{failed}: {_cause(error)}.") from error
        except OSError as error:
            cause = f"it cannot be saved in {download.path.parent} ({error.strerror})"
            raise DownloadFailed(f"{failed}: {cause}.") from error

    def _attempt(self, download: Download, count: Callable[[Download, int], None]) -> None:
        self._stopping.wait(self._paused_until - time.monotonic())
        self._end_if_stopping()
        download.path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".part-", dir=download.path.parent) as folder:
            part = Path(folder, "part")
            try:
                with self._client.stream("GET", download.url) as response, part.open("wb") as file:
                    self._check_status(response, download.url)
                    for chunk in response.iter_bytes(2**18):
                        self._end_if_stopping()
                        file.write(chunk)
                        count(download, file.tell())
                        if file.tell() > LARGEST_FILE_BYTES:
                            raise DownloadFailed(f"{_shown(download.url)} is larger than 1 GiB.")
            except httpx.TimeoutException as error:
                raise _TryAgain(f"no answer for {self.timeout_seconds:g} seconds") from error
            except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.DecodingError) as error:
                raise _TryAgain(_cause(error)) from error
            # A connection can close early without an error, and a proxy can send a web page.
            suffix = download.path.suffix
            if not (download.is_whole or (_is_zip if suffix == ".zip" else _is_json))(part):
                raise _TryAgain(f"what arrived is not a whole {suffix} file")
            storage.when_free(download.path, lambda: part.replace(download.path))

    def _check_status(self, response: httpx.Response, url: str) -> None:
        status = response.status_code
        if status == 200:
            return
        failed = f"Could not download {_shown(url)}"
        answer = f"the server answered {status} {response.reason_phrase}"
        pause = _pause_asked(response)
        if pause > LONGEST_WAIT_SECONDS:
            raise _Blocked(
                f"{failed}: {answer}, and asks for a pause of {math.ceil(pause / 60)} minutes. "
                "Fetch again after that: finished files are kept."
            )
        if status in REFUSING_STATUSES:
            answer += ", as it does when it turns programs away. That often ends within an hour"
        if pause > 0 or status in PASSING_STATUSES:
            # The pause is asked of every connection.
            self._paused_until = max(self._paused_until, time.monotonic() + pause)
            raise _TryAgain(answer)
        raise (NotOnServer if status in ABSENT_STATUSES else DownloadFailed)(f"{failed}: {answer}.")

    def _end_if_stopping(self) -> None:
        if self._stopping.is_set():
            raise DownloadFailed("The download was stopped.")


@dataclass
class OpenData(ABC):
    """A provider's public files, which are kept under `folder` between fetches."""

    TERMS: ClassVar[str]
    BY_HAND: ClassVar[str]  # what to do when the server cannot be reached from here
    LEAGUE_CODES: ClassVar[dict[str, str]] = {}

    downloader: Downloader
    base_url: str
    folder: Path

    @abstractmethod
    def available(self) -> list[LeagueSeason]: ...

    @abstractmethod
    def download(
        self, chosen: LeagueSeason
    ) -> AbstractContextManager[tuple[Path, list[DownloadFailed]]]:
        """Get what is new or revised. Yield the folder to add, and the failures."""


def _shown(url: str) -> str:
    """An address fit for a message: a mirror's may hold a password."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2]}" if rest else url.rpartition("@")[2]


def _pause_asked(response: httpx.Response) -> float:
    """Retry-After is seconds or a date. A date is on the server's clock, which may not be ours."""
    asked = response.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return float(asked[:9])
    until, now = parsedate_tz(asked), parsedate_tz(response.headers.get("Date", ""))
    try:
        return mktime_tz(until) - (mktime_tz(now) if now else time.time()) if until else 0
    except (ValueError, OverflowError):
        return 0


def _cause(error: Exception) -> str:
    match error:
        case httpx.ConnectError() if "CERTIFICATE" in str(error):
            return (
                "the server's certificate is not trusted. Behind a company's proxy, set "
                "SSL_CERT_FILE to the company's certificates"
            )
        case httpx.ConnectError():
            return "the server cannot be reached. Check the connection, or set HTTPS_PROXY"
        case httpx.ProxyError():
            return "the proxy refused the connection. Check HTTPS_PROXY"
        case httpx.TooManyRedirects():
            return "the server redirects in a circle"
        case httpx.InvalidURL() | httpx.UnsupportedProtocol() | UnicodeError():
            return "that is not a web address, which begins with https://"
    return "the connection broke off"


def _is_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return False


def _is_json(path: Path) -> bool:
    try:
        # Dropping each object at once makes the check twice as fast and keeps memory flat.
        json.loads(path.read_bytes(), object_pairs_hook=len)
    except (ValueError, RecursionError):
        return False
    return True
