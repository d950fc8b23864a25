"""A lock made of S3's conditional writes. It lapses when its holder stops renewing it."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime

from football_dag.lake.s3.objects import ObjectPath, store

LEASE_SECONDS = 30
_LONGEST_PAUSE = 2
# Another writer came first, at the same moment, or has just removed the object.
_LOST_THE_RACE = ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey")


@contextmanager
def leased(file: ObjectPath) -> Iterator[None]:
    lease, ended = _Lease(file), threading.Event()
    lease.take()

    def keep_renewing() -> None:
        while not ended.wait(LEASE_SECONDS / 6):
            with suppress(OSError):
                lease.renew()

    renewer = threading.Thread(target=keep_renewing, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        ended.set()
        renewer.join()
        with suppress(OSError):  # it lapses by itself
            lease.give_up()


class _Lease:
    def __init__(self, file: ObjectPath) -> None:
        self._file = file
        bucket, key, _ = store().split_path(file.path)
        self._address = {"Bucket": bucket, "Key": key}
        self._version = ""
        self._written_at = 0.0

    def take(self) -> None:
        pause = 0.05
        while not (self._write(IfNoneMatch="*") or self._take_over()):
            time.sleep(pause)
            pause = min(1.5 * pause, _LONGEST_PAUSE)

    def renew(self) -> bool:
        return self._write(IfMatch=self._version)

    def give_up(self) -> None:
        # After a stall it may be another's by now.
        if time.time() - self._written_at < LEASE_SECONDS / 2 or self.renew():
            self._file.unlink()

    def _take_over(self) -> bool:
        try:
            held = store().call_s3("head_object", **self._address)
        except FileNotFoundError:
            return False
        # Both times are the store's, so the machines' clocks need not agree.
        now = parsedate_to_datetime(held["ResponseMetadata"]["HTTPHeaders"]["date"])
        has_lapsed = (now - held["LastModified"]).total_seconds() > LEASE_SECONDS
        return has_lapsed and self._write(IfMatch=held["ETag"])

    def _write(self, **condition: str) -> bool:
        started = time.time()
        try:
            # An ETag is a hash of the content, which must therefore never repeat.
            answer = store().call_s3(
                "put_object", Body=uuid.uuid4().hex.encode(), **self._address, **condition
            )
        except OSError as error:
            if (
                getattr(error.__cause__, "response", {}).get("Error", {}).get("Code")
                in _LOST_THE_RACE
            ):
                return False
            raise
        self._version, self._written_at = answer["ETag"], started
        return True
