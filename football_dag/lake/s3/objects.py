"""Objects behind pathlib's interface, at one request for each read, write or listing page."""

import mimetypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from botocore.exceptions import BotoCoreError
from fsspec.asyn import sync_wrapper
from s3fs.core import S3_RETRYABLE_ERRORS, S3FileSystem
from tenacity import retry, retry_if_exception_type, stop_after_attempt
from upath.extensions import ProxyUPath

# Other machines write here too, so a remembered listing would be wrong. With more concurrency,
# s3fs would ask for each object's size before reading it.
OPTIONS: dict[str, Any] = {"use_listings_cache": False, "max_concurrency": 1}


class Store(S3FileSystem):
    """Every fault is an `OSError`, as on a disk."""

    async def _call_s3(self, *arguments: Any, **options: Any) -> Any:
        with _as_os_error():
            return await super()._call_s3(*arguments, **options)

    async def _lsdir(self, *arguments: Any, **options: Any) -> Any:
        with _as_os_error():
            return await super()._lsdir(*arguments, **options)

    @retry(
        retry=retry_if_exception_type(S3_RETRYABLE_ERRORS), stop=stop_after_attempt(3), reraise=True
    )
    async def _fetch(self, path: str, most_bytes: int, **request: str) -> dict[str, Any]:
        """The answer to one GET. Its `Body` is read unless it has more than `most_bytes`."""
        bucket, key, _ = self.split_path(path)
        answer = await self._call_s3("get_object", Bucket=bucket, Key=key, **request)
        with closing(answer["Body"]) as body:
            is_wanted = answer["ContentLength"] <= most_bytes
            return answer | {"Body": await body.read() if is_wanted else None}

    fetch = sync_wrapper(_fetch)


def store() -> Store:
    """Credentials and the endpoint come from the environment, as for any AWS client."""
    return Store(**OPTIONS)


class ObjectPath(ProxyUPath):
    __slots__ = ()

    @property
    def fs(self) -> Store:
        return store()

    def read_bytes(self) -> bytes:
        return self.fs.cat_file(self.path)

    def write_bytes(self, data: Any) -> int:
        # A browser goes by this type when the report is served from the bucket.
        kind = mimetypes.guess_type(self.name)[0] or "application/octet-stream"
        self.fs.pipe_file(self.path, data, ContentType=kind)
        return len(data)

    def unlink(self, missing_ok: bool = False) -> None:
        self.fs.rm_file(self.path)

    def mkdir(self, *arguments: Any, **options: Any) -> None:
        """A folder is there as soon as an object is in it."""

    def listing(self) -> dict[str, tuple[object, ...]]:
        """The version of every object under this folder, by its address."""
        bucket, _, prefix = f"{self.path.rstrip('/')}/".partition("/")
        found = self.fs.find(bucket, prefix=prefix, detail=True)
        # Consoles and sync tools leave an empty object to stand for a folder.
        files = {name: it for name, it in found.items() if not name.endswith("/")}
        return {f"s3://{name}": (it["ETag"], it["LastModified"]) for name, it in files.items()}


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except BotoCoreError as error:
        raise OSError(f"S3: {error}") from error
