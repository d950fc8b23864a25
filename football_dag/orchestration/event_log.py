"""Dagster's SQLite event log, over connections that stay open.

The stock one opens, syncs and closes its database several times for each event, and a build has
over a thousand events. Recording them would take as long as the build.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import sqlalchemy
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage
from dagster._core.storage.event_log.polling_event_watcher import SqlPollingEventWatcher


class PooledSqliteEventLog(ConsolidatedSqliteEventLogStorage):
    @cached_property
    def _engine(self) -> sqlalchemy.Engine:
        engine = sqlalchemy.create_engine(
            self._conn_string, max_overflow=-1, connect_args={"timeout": 30}
        )
        # With a write-ahead log, a power cut can lose the last events but not harm the database.
        sqlalchemy.event.listen(engine, "connect", lambda c, _: c.execute("pragma synchronous = 1"))
        return engine

    @cached_property
    def _watcher(self) -> SqlPollingEventWatcher:
        # The stock one waits for the database file to change, which now happens seldom.
        return SqlPollingEventWatcher(self)

    @contextmanager
    def _connect(self) -> Iterator[sqlalchemy.Connection]:
        with self._engine.begin() as connection:
            yield connection

    def has_table(self, table_name: str) -> bool:
        with self._connect() as connection:
            return self._engine.dialect.has_table(connection, table_name)

    def watch(self, run_id: str, cursor: str | None, callback: Any) -> None:
        self._watcher.watch_run(run_id, cursor, callback)

    def end_watch(self, run_id: str, handler: Any) -> None:
        self._watcher.unwatch_run(run_id, handler)

    def dispose(self) -> None:
        self._watcher.close()
        self._engine.dispose()
