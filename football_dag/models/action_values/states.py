"""What is known of the game before a restart and after any action, as the terms of a model."""

import numpy as np

from football_dag.models.action_values.factors import Axis, Term, binned
from football_dag.models.action_values.play import SHOTS, TYPES, Play, latest
from football_dag.models.coding import changes
from football_dag.pitch import LENGTH, WIDTH

# Priors, in xG. Where the ball is matters a hundredfold, and the rest only adjusts that.
PLACE_PRIOR, DETAIL_PRIOR = 10.0, 25.0
# What restarts lead to is read off a fitted model, which has little noise left.
RESTART_PRIOR = 0.02

LOOSE_BALLS = ("clearance", "keeper_save", "keeper_punch")
RESTART_KINDS = ("throw_in", "goalkick", "corner", "freekick")


def after_actions(play: Play) -> list[Term]:
    """The ball's place comes first. Nothing later than the action is looked at."""
    outcome = _outcome(play)
    kind = Axis(2 * play.type + play.is_success, 2 * len(TYPES) + 2)
    manner = Axis(4 * play.style + play.body_part, 12)
    aside = _aside(play.end_y)
    x, zone = binned(play.end_x, 0, LENGTH, 21), binned(play.end_x, 0, LENGTH, 7)
    forward = binned(play.end_x - play.start_x, -30, 50, 16)
    inward = binned(_aside(play.start_y) - aside, -30, 30, 12)

    is_new_spell = changes(play.spell)
    is_new_move = is_new_spell | changes(play.team)
    previous = Axis(2 * np.roll(kind.codes, 1) * ~is_new_spell + is_new_move, 2 * kind.size)

    # The pace of the team's last three unbroken actions.
    since = np.maximum(latest(is_new_move), np.arange(len(aside), dtype=np.int32) - 2)
    gained = binned(play.end_x - play.start_x.take(since), -30, 70, 10)
    seconds = binned(np.sqrt(np.abs(play.seconds - play.seconds.take(since))), 0, 5, 8)

    details = [
        (kind, x, binned(aside, 0, WIDTH / 2, 7)),
        (outcome, manner, x),
        (outcome, zone, forward, inward),
        (outcome, previous, zone),
        (outcome, zone, gained, seconds),
        (Axis(play.period.clip(1, 3) - 1, 3), binned(play.seconds, 0, 3000, 30)),
        (outcome, binned(_lead(play), -3.5, 3.5, 7)),
    ]
    place = binned(play.end_x, 0, LENGTH, 70), binned(aside, 0, WIDTH / 2, 22)
    return [
        Term.of(outcome, *place, prior=PLACE_PRIOR),
        *(Term.of(*axes, prior=DETAIL_PRIOR) for axes in details),
    ]


def before_restarts(play: Play, rows: np.ndarray) -> list[Term]:
    """What kind of restart each of these actions is, if any, and where; not how it was taken."""
    kinds = [
        next((code for code, kind in enumerate(RESTART_KINDS, 1) if kind in name), 0)
        for name in ("", *TYPES)
    ]
    kind = Axis(np.take(kinds, play.type[rows]), len(RESTART_KINDS) + 1)
    x = binned(play.start_x[rows], 0, LENGTH, 35)
    y = binned(_aside(play.start_y[rows]), 0, WIDTH / 2, 11)
    return [Term.of(kind, x, y, prior=RESTART_PRIOR)]


def _aside(y: np.ndarray) -> np.ndarray:
    """The two wings mirror each other."""
    return np.abs(y - WIDTH / 2)


def _outcome(play: Play) -> Axis:
    """The ball was lost, kept, left loose or shot, or play stopped for a foul."""
    codes = play.is_success.astype(np.uint8)
    for code, types in enumerate((LOOSE_BALLS, SHOTS, ("foul",)), 2):
        codes[play.is_any(*types)] = code
    return Axis(codes, 5)


def _lead(play: Play) -> np.ndarray:
    """The acting team's lead in goals before each action."""
    kick_offs = np.flatnonzero(changes(play.match))
    lengths = np.diff(kick_offs, append=len(play.match))
    side = np.where(play.team == play.team[kick_offs].repeat(lengths), np.int8(1), np.int8(-1))
    goals = side * (play.is_goal.astype(np.int8) - play.is_own_goal)
    so_far = goals.cumsum(dtype=np.int32) - goals
    return (side * (so_far - so_far[kick_offs].repeat(lengths))).astype(np.float32)
