"""Finishing and shot-stopping: what the shooter and the keeper add to a chance.

    logit(goal) = logit(xG) + shooter's effect, by foot or head + keeper's effect

Both are ridge terms on top of held-out xG, so xG itself stays that of an average shooter against
an average keeper. Earlier seasons' shots count too, for less each year.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit

SKILL_KEY = ["player_id", "skill"]
# The penalty is one over the variance of true effects, in log-odds.
USUAL_PENALTIES = np.array([30.0, 80.0])
SEARCH = np.geomspace(1 / 8, 8, 7)
ITERATIONS = 12


@dataclass(frozen=True)
class Skills:
    """`effects` has a row for each player and skill (foot, head or keeper), past ones included.

    Its effect and effect_sd are in log-odds of a goal, so a good keeper's is negative. It is the
    next pool's `previous`. `shots` has the shooter's and the keeper's effect on each shot, from all
    matches, and skilled_xg, which has both and has not seen the shot's fold.
    """

    effects: pd.DataFrame
    shots: pd.DataFrame


@dataclass(frozen=True)
class _Problem:
    """The last term stands for an unknown person, and stays at zero."""

    terms: np.ndarray  # of the shooter (row 0) and the keeper (row 1) of each shot
    is_keeper: np.ndarray
    offsets: np.ndarray
    goals: np.ndarray
    information: np.ndarray
    score: np.ndarray

    def log_odds(self, effects: np.ndarray) -> np.ndarray:
        return self.offsets + effects[self.terms].sum(axis=0)

    def evidence(self, effects: np.ndarray, seen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each term's information and score from the shots seen, the other terms held still."""
        chance = expit(self.log_odds(effects))
        information, excess = (
            np.bincount(self.terms.ravel(), np.tile(seen * values, 2), len(effects))
            for values in (chance * (1 - chance), self.goals - chance)
        )
        information[-1] = excess[-1] = 0
        return self.information + information, self.score + information * effects + excess

    def solve(self, penalties: np.ndarray, seen: np.ndarray) -> np.ndarray:
        effects = np.zeros(len(self.score))
        for iteration in range(ITERATIONS):
            information, score = self.evidence(effects, seen)
            turn = self.is_keeper == iteration % 2
            effects[turn] = (score / (information + penalties[self.is_keeper]))[turn]
        return effects

    def choose_penalties(self, folds: np.ndarray, among: set[int]) -> np.ndarray:
        """Validate on the likelihood's quadratic at zero, where shooters and keepers separate."""
        zero = np.zeros(len(self.score))
        all_information, all_score = self.evidence(zero, np.isin(folds, list(among)))
        candidates = USUAL_PENALTIES[self.is_keeper] * SEARCH[:, None]
        losses = np.zeros_like(candidates)
        for fold in sorted(among):
            information, score = self.evidence(zero, folds == fold)
            information, score = information - self.information, score - self.score
            effects = (all_score - score) / (all_information - information + candidates)
            losses += effects * (information * effects / 2 - score)
        by_role = losses @ np.eye(2)[self.is_keeper] + np.log(SEARCH)[:, None] ** 2
        return USUAL_PENALTIES * SEARCH[by_role.argmin(axis=0)]


def fit_skills(
    shots: pd.DataFrame, previous: pd.DataFrame | None = None, memory: float = 0.8
) -> Skills:
    """Shots need player_id, keeper_id (either may be null), body_part, fold, xg and is_goal."""
    shooters = shots[["player_id"]].assign(
        skill=np.where(shots["body_part"] == "foot", "foot", "head")
    )
    keepers = pd.DataFrame({"player_id": shots["keeper_id"], "skill": "keeper"})
    people = pd.concat([shooters, keepers, previous], ignore_index=True)
    people = people.reindex(columns=[*SKILL_KEY, "information", "score"])
    grouped = people.groupby(SKILL_KEY)
    table = grouped.sum() * memory
    problem = _Problem(
        terms=grouped.ngroup().fillna(len(table)).to_numpy(int)[: 2 * len(shots)].reshape(2, -1),
        is_keeper=np.append(table.index.get_level_values("skill") == "keeper", False).astype(int),
        offsets=logit(shots["xg"].to_numpy()),
        goals=shots["is_goal"].to_numpy(float),
        information=np.append(table["information"], 0),
        score=np.append(table["score"], 0),
    )

    folds = shots["fold"].to_numpy()
    skilled = np.empty(len(shots))
    for fold in set(folds):
        penalties = problem.choose_penalties(folds, set(folds) - {fold})
        effects = problem.solve(penalties, folds != fold)
        skilled[folds == fold] = expit(problem.log_odds(effects))[folds == fold]

    penalties, everything = problem.choose_penalties(folds, set(folds)), np.ones(len(shots))
    effects = problem.solve(penalties, everything)
    information, score = problem.evidence(effects, everything)
    spread = (information + penalties[problem.is_keeper]) ** -0.5
    spread[-1] = 0
    columns = {"effect": effects, "effect_sd": spread, "information": information, "score": score}
    shooter, keeper = effects[problem.terms]
    return Skills(
        table.assign(**{name: values[:-1] for name, values in columns.items()}).reset_index(),
        pd.DataFrame(
            {"shooter_effect": shooter, "keeper_effect": keeper, "skilled_xg": skilled}, shots.index
        ),
    )
