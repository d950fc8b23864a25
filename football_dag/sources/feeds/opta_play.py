"""Opta's events as rows of `feed_events`. F24, MA3 and WhoScored share its codes."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from kloppy.infra.serializers.event.statsperform.parsers import OptaEvent

from football_dag.sources.clock import KICK_OFF, PERIOD_START_MINUTES, Moment, moment_on_clock
from football_dag.sources.feeds.match import Row
from football_dag.sources.pitch import OPTA

# By type: the kind, its result for an outcome of 1 and of 0, and any qualifiers that it implies.
TYPES: dict[int, tuple[str | None, ...]] = {
    1: ("pass", "complete", "incomplete"),
    2: ("pass", "offside", "offside"),
    3: ("take_on", "complete", "incomplete"),
    4: ("foul_committed", None, None),
    7: ("tackle", "won", "lost"),
    8: ("interception", "success", "lost"),
    10: ("goalkeeper", None, None, "save"),
    11: ("goalkeeper", None, "lost", "claim"),
    12: ("clearance", None, None),
    13: ("shot", "off_target", "off_target"),
    14: ("shot", "post", "post"),
    15: ("shot", "saved", "saved"),
    16: ("shot", "goal", "goal"),
    17: ("card", None, None),
    41: ("goalkeeper", None, None, "punch"),
    44: ("duel", "won", "lost", "aerial"),
    45: ("duel", "lost", "lost", "ground"),
    49: ("recovery", None, None),
    50: ("duel", "lost", "lost", "ground"),
    52: ("goalkeeper", None, None, "pick_up"),
    54: ("goalkeeper", None, None, "smother"),
    61: ("miscontrol", None, None),
    67: ("duel", "won", "lost", "loose_ball"),
    74: ("block", None, None),
}
# With an outcome of 1, these are of the player who was fouled, or whom the ball merely hit.
PASSIVE_KINDS = {"foul_committed": "fouled", "miscontrol": "deflection"}
QUALIFIERS = {
    2: "cross",
    3: "head",
    4: "through_ball",
    5: "free_kick",
    6: "corner_kick",
    9: "penalty",
    15: "head",
    20: "right_foot",
    21: "other",
    22: "open_play",
    23: "open_play",
    24: "from_set_piece",
    25: "from_corner",
    26: "free_kick",
    31: "first_yellow",
    32: "second_yellow",
    33: "red",
    # A card for an argument, wasting time, a celebration or dissent is not for a foul.
    **dict.fromkeys((35, 37, 38, 184), "conduct"),
    72: "left_foot",
    107: "throw_in",
    123: "hand_pass",
    124: "goal_kick",
    155: "chipped_pass",
    157: "launch",
}
OWN_GOAL, BLOCKED, OUTFIELD_BLOCK, OFF_THE_LINE, GOAL_MOUTH_Y, XG = 28, 82, 94, 101, 102, 321
END_QUALIFIERS = ((140, 141), (146, 147))
KINDS_IN_CONTROL = ("pass", "take_on", "shot", "recovery", "miscontrol", "clearance", "goalkeeper")
# Before kick-off and in the breaks, a change takes effect when play next starts.
BREAKS = {16: KICK_OFF, 15: KICK_OFF, 10: Moment(2, 0), 11: Moment(3, 0), 12: Moment(4, 0)}


def moment_of(event: OptaEvent, started: datetime | None = None) -> Moment | None:
    """None in a shoot-out and after the match. `started` is when the event's period did."""
    if event.period_id not in PERIOD_START_MINUTES:
        return BREAKS.get(event.period_id)
    finer = (event.timestamp - started).total_seconds() if started else None
    return moment_on_clock(event.period_id, 60 * event.time_min + event.time_sec, finer)


def rows_of(feed: Sequence[OptaEvent], starts: Mapping[int, datetime]) -> list[Row]:
    rows = [
        _row(event) | moment._asdict()
        for event in {str(event.id): event for event in feed}.values()
        if event.type_id in TYPES and event.contestant_id
        if (moment := moment_of(event, starts.get(event.period_id)))
    ]
    # Every interception has an outcome of 1. It succeeds if its team is the next to play the ball.
    next_team = None
    for row in reversed(rows):
        if row["kind"] == "interception" and next_team not in (None, row["team_id"]):
            row["result"] = "lost"
        elif row["kind"] in KINDS_IN_CONTROL:
            next_team = row["team_id"]
    return [row for row in rows if row["kind"] != "card" or _is_a_players_card(row)]


def _is_a_players_card(row: Row) -> bool:
    return bool(
        row["player_id"] and {"first_yellow", "second_yellow", "red"} & {*row["qualifiers"]}
    )


def _row(event: OptaEvent) -> Row:
    given = event.qualifiers
    kind, on_success, on_failure, *implied = TYPES[event.type_id]
    result = on_failure if event.outcome == 0 else on_success
    if event.outcome != 0:
        kind = PASSIVE_KINDS.get(str(kind), kind)
    if kind == "goalkeeper" and OUTFIELD_BLOCK in given:
        kind = "block"
    elif result == "goal" and OWN_GOAL in given:
        result = "own_goal"
    elif result == "saved" and BLOCKED in given and OFF_THE_LINE not in given:
        result = "blocked"
    row = {
        "event_id": str(event.id),
        "team_id": str(event.contestant_id),
        "player_id": event.player_id,
        "kind": kind,
        "result": result,
        "qualifiers": implied + [QUALIFIERS[code] for code in sorted(given) if code in QUALIFIERS],
        "provider_xg": float(given[XG]) if given.get(XG) else None,
    }
    if kind != "card":
        row |= {"start_x": OPTA.x.metres(event.x), "start_y": OPTA.y.metres(event.y)}
    if result != "own_goal" and (end := _end(given, is_shot=kind == "shot")):
        row |= {"end_x": OPTA.x.metres(end[0]), "end_y": OPTA.y.metres(end[1])}
    return row


def _end(given: Mapping[int, str], *, is_shot: bool) -> tuple[float, float] | None:
    for x, y in END_QUALIFIERS:
        if given.get(x) and given.get(y):
            return float(given[x]), float(given[y])
    return (100, float(given[GOAL_MOUTH_Y])) if is_shot and given.get(GOAL_MOUTH_Y) else None
