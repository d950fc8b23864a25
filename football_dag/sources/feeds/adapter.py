"""The one adapter from kloppy's events to flat rows, whichever feed they came from."""

import warnings
from collections.abc import Callable
from typing import Any

from kloppy.domain import Event, EventDataset

from football_dag.sources.feeds.match import PERIOD_START_MINUTES, Match, Moment
from football_dag.sources.pitch import Grid, to_metres

Row = dict[str, Any]
END_ATTRIBUTES = ("receiver_coordinates", "result_coordinates", "end_coordinates")


def add_events(
    match: Match,
    load: Callable[[], EventDataset],
    grid: Grid,
    moment_of: Callable[[Event], Moment],
    corrections: Callable[[Event], Row],
) -> None:
    """Fill `match.events`, in order of play and in metres, without any shoot-out.

    `corrections` gives the fields in which a feed says more than kloppy keeps.
    """
    # kloppy warns about its own record of line-ups, which is not used.
    with warnings.catch_warnings(action="ignore"):
        dataset = load()
    by_id = {
        (event.event_id, event.event_name): _row(event)
        | moment_of(event)._asdict()
        | corrections(event)
        for event in dataset.events
        if event.period.id in PERIOD_START_MINUTES
    }
    # Within a second, the feed's order is better than its timestamps.
    rows = sorted(by_id.values(), key=lambda row: (row["period_id"], row["time_seconds"] // 1.0))
    for x, y in (("start_x", "start_y"), ("end_x", "end_y")):
        metres = to_metres([row[x] for row in rows], [row[y] for row in rows], grid)
        for row, along, across in zip(rows, *metres, strict=True):
            if row[x] is not None:
                row[x], row[y] = along, across
    for order, row in enumerate(rows):
        row |= {"match_id": match.match_id, "event_order": order}
        length = match.period_seconds.get(row["period_id"], 0)
        match.period_seconds[row["period_id"]] = max(length, row["time_seconds"])
    match.events = rows


def qualifier_names(event: Event) -> list[str]:
    values = (qualifier.value for qualifier in event.qualifiers or ())
    return [value.name.lower() for value in values if not isinstance(value, bool)]


def _row(event: Event) -> Row:
    start = event.coordinates
    end = next(filter(None, (getattr(event, name, None) for name in END_ATTRIBUTES)), None)
    receiver = getattr(event, "receiver_player", None)
    return {
        "event_id": str(event.event_id),
        "team_id": event.team.team_id,
        "player_id": event.player and event.player.player_id,
        "kind": event.event_name,
        "result": event.result.name.lower() if event.result else None,
        "qualifiers": qualifier_names(event),
        "start_x": start and start.x,
        "start_y": start and start.y,
        "end_x": end and end.x,
        "end_y": end and end.y,
        "receiver_id": receiver and receiver.player_id,
        "provider_xg": next((s.value for s in event.statistics if s.name == "xG"), None),
    }
