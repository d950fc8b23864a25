"""Fit Leviathan, and say how sure it is.

    xG per 90 = league + context + attack of the side's players, manager and club
                                 + defence of the opposing players, manager and club

Negative defence is good, and net is attack less defence.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.leviathan import ridge
from football_dag.models.leviathan.design import RATED_KINDS, TERM_KEY, build_design
from football_dag.models.leviathan.penalties import Penalties, build_problem, effects_of

MIN_MATCHES = 20
# The error curve of a few matches is mostly noise, so the choice leans towards a usual strength.
USUAL_STRENGTH, STRENGTH_SPREAD = 200.0, 1.0
STIFF_STRENGTH, MOST_DOUBLINGS = 1600.0, 5
INTERVAL = (0.025, 0.975)


@dataclass(frozen=True)
class Leviathan:
    """`terms` has the kind, id, side, minutes and effect of every term in the fitted matches.

    `state` adds those rated earlier who did not play, and is the next season's `previous`.
    `unchained` is the problem without its earlier seasons, if it has any.
    """

    terms: pd.DataFrame
    state: pd.DataFrame
    kinds: Collection[str]
    strength: float
    problem: ridge.RidgeProblem
    unchained: ridge.RidgeProblem | None

    def predict(self, segments: pd.DataFrame) -> pd.DataFrame:
        """The home_xg and away_xg expected in each segment. Someone never seen is average."""
        design = build_design(segments, self.kinds)
        xg = design.matrix @ effects_of(design.terms, self.state) * design.minutes / 90
        return pd.DataFrame(xg.reshape(2, -1).T, segments.index, ["home_xg", "away_xg"])

    def resample(self, resamples: int = 200, seed: int = 0, *, truth: bool = True) -> np.ndarray:
        """Every term's effect (row) in each bootstrap resample of the matches (column).

        Resampling alone shows how far a shrunk estimate would move, which is least for those of
        whom least is known. With `truth`, each resample also draws the values that people are
        shrunk towards, from the spread that the penalty implies, so it shows where the true
        effect may lie.
        """
        rng = np.random.default_rng(seed)
        effects = self.terms["effect"].to_numpy()
        counts = ridge.resample_groups(self.problem, resamples, rng)
        spread = self._spread(seed) if truth else np.zeros(len(effects))
        shifts = rng.standard_normal((len(effects), resamples)) * spread[:, None]
        return ridge.refit(self.problem, self.strength, effects, counts, shifts)

    def ratings(self, kind: str = "player", draws: np.ndarray | None = None) -> pd.DataFrame:
        """Attack, defence and net by id; with `draws` from `resample`, their 95% intervals too."""
        of_kind = self.terms["kind"] == kind
        attack, defence = (of_kind & (self.terms["side"] == s) for s in ("attack", "defence"))

        def parts(values: np.ndarray) -> dict[str, np.ndarray]:
            a, d = values[attack], values[defence]
            return {"attack": a, "defence": d, "net": a - d}

        effects = self.terms["effect"].to_numpy()
        table = self.terms.loc[attack, ["id", "minutes"]].assign(**parts(effects))
        if draws is not None:
            for name, values in parts(draws).items():
                table[f"{name}_low"], table[f"{name}_high"] = _interval(table[name], values)
        return table.reset_index(drop=True)

    def context(self, draws: np.ndarray) -> pd.DataFrame:
        """The effect of venue, score and numbers on the attacking side, with 95% intervals."""
        rows = self.terms["kind"] == "context"
        table = self.terms.loc[rows, ["id", "minutes", "effect"]].rename(columns={"id": "term"})
        table["effect_low"], table["effect_high"] = _interval(table["effect"], draws[rows])
        return table.reset_index(drop=True)

    def _spread(self, seed: int) -> np.ndarray:
        """The standard deviation of true effects for which the chosen penalty is the best one.

        Results show how far teams differ, but hardly how much of that is the players' doing, so
        the players' spread is the one that would explain it all. Earlier seasons are set aside:
        they tell a team's level well, which stiffens the penalty, but leave its players in doubt.
        """
        kind, scaled = self.terms["kind"], (self.unchained or self.problem).scaled_penalty
        strength = choose_strength(self.unchained, seed) if self.unchained else self.strength
        variance = np.divide(1, scaled, out=np.zeros_like(scaled), where=scaled > 0)
        # A term adds to its team's variance by the square of its minutes.
        squares = self.terms["minutes"].to_numpy() ** 2
        if (is_player := kind == "player").any():
            variance[is_player] = variance @ squares / squares[is_player].sum()
        noise = _noise_per_match(self.problem, self.terms["effect"].to_numpy())
        return np.sqrt(variance * noise / strength)


def fit(
    segments: pd.DataFrame,
    keepers: Collection[str] = (),
    previous: pd.DataFrame | None = None,
    penalties: Penalties | None = None,
    kinds: Collection[str] = RATED_KINDS,
    seed: int = 0,
) -> Leviathan:
    """Rate everyone in `segments` (see `design`), starting from an earlier fit's `state`.

    `kinds=["club"]` gives plain team ratings, and `kinds=[]` the context alone.
    """
    matches = len(segments.drop_duplicates(["league", "match_id"]))
    if matches < MIN_MATCHES:
        raise NotEnoughData(f"ratings need {MIN_MATCHES} matches with shots; there are {matches}")
    if not (segments["minutes"] > 0).all():
        raise ValueError("Every segment must last some time.")
    penalties = penalties or Penalties()
    previous = pd.DataFrame() if previous is None else previous
    design = build_design(segments, kinds)
    problem = build_problem(design, keepers, previous, penalties)
    strength = penalties.strength or choose_strength(problem, seed)
    terms = design.terms.assign(effect=ridge.solve(problem, strength))
    state = pd.concat([terms, previous])[[*TERM_KEY, "effect"]].drop_duplicates(TERM_KEY)
    unchained = build_problem(design, keepers, None, penalties) if len(previous) else None
    return Leviathan(terms, state.reset_index(drop=True), kinds, strength, problem, unchained)


def choose_strength(problem: ridge.RidgeProblem, seed: int = 0) -> float:
    """The strength of penalty that generalised cross-validation favours."""
    if not problem.scaled_penalty.any():
        return USUAL_STRENGTH
    stiff = ridge.solve(problem, STIFF_STRENGTH)
    validated = ridge.cross_validator(
        problem, problem.residuals(stiff), np.random.default_rng(seed)
    )
    noise = _noise_per_match(problem, stiff)

    @cache
    def error(doublings: int) -> float:
        surprise = (doublings * np.log(2) / STRENGTH_SPREAD) ** 2
        return validated(USUAL_STRENGTH * 2.0**doublings) + noise * surprise

    best = 0
    while (lowest := min((best, best - 1, best + 1), key=error)) != best:
        best = lowest
        if abs(best) == MOST_DOUBLINGS:
            return USUAL_STRENGTH * 2.0**best
    # The lowest point of a parabola, so that one more match cannot make the ratings jump.
    below, above = error(best - 1) - error(best), error(best + 1) - error(best)
    return USUAL_STRENGTH * 2.0 ** (best + (below - above) / (2 * (below + above) or 1))


def _noise_per_match(problem: ridge.RidgeProblem, effects: np.ndarray) -> float:
    """The variance of one side's xG in 90 minutes, about what the model expects."""
    errors = problem.residuals(effects) * problem.weights
    is_away = np.arange(len(errors)) >= len(errors) // 2
    by_side = np.bincount(2 * problem.groups + is_away, errors)
    return float(by_side @ by_side / problem.weights.sum())


def _interval(estimates: pd.Series, draws: np.ndarray) -> tuple[pd.Series, pd.Series]:
    """The draws' middle 95%, centred on the estimate: resampling shrinks a ridge a little more."""
    low, high = np.quantile(draws - draws.mean(axis=1, keepdims=True), INTERVAL, axis=1)
    return estimates + low, estimates + high
