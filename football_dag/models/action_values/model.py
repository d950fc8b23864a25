"""The value of each action, after VAEP (Decroos, Bransen, Van Haaren and Davis, 2019).

    attacking value = P(scores | after) - P(scores | before)
    defending value = P(concedes | before) - P(concedes | after)

Both chances are of the next ten actions, and are fitted to the xG of the shots among them. A shot
adds its own xG, never its result. What two players made happen is then shared between them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from football_dag.errors import NotEnoughData
from football_dag.models.action_values import states
from football_dag.models.action_values.factors import Product, joined, select
from football_dag.models.action_values.play import (
    RESTART_PASSES,
    RESTARTS,
    Play,
    latest,
)
from football_dag.models.coding import changes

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


class _Fit(NamedTuple):
    """One side's chance after an action, and after the usual restart."""

    later: Product
    usual: Product


def rate(play: Play, match_numbers: np.ndarray | None = None) -> Rating:
    """No action is valued by a fit that saw its match.

    Matches are dealt into folds by their numbers, or else in the order in which they are given.
    """
    return rate_together([play], match_numbers)[0]


def rate_together(plays: Sequence[Play], match_numbers: np.ndarray | None = None) -> list[Rating]:
    """By fits to them all. They are kept apart, as that takes less memory and time than one."""
    counts = [int(play.match.max(initial=-1)) + 1 for play in plays]
    folds = _folds(sum(counts), match_numbers)
    parts = list(map(_Part, plays, np.split(folds, np.cumsum(counts))))
    fits = {fold: _fit_without(fold, parts) for fold in np.unique(folds)}
    return [parts.pop(0).rating(fits) for _ in plays]  # each is freed when it is done


class _Part:
    def __init__(self, play: Play, folds: np.ndarray) -> None:
        self.play, self.folds = play, folds.take(play.match)
        is_penalty = play.is_any("shot_penalty")
        self.concedes_penalty = play.is_any("foul") & np.roll(is_penalty & changes(play.team), -1)
        self.is_usable = ~(play.is_goal | play.is_own_goal | self.concedes_penalty)
        self.is_fresh = changes(play.spell) | play.is_any(*RESTARTS)
        self.is_fresh |= play.seconds - np.roll(play.seconds, 1) > PAUSE_SECONDS
        # All that there is to a penalty or a save is finishing and shot-stopping.
        self.is_priced = ~(is_penalty | play.is_any("keeper_save"))
        self.restarts = np.flatnonzero(self.is_fresh & self.is_priced)
        self.terms, self.targets = states.after_actions(play), play.following(play.xg)
        self.restart_terms = states.before_restarts(play, self.restarts)

    def rating(self, fits: Mapping[int, Sequence[_Fit]]) -> Rating:
        play = self.play
        later, usual, baseline = self._chances(fits)
        chance = later[0].copy()
        later *= 1 - play.xg
        later[1, self.concedes_penalty] = np.roll(play.xg, -1)[self.concedes_penalty]

        before, turnovers = np.roll(later, 1, axis=1), np.flatnonzero(changes(play.team))
        before[:, turnovers] = before[::-1, turnovers]
        before[:, self.restarts] = usual
        gains = np.array([later[0] + play.xg - before[0], before[1] - later[1]])
        gains[:, ~self.is_priced] = 0
        _share(play, gains, self.is_fresh | ~self.is_priced)
        return Rating(gains[0], gains[1], chance, baseline)

    def _chances(self, fits: Mapping[int, Sequence[_Fit]]) -> tuple[np.ndarray, ...]:
        """The chances of scoring and of conceding, as two rows, and the baseline for the first.

        They are given for the actions after each action, and for a usual restart in place of each.
        """
        later, usual = np.empty(self.targets.shape), np.empty((2, len(self.restarts)))
        baseline = np.empty(len(self.folds))
        for fold, sides in fits.items():
            unseen = self.folds == fold
            terms, new = select(self.terms, unseen), unseen[self.restarts]
            baseline[unseen] = sides[0].later.predict(terms[:1])
            for side, fit in enumerate(sides):
                later[side][unseen] = fit.later.predict(terms)
                usual[side][new] = fit.usual.predict(select(self.restart_terms, new))
        return later.clip(max=1, out=later), usual, baseline


def _folds(matches: int, match_numbers: np.ndarray | None) -> np.ndarray:
    if matches < LEAST_MATCHES:
        raise NotEnoughData(f"action values need {LEAST_MATCHES} matches, and there are {matches}")
    if match_numbers is None or np.ptp(match_numbers) == 0:
        match_numbers = np.arange(matches)
    # Half of a season is plenty to fit on; a tournament cannot spare so much.
    return (match_numbers % (2 if matches >= 200 else 5)).astype(np.uint8)


def _fit_without(fold: int, parts: Sequence[_Part]) -> list[_Fit]:
    """For scoring, then for conceding."""
    seen = {part: (part.folds != fold) & part.is_usable for part in parts}
    old = {part: part.folds[part.restarts] != fold for part in parts}
    training = joined(select(part.terms, seen[part]) for part in parts)
    taken = joined(select(part.terms, part.restarts[old[part]]) for part in parts)
    restarts = joined(select(part.restart_terms, old[part]) for part in parts)
    xg = np.concatenate([part.play.xg[part.restarts[old[part]]] for part in parts])
    fits = []
    for side, own_shot in enumerate((xg, 0)):
        target = np.concatenate([part.targets[side][seen[part]] for part in parts])
        later = Product.fit(training, target)
        fits.append(_Fit(later, Product.fit(restarts, own_shot + (1 - xg) * later.predict(taken))))
    return fits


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
