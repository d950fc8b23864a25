"""Where each period's kick-off is in the video."""

import re
from collections.abc import Collection, Mapping, Sequence

from football_dag.errors import UserError

PERIODS = {1: "first half", 2: "second half", 3: "first extra period", 4: "second extra period"}
# A source's last event can be this many seconds after the whistle at which a video is cut.
_SLACK = 60
_TIME = re.compile(r"(-?)(\d{1,5}(?::[0-5]\d){0,2}(?:\.\d+)?)", re.ASCII)

Offsets = Mapping[int, float | str] | Sequence[float | str]


def kickoffs(typed: Offsets, lengths: Mapping[int, float], needed: Collection[int]) -> dict:
    """Seconds into the video, by period. With none typed, it is the periods back to back.

    `lengths` are the seconds of the periods that the video shows. Once one offset is given, each
    `needed` period must have its own: no data says how long a break lasted.
    """
    given = _by_period(typed, list(lengths))
    if not given:
        return {p: sum(length for q, length in lengths.items() if q < p) for p in lengths}
    if strays := given.keys() - lengths.keys():
        shown = ", ".join(map(str, lengths))
        raise UserError(f"There is an offset for period {min(strays)}. The periods are {shown}.")
    if missing := set(needed) - given.keys():
        raise UserError(
            f"The {PERIODS[min(missing)]} has clips and no offset. Give one for each period, as in "
            "--offset 2:10,65:30, or keep to one period with --period."
        )
    for earlier, later in zip(sorted(given), sorted(given)[1:], strict=False):
        if given[later] < given[earlier] + lengths[earlier] - _SLACK:
            raise UserError(
                f"The {PERIODS[later]} cannot kick off at {clock(given[later])}: the "
                f"{PERIODS[earlier]} runs to {clock(given[earlier] + lengths[earlier])}. "
                "For a video of one period, use --period."
            )
    return given


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(abs(seconds) + 1e-6), 60)
    return f"{'-' * (seconds < 0)}{minutes:02}:{rest:02}"


def _by_period(typed: Offsets, periods: list[int]) -> dict[int, float]:
    if isinstance(typed, Mapping):
        return {period: _seconds(time) for period, time in typed.items()}
    given = {}
    for place, each in enumerate([typed] if isinstance(typed, str) else typed):
        named = re.fullmatch(r"([0-9])\s*=(.*)", str(each).strip())
        period = int(named[1]) if named else periods[0] + place
        if period in given:
            raise UserError(f"Period {period} has two offsets.")
        given[period] = _seconds(named[2] if named else each)
    return given


def _seconds(typed: float | str) -> float:
    if not (time := _TIME.fullmatch(str(typed).strip())):
        raise UserError(f'"{typed}" is no time in a video. Write 95 (seconds), 1:35 or 1:01:35.')
    parts = reversed(time[2].split(":"))
    return (-1 if time[1] else 1) * sum(float(part) * 60**n for n, part in enumerate(parts))
