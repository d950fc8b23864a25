"""Dagster's daemon, looking for backfills every two seconds.

Its own half-minute, which no setting changes, is as long as a whole build.
"""

from dagster._daemon import controller
from dagster._daemon.cli import main

if __name__ == "__main__":
    controller.DEFAULT_DAEMON_INTERVAL_SECONDS = 2
    main()
