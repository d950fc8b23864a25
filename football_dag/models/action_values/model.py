"""The value of each action, after VAEP (Decroos, Bransen, Van Haaren and Davis, 2019).

    attacking value = P(scores | after) - P(scores | before)
    defending value = P(concedes | before) - P(concedes | after)

Both chances are of the next ten actions, and are fitted to the xG of the shots among them. A shot
adds its own xG, never its result. What two players made happen is then shared between them.
"""

from dataclasses import dataclass

import numpy as np

from football_dag.errors import NotEnoughData
from football_dag.models.action_values import states
from football_dag.models.action_values.factors import Product, select
from football_dag.models.action_values.play import (
    RESTART_PASSES,
    RESTARTS,
    Play,
    changes,
    latest,
)

LEAST_MATCHES = 6
PAUSE_SECONDS = 15
"""After this long, the last action says nothing of the state of play."""
SHARE = 0.5


@dataclass(frozen=True)
class Rating:
    """One entry per action. The chances are of a goal for the acting team in the later actions."""

    attacking: np.ndarray
    defending: np.ndarray
    chance: np.ndarray
    chance_from_place: np.ndarray
    """The baseline, which knows only where the ball is and who has it."""

    @property
    def value(self) -> np.ndarray:
        return self.attacking + self.defending


def rate(play: Play, match_numbers: np.ndarray | None = None) -> Rating:
    """No action is valued by a fit that saw its match.

    Matches are dealt into folds by their numbers, or else in the order in which they are given.
    """
    folds = _folds(play, match_numbers)
    is_penalty = play.is_any("shot_penalty")
    concedes_penalty = play.is_any("foul") & np.roll(is_penalty & changes(play.team), -1)
    is_fresh = changes(play.spell) | play.is_any(*RESTARTS)
    is_fresh |= play.seconds - np.roll(play.seconds, 1) > PAUSE_SECONDS
    # All that there is to a penalty or a save is finishing and shot-stopping.
    is_priced = ~(is_penalty | play.is_any("keeper_save"))
    restarts = np.flatnonzero(is_fresh & is_priced)

    is_usable = ~(play.is_goal | play.is_own_goal | concedes_penalty)
    later, usual, baseline = _cross_fit(play, folds, is_usable, restarts)
    chance = later[0].copy()
    later *= 1 - play.xg
    later[1, concedes_penalty] = np.roll(play.xg, -1)[concedes_penalty]

    before, turnovers = np.roll(later, 1, axis=1), np.flatnonzero(changes(play.team))
    before[:, turnovers] = before[::-1, turnovers]
    before[:, restarts] = usual
    gains = later
    gains -= before
    gains[0] += play.xg
    gains[1] *= -1
    gains[:, ~is_priced] = 0
    _share(play, gains, is_fresh | ~is_priced)
    return Rating(gains[0], gains[1], chance, baseline)


def _folds(play: Play, match_numbers: np.ndarray | None) -> np.ndarray:
    matches = int(play.match.max(initial=-1)) + 1
    if matches < LEAST_MATCHES:
        raise NotEnoughData(f"action values need {LEAST_MATCHES} matches, and there are {matches}")
    if match_numbers is None or np.ptp(match_numbers) == 0:
        match_numbers = np.arange(matches)
    # Half of a season is plenty to fit on; a tournament cannot spare so much.
    return (match_numbers % (2 if matches >= 200 else 5)).astype(np.uint8).take(play.match)


def _cross_fit(
    play: Play, folds: np.ndarray, is_usable: np.ndarray, restarts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The chances of scoring and of conceding, as two rows, and the baseline for the first.

    They are given for the actions after each action, and for a usual restart in place of each.
    """
    terms, targets = states.after_actions(play), play.following(play.xg)
    restart_terms = states.before_restarts(play, restarts)
    later, usual = np.empty(targets.shape), np.empty((2, len(restarts)))
    baseline = np.empty(len(folds))
    for fold in np.flatnonzero(np.bincount(folds)):
        seen, unseen = (folds != fold) & is_usable, folds == fold
        old, new = (np.flatnonzero((folds[restarts] == fold) == held) for held in (False, True))
        training, held_out, taken = (select(terms, rows) for rows in (seen, unseen, restarts[old]))
        xg = play.xg[restarts[old]]
        for side, own_shot in enumerate((xg, 0)):
            model = Product.fit(training, targets[side][seen])
            later[side][unseen] = model.predict(held_out)
            if side == 0:
                baseline[unseen] = model.predict(held_out[:1])
            after = own_shot + (1 - xg) * model.predict(taken)
            average = Product.fit(select(restart_terms, old), after)
            usual[side][new] = average.predict(select(restart_terms, new))
    return later.clip(max=1, out=later), usual, baseline


def _share(play: Play, gains: np.ndarray, is_fresh: np.ndarray) -> None:
    """Pass on half of a gain to the other player in it. The two teams' difference is unchanged."""
    is_foul, is_pass = play.is_any("foul"), play.is_any("pass", "cross", *RESTART_PASSES)
    is_completed = is_pass & play.is_success
    is_stray = (is_pass | play.is_any("take_on", "bad_touch")) & ~play.is_success
    is_reply = changes(play.team) & ~is_fresh
    is_new_move = is_reply | is_fresh

    passes = np.flatnonzero(is_completed[:-1] & ~(is_new_move | is_foul)[1:])
    losses = np.flatnonzero(is_stray[:-1] & (is_reply & ~is_foul)[1:])
    fouls = np.flatnonzero(is_foul & is_reply)
    shots = np.flatnonzero(play.is_any("shot") & ~is_new_move)
    supplies = latest(is_new_move | ~play.is_any("dribble", "take_on")).take(shots - 1)
    shots, supplies = shots[is_completed[supplies]], supplies[is_completed[supplies]]

    team_mates = (passes, passes + 1), (shots, supplies)
    opponents = (losses, losses + 1), (fouls, fouls - 1)
    # One side's lost attack is the other's defending.
    for own, other, before in zip(gains, gains[::-1], gains.copy(), strict=True):
        for pairs, receiving, sign in ((team_mates, own, 1), (opponents, other, -1)):
            for actions, partners in pairs:
                share = SHARE * before[actions]
                own[actions] -= share
                receiving[partners] += sign * share
