"""From the match clock to seconds since the period began."""

from typing import NamedTuple

PERIOD_START_MINUTES = {1: 0, 2: 45, 3: 90, 4: 105}


class Moment(NamedTuple):
    period_id: int
    time_seconds: float


KICK_OFF = Moment(1, 0)


def moment_on_clock(period_id: int, clock_seconds: float, finer_seconds: float | None) -> Moment:
    """The match clock rules. A finer time, since the period began, is used where it agrees."""
    seconds = clock_seconds - 60 * PERIOD_START_MINUTES[period_id]
    if finer_seconds is not None and abs(finer_seconds - seconds) < 2:
        seconds = finer_seconds
    return Moment(period_id, max(seconds, 0))
