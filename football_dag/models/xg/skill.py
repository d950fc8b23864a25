"""Finishing and shot-stopping: what the shooter and the keeper add to a chance.

    logit(goal) = logit(xG) + shooter's effect, by foot or head + keeper's effect

Both are ridge terms on top of held-out xG, so xG itself stays that of an average shooter against
an average keeper. A shooter is shrunk towards what is usual for those who shoot as often, who are
the better finishers. Earlier seasons' shots count too, for less each year.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit, softmax

SKILL_KEY = ["player_id", "skill"]
SKILLS = ("foot", "head", "keeper")
# The variance of true effects in log-odds, by skill, give or take this in its logarithm.
USUAL_VARIANCES, LEEWAY = (1 / 30, 1 / 30, 1 / 80), 1.5
FACTORS = np.geomspace(1 / 50, 50, 61)
# Log-odds for each unit in the logarithm of shots per 90: zero beforehand, give or take this.
SLOPE_SD = 0.15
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
    skills: np.ndarray  # places in SKILLS
    volumes: np.ndarray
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

    def solve(self, seen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each term's effect and its standard error."""
        means, penalties, variances = self._priors(seen)
        effects, is_keeper = np.zeros(len(self.score)), self.skills == SKILLS.index("keeper")
        for iteration in range(ITERATIONS):
            information, score = self.evidence(effects, seen)
            turn = is_keeper == iteration % 2
            effects[turn] = ((score + penalties * means) / (information + penalties))[turn]
        return effects, np.sqrt(information + penalties**2 * variances) / (information + penalties)

    def _priors(self, seen: np.ndarray) -> np.ndarray:
        """Each term's prior mean, its penalty, and the variance of its truth about that mean.

        All come from the marginal likelihood of the quadratic at zero, where the terms separate.
        They are averaged over a range of variances, so that one more match moves them little.
        """
        priors = np.tile([[0.0], [1.0], [0.0]], len(self.score))
        means, penalties, variances = priors
        evidence = np.array([*self.evidence(means, seen), self.volumes])
        for skill, usual in enumerate(USUAL_VARIANCES):
            own = (self.skills == skill) & (np.arange(len(means)) < len(means) - 1)
            information, score, volume = evidence[:, own]
            volume = volume - volume @ information / max(information.sum(), 1e-9)
            kept = 1 / (1 + usual * FACTORS[:, None] * information)
            pull, precision = (
                kept @ (score * volume),
                kept @ (information * volume**2) + SLOPE_SD**-2,
            )
            fits = usual * FACTORS * (kept @ score**2) + np.log(kept).sum(axis=1)
            fits += pull**2 / precision - np.log(precision) - (np.log(FACTORS) / LEEWAY) ** 2
            chances = softmax(fits / 2)
            means[own] = volume * (chances @ (pull / precision))
            penalties[own] = np.exp(-chances @ np.log(usual * FACTORS))
            variances[own] = usual * chances @ FACTORS
        return priors


def fit_skills(
    shots: pd.DataFrame, previous: pd.DataFrame | None = None, memory: float = 0.8
) -> Skills:
    """Shots need player_id, keeper_id (either may be null), body_part, fold, xg and is_goal.

    They may have shooter_shots_p90.
    """
    shooters = shots[["player_id"]].assign(
        skill=np.where(shots["body_part"] == "foot", "foot", "head"),
        volume=np.log(shots.get("shooter_shots_p90", 1)),
    )
    keepers = pd.DataFrame({"player_id": shots["keeper_id"], "skill": "keeper"})
    people = pd.concat([shooters, keepers, previous], ignore_index=True)
    people = people.reindex(columns=[*SKILL_KEY, "information", "score", "volume"])
    grouped = people.groupby(SKILL_KEY)
    table = grouped[["information", "score"]].sum() * memory
    table["volume"] = grouped["volume"].mean().fillna(0)
    problem = _Problem(
        terms=grouped.ngroup().fillna(len(table)).to_numpy(int)[: 2 * len(shots)].reshape(2, -1),
        skills=np.append(pd.Index(SKILLS).get_indexer(table.index.get_level_values("skill")), 0),
        volumes=np.append(table["volume"], 0),
        offsets=logit(shots["xg"].to_numpy()),
        goals=shots["is_goal"].to_numpy(float),
        information=np.append(table["information"], 0),
        score=np.append(table["score"], 0),
    )

    folds = shots["fold"].to_numpy()
    skilled = np.empty(len(shots))
    for fold in set(folds):
        effects, _ = problem.solve(folds != fold)
        skilled[folds == fold] = expit(problem.log_odds(effects))[folds == fold]

    everything = np.ones(len(shots))
    effects, spread = problem.solve(everything)
    information, score = problem.evidence(effects, everything)
    columns = {"effect": effects, "effect_sd": spread, "information": information, "score": score}
    shooter, keeper = effects[problem.terms]
    return Skills(
        table.assign(**{name: values[:-1] for name, values in columns.items()}).reset_index(),
        pd.DataFrame(
            {"shooter_effect": shooter, "keeper_effect": keeper, "skilled_xg": skilled}, shots.index
        ),
    )
