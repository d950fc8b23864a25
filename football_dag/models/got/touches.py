"""From actions to a point process per team and match, by the five rules of the paper's section 3.2.

Dimensions 0 to 10 are touches in slots 1 to 11, and the last is the outcome: a threat, or a loss
of the ball. Time is on the paper's compressed clock, in seconds.
"""

import zlib
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from football_dag.models.coding import changes, coded
from football_dag.models.compiled import compiled
from football_dag.models.got.shapes import SLOTS
from football_dag.pitch import LENGTH, WIDTH

Outcome = Literal["threat", "ball_loss"]
OUTCOME = SLOTS
PLACE_COLUMNS = ["minute", "start_x", "start_y"]
ACTION_COLUMNS = ["match_id", "period_id", "team_id", "player_id", "type_name", *PLACE_COLUMNS]

AREA_START_X, AREA_HALF_WIDTH, AREA_MARGIN = LENGTH * 0.75, WIDTH * 0.25, 2.0
MEAN_HALF_PAUSE = 6.0
MIN_GAP = 0.1
"""Seconds. The order of play is known even where a provider's clock is too coarse to show it."""
MAX_FLIGHT = 3.0
"""Seconds. A ball is lost by then; a longer wait is a stoppage."""

# Crossed corners and free kicks are absent by the fifth rule. Tackles, interceptions and saves are
# too: providers disagree on them, and one that wins the ball is followed by an action listed here.
OPEN_PLAY, RESTART, SHOT = range(3)
KINDS = {
    **dict.fromkeys(["pass", "cross", "dribble", "take_on", "bad_touch"], OPEN_PLAY),
    **dict.fromkeys(["throw_in", "freekick_short", "corner_short", "goalkick"], RESTART),
    **dict.fromkeys(["shot", "shot_freekick", "shot_penalty"], SHOT),
    **dict.fromkeys(["clearance", "keeper_claim", "keeper_pick_up"], OPEN_PLAY),
}


class Stretch(NamedTuple):
    """One team's events in a match, or in part of one."""

    match_id: str
    start_minute: float
    end_minute: float
    horizon: float
    times: np.ndarray
    dimensions: np.ndarray
    minute: np.ndarray
    """Real playing time, by event."""
    x: np.ndarray
    y: np.ndarray

    def between(self, start_minute: float, end_minute: float) -> "Stretch":
        """The events after one minute of real play, up to and including another."""
        first, last = np.searchsorted(self.minute, [start_minute or -1, end_minute], "right")
        origin = self.times[first - 1] if first else 0.0
        horizon = self.times[last] if last < len(self.times) else self.horizon
        by_event = (self.times - origin, self.dimensions, self.minute, self.x, self.y)
        kept = (values[first:last] for values in by_event)
        return Stretch(self.match_id, start_minute, end_minute, horizon - origin, *kept)


def minutes_of(stretches: Iterable[Stretch]) -> float:
    return sum(stretch.end_minute - stretch.start_minute for stretch in stretches)


def events_of(
    stretches: Collection[Stretch],
) -> tuple[list[np.ndarray], list[np.ndarray], list[float]]:
    """Times, dimensions and horizons, as `hawkes.fit` takes them."""
    return (
        [stretch.times for stretch in stretches],
        [stretch.dimensions for stretch in stretches],
        [stretch.horizon for stretch in stretches],
    )


def stretches(
    actions: pd.DataFrame, lineups: pd.DataFrame, outcome: Outcome = "threat"
) -> dict[str, dict[str, Stretch]]:
    """By team and match, for every side in `lineups`. `actions` must be in order of play."""
    types, matches, teams, players = (
        coded(actions[name]) for name in ("type_name", "match_id", "team_id", "player_id")
    )
    kinds = np.array([*(KINDS.get(name, -1) for name in types.categories), -1], np.int32)
    kinds = kinds[types.codes]
    places = [actions[name].to_numpy(float) for name in PLACE_COLUMNS]
    kept = np.flatnonzero((kinds >= 0) & np.isfinite(places[1] + places[2]))
    codes = actions["period_id"].to_numpy(np.int32), teams.codes, players.codes, kinds
    labels, numbers = (np.column_stack(each).take(kept, axis=0) for each in (codes, places))
    firsts = np.flatnonzero(changes(matches.codes[kept]))
    rows_of = dict(
        zip(matches[kept[firsts]], map(slice, firsts, [*firsts[1:], None]), strict=False)
    )
    team_codes = {team_id: code for code, team_id in enumerate(teams.categories)}

    holders = players.categories.get_indexer(lineups["player_id"])
    spells = np.column_stack([holders, lineups[["slot", "start_minute", "end_minute"]]])
    spells = spells.astype(float)
    found: dict[str, dict[str, Stretch]] = {}
    for (team_id, match_id), own in sorted(
        lineups.groupby(["team_id", "match_id"]).indices.items()
    ):
        if match_id not in rows_of or team_id not in team_codes:
            continue
        rows, team = rows_of[match_id], team_codes[team_id]
        events = _walk(labels[rows], numbers[rows], spells[own], team, outcome == "threat")
        if len(events):
            stretch = _on_the_clock(events, match_id, team_id, spells[own, 3].max())
            found.setdefault(team_id, {})[match_id] = stretch
    return found


def _on_the_clock(events: np.ndarray, match_id: str, team_id: str, minutes: float) -> Stretch:
    dimensions, gaps, has_pause, minute, x, y = events.T
    random = np.random.default_rng(zlib.crc32(f"{match_id} {team_id}".encode()))
    gaps[has_pause > 0] += random.gamma(2, MEAN_HALF_PAUSE, np.count_nonzero(has_pause))
    times = np.cumsum(np.maximum(gaps, MIN_GAP))
    horizon = times[-1] + 2 * MEAN_HALF_PAUSE
    return Stretch(match_id, 0.0, minutes, horizon, times, dimensions.astype(int), minute, x, y)


@compiled
def _walk(
    labels: np.ndarray, numbers: np.ndarray, spells: np.ndarray, team: int, counts_threats: bool
) -> np.ndarray:
    """A row per event: dimension, seconds since the last, whether a pause is due, minute, x, y."""
    events, count = np.empty((2 * len(labels), 6)), 0
    has_ball, is_pause_due, is_in_area = False, True, False
    holder, clock, gap = -1, 0.0, 0.0
    for row in range(len(labels)):
        period, actor, player, kind = labels[row]
        minute, x, y = numbers[row]
        is_last = row + 1 == len(labels) or labels[row + 1, 0] != period
        if actor != team:
            x, y, has_ball, is_pause_due, holder = LENGTH - x, WIDTH - y, False, True, -1
        is_in_area = is_in_area and _metres_from_area(x, y) < AREA_MARGIN
        if actor == team:
            if has_ball and not is_in_area:
                gap += 60 * (minute - clock)
            has_ball, clock = True, minute

        if actor == team and not is_in_area:
            is_in_area = counts_threats and _metres_from_area(x, y) == 0
            slot = OUTCOME + 1 if is_in_area else _slot_of(spells, player, minute)
            if slot:
                # One touch is one event, timed at its last action: the one that all providers see.
                if player == holder and kind != RESTART and not is_in_area:
                    count -= 1
                    gap, is_pause_due = gap + events[count, 1], events[count, 2] > 0
                _record(events[count], slot - 1, gap, is_pause_due, minute, x, y)
                count, gap, is_pause_due = count + 1, 0.0, False
            holder = player if slot and not is_in_area else -1
            if not (counts_threats or kind == SHOT or is_last or labels[row + 1, 1] == team):
                gap += min(60 * (numbers[row + 1, 0] - minute), MAX_FLIGHT)
                _record(events[count], OUTCOME, gap, is_pause_due, minute, x, y)
                count, gap = count + 1, 0.0
        if is_last:
            has_ball, is_pause_due, is_in_area, holder = False, True, False, -1
    return events[:count]


@compiled
def _record(
    event: np.ndarray, dimension: int, gap: float, pause: bool, minute: float, x: float, y: float
) -> None:
    event[0], event[1], event[2], event[3], event[4], event[5] = dimension, gap, pause, minute, x, y


@compiled
def _metres_from_area(x: float, y: float) -> float:
    short, wide = max(AREA_START_X - x, 0.0), max(abs(y - 34) - AREA_HALF_WIDTH, 0.0)
    return np.sqrt(short * short + wide * wide)


@compiled
def _slot_of(spells: np.ndarray, player: int, minute: float) -> int:
    """From the player's spell nearest in time, as substitution times are rough; 0 if none."""
    slot, nearest = 0, np.inf
    for spell in range(len(spells)):
        if player >= 0 and spells[spell, 0] == player:
            distance = max(spells[spell, 2] - minute, minute - spells[spell, 3])
            if distance < nearest:
                slot, nearest = int(spells[spell, 1]), distance
    return slot
