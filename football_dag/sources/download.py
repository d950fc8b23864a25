"""Download files whole or not at all, in parallel, with retries."""

import json
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Self

import httpx
import tenacity

from football_dag.errors import UserError

LONGEST_WAIT_SECONDS = 120
LARGEST_FILE_BYTES = 2**30
PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)


class DownloadFailed(UserError):
    """A file could not be had, after any retries that made sense."""


class NotOnServer(DownloadFailed):
    """The server says that there is no such file."""


class _TryAgain(Exception):
    def __init__(self, cause: str, after_seconds: float = 0) -> None:
        super().__init__(cause)
        self.after_seconds = after_seconds


@dataclass(frozen=True)
class Download:
    url: str
    path: Path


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
        self._client = httpx.Client(follow_redirects=True, timeout=self.timeout_seconds)
        self._stopping = threading.Event()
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
        back_off = tenacity.wait_exponential(self.first_wait_seconds, max=LONGEST_WAIT_SECONDS)

        def wait(state: tenacity.RetryCallState) -> float:
            error = state.outcome.exception() if state.outcome else None
            asked = error.after_seconds if isinstance(error, _TryAgain) else 0
            return min(max(back_off(state), asked), LONGEST_WAIT_SECONDS)

        def sleep(seconds: float) -> None:
            self._stopping.wait(seconds)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TryAgain),
            stop=tenacity.stop_after_attempt(self.attempts),
            wait=wait,
            sleep=sleep,
            reraise=True,
        )
        try:
            retrying(self._attempt, download, count)
        except _TryAgain as error:
            raise DownloadFailed(
                f"Could not download {_shown(download.url)} in {self.attempts} tries: {error}."
            ) from error
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise DownloadFailed(f"Could not download {_shown(download.url)}: {error}") from error

    def _attempt(self, download: Download, count: Callable[[Download, int], None]) -> None:
        self._end_if_stopping()
        download.path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".part-", dir=download.path.parent) as folder:
            part = Path(folder, "part")
            try:
                with self._client.stream("GET", download.url) as response, part.open("wb") as file:
                    _check_status(response, download.url)
                    for chunk in response.iter_bytes(2**18):
                        self._end_if_stopping()
                        file.write(chunk)
                        count(download, file.tell())
                        if file.tell() > LARGEST_FILE_BYTES:
                            raise DownloadFailed(f"{_shown(download.url)} is larger than 1 GiB.")
            except httpx.TimeoutException as error:
                raise _TryAgain(f"no answer for {self.timeout_seconds:g} seconds") from error
            except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.DecodingError) as error:
                raise _TryAgain(str(error)) from error
            _check_whole(part, download.path.suffix)
            part.replace(download.path)

    def _end_if_stopping(self) -> None:
        if self._stopping.is_set():
            raise DownloadFailed("The download was stopped.")


def _shown(url: str) -> str:
    """An address fit for a message: a mirror's may hold a password."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2]}"


def _check_status(response: httpx.Response, url: str) -> None:
    answer = f"the server answered {response.status_code} {response.reason_phrase}"
    if response.status_code in PASSING_STATUSES:
        asked = response.headers.get("Retry-After", "")
        raise _TryAgain(answer, int(asked) if asked.isdecimal() else 0)
    if response.status_code != 200:
        error = NotOnServer if response.status_code in (404, 410) else DownloadFailed
        raise error(f"Could not download {_shown(url)}: {answer}.")


def _check_whole(path: Path, suffix: str) -> None:
    """A connection can close early without an error, and a proxy can answer with a web page."""
    try:
        if suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                if archive.testzip():
                    raise zipfile.BadZipFile
        else:
            # Dropping each object at once makes the check twice as fast and keeps memory flat.
            json.loads(path.read_bytes(), object_pairs_hook=len)
    except (ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise _TryAgain(f"what arrived is not a whole {suffix} file") from error
