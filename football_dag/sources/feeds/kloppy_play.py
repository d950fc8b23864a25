"""kloppy's events as rows of `feed_events`."""

from enum import Enum
from itertools import pairwise
from statistics import fmean

from kloppy import domain
from kloppy.domain import AttackingDirection, Event, Provider

from football_dag.pitch import LENGTH, WIDTH
from football_dag.sources.clock import PERIOD_START_MINUTES, Moment
from football_dag.sources.feeds.match import Row

DATAFACTORY_OWN_GOAL = 10
END_ATTRIBUTES = ("receiver_coordinates", "result_coordinates", "end_coordinates")


def moment_of(event: Event) -> Moment:
    return Moment(event.period.id, max(event.timestamp.total_seconds(), 0))


def rows_of(events: list[Event], metadata: domain.Metadata) -> list[Row]:
    rows, holder = [], None
    for event in events:
        row = _row(event, metadata)
        is_challenge = row["kind"] == "duel" and not {"aerial", "loose_ball"} & {*row["qualifiers"]}
        if is_challenge and row["result"] == "won" and event.team != holder:
            row["kind"] = "tackle"
        elif row["kind"] in ("pass", "carry", "take_on"):
            holder = event.team
        if row["kind"] != "card" or (row["player_id"] and row["qualifiers"]):
            rows.append(row)
    _face_the_right_way(rows)
    # Some feeds give a foul no position of its own.
    for before, row in pairwise(row for row in rows if "start_x" in row or _is_foul(row)):
        if "start_x" not in row and "start_x" in before:
            row |= {"start_x": before["start_x"], "start_y": before["start_y"]}
            if row["team_id"] != before["team_id"]:
                _turn_round(row)
    return rows


def _is_foul(row: Row) -> bool:
    return row["kind"] == "foul_committed"


def _face_the_right_way(rows: list[Row]) -> None:
    """For some providers kloppy only assumes who kicks which way. Where shots come from says."""
    shots = [
        r for r in rows if r["kind"] == "shot" and r["result"] != "own_goal" and "start_x" in r
    ]
    is_reversed = {}
    for period_id in PERIOD_START_MINUTES:
        own = [shot for shot in shots if shot["period_id"] == period_id]
        telling = own if len(own) > 2 else shots
        is_reversed[period_id] = telling and fmean(s["start_x"] for s in telling) < LENGTH / 2
    for row in rows:
        # An own goal may be in the frame of either side.
        is_own_goal = row["result"] == "own_goal"
        if row.get("start_x", 0) > LENGTH / 2 if is_own_goal else is_reversed[row["period_id"]]:
            _turn_round(row)


def _turn_round(row: Row) -> None:
    for name, extent in (
        ("start_x", LENGTH),
        ("start_y", WIDTH),
        ("end_x", LENGTH),
        ("end_y", WIDTH),
    ):
        if name in row:
            row[name] = round(extent - row[name], 2)


def _row(event: Event, metadata: domain.Metadata) -> Row:
    values = [qualifier.value for qualifier in event.qualifiers or ()]
    if event.event_name == "card":
        values = [event.card_type] if event.card_type else []
    receiver = getattr(event, "receiver_player", None)
    row = moment_of(event)._asdict() | {
        "event_id": str(event.event_id),
        "team_id": str(own_team(event).team_id),
        "player_id": event.player and str(event.player.player_id),
        "kind": event.event_name,
        "result": result_of(event),
        "qualifiers": [_name(value) for value in values if isinstance(value, Enum)],
        "receiver_id": receiver and str(receiver.player_id),
        "provider_xg": next((s.value for s in event.statistics if s.name == "xG"), None),
    }
    end = next(filter(None, (getattr(event, name, None) for name in END_ATTRIBUTES)), None)
    for name, point in (("start", event.coordinates), ("end", end)):
        if point and point.x is not None and point.y is not None:
            x, y = _metres(point, event, metadata)
            row |= {f"{name}_x": round(x, 2), f"{name}_y": round(y, 2)}
    return row


def _metres(point: domain.Point, event: Event, metadata: domain.Metadata) -> tuple[float, float]:
    # Not `dataset.transform`, which stops at an event of neither team.
    base = metadata.pitch_dimensions.to_metric_base(point, LENGTH, WIDTH)
    x, y = min(max(base.x, 0), LENGTH), min(max(base.y, 0), WIDTH)
    if metadata.coordinate_system.vertical_orientation == domain.VerticalOrientation.TOP_TO_BOTTOM:
        y = WIDTH - y
    direction = AttackingDirection.from_orientation(
        metadata.orientation, event.period, event.ball_owning_team or event.team, event.team
    )
    attacking = AttackingDirection.from_orientation(
        domain.Orientation.ACTION_EXECUTING_TEAM, action_executing_team=event.team
    )
    return (x, y) if direction == attacking else (LENGTH - x, WIDTH - y)


def result_of(event: Event) -> str | None:
    # kloppy reads Datafactory's own goals as goals.
    if event.event_name == "shot" and event.dataset.metadata.provider == Provider.DATAFACTORY:
        return (
            "own_goal" if event.raw_event["type"] == DATAFACTORY_OWN_GOAL else _name(event.result)
        )
    return _name(event.result)


def _name(value: Enum | None) -> str | None:
    return value.name.lower() if value else None


def own_team(event: Event) -> domain.Team:
    """Some providers give an own goal to the side that it counts for."""
    return event.player.team if event.player else event.team
