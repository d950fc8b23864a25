"""Fit expected goals to a pool of shots, so that no shot is judged by a fit that saw its match.

    logit(xG) = geometry + hexagonal cell + situation + last action + venue + further context

for foot and head apart, each leaning on the other as far as validation allows.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from football_dag.errors import NotEnoughData
from football_dag.models.xg import logistic
from football_dag.models.xg.features import build_features
from football_dag.models.xg.logistic import Evidence

FOLDS = 5
# A small pool cannot spare a fifth of its matches, and its validation is noise: it gets more folds,
# and the usual penalties.
SMALL_POOL_SHOTS, SMALL_POOL_FOLDS = 5000, 20
# Steps in a metre: an odd number, so that no provider's grid or rounding falls in with the folds.
PLACE_STEPS = 9.73
PARTS = ("foot", "head")
MIN_SHOTS, MIN_GOALS = 400, 20
# Penalty kicks are all alike. A pool's own rate is pooled with this many kicks at the usual one.
USUAL_PENALTY_RATE, USUAL_PENALTY_KICKS = 0.76, 100


@dataclass(frozen=True)
class ExpectedGoals:
    """`shots` has, for each shot given: its fold, xg, and geometry_xg (distance and angle alone).

    `terms` is the fit to all of them: the coefficient of each part and term, with the evidence for
    it. It is the next pool's `previous`.
    """

    shots: pd.DataFrame
    terms: pd.DataFrame

    def predict(self, shots: pd.DataFrame) -> np.ndarray:
        """The xG of further shots."""
        terms, values = build_features(shots)
        table = self.terms.pivot(index="term", columns="part", values="coefficient")
        foot, head = (values @ table.reindex(terms["term"]).fillna(0).to_numpy()).T
        chance = expit(np.where(shots["body_part"] == "foot", foot, head))
        return np.where(shots["situation"] == "penalty", USUAL_PENALTY_RATE, chance)


def fit(
    shots: pd.DataFrame, previous: pd.DataFrame | None = None, memory: float = 0.8
) -> ExpectedGoals:
    """Shots need match_id, situation and is_goal beside their features (see `features`).

    A shot behind `previous` counts for `memory` of one of these.
    """
    is_small = len(shots) < SMALL_POOL_SHOTS
    count = SMALL_POOL_FOLDS if is_small else FOLDS
    folds = deal_matches(shots, count)
    goals = shots["is_goal"].to_numpy(float)
    is_penalty = (shots["situation"] == "penalty").to_numpy()
    if previous is None or previous.empty or not memory:
        previous = None
        _require_enough(goals[~is_penalty], folds)

    terms, values = build_features(shots)
    is_foot = (shots["body_part"] == "foot").to_numpy()
    rows = [
        [np.flatnonzero((folds == fold) & part & ~is_penalty) for part in (is_foot, ~is_foot)]
        for fold in range(count)
    ]

    def cross_fit(wanted: pd.Series, *, is_whole: bool) -> tuple[np.ndarray, pd.DataFrame]:
        used, design = terms[wanted], np.ascontiguousarray(values[:, wanted])
        earlier = _evidence_from(previous if is_whole else None, used["term"]) * memory
        data = [[(design[part], goals[part] > 0) for part in fold] for fold in rows]
        fits, evidence = _fit_without_each(
            data, earlier, used["group"].to_numpy(), tune=is_whole and not is_small
        )
        chances = _penalty_rates(goals, is_penalty, folds)
        for fold, coefficients in enumerate(fits[:count]):
            for part, held_out in enumerate(rows[fold]):
                chances[held_out] = expit(data[fold][part][0] @ coefficients[part])
        return chances, _as_table(used["term"], fits[-1], evidence)

    known = terms["term"].isin([] if previous is None else previous["term"])
    xg, fitted = cross_fit(known | values.any(axis=0) | (terms["group"] == "cells"), is_whole=True)
    geometry_xg, _ = cross_fit(
        terms["term"].isin(["intercept", "log_distance", "log_angle"]), is_whole=False
    )
    held_out = {"fold": folds, "xg": xg, "geometry_xg": geometry_xg}
    return ExpectedGoals(pd.DataFrame(held_out, shots.index), fitted)


def deal_matches(shots: pd.DataFrame, folds: int) -> np.ndarray:
    """Each shot's fold, from a checksum of where its match's shots were struck.

    Ids, the order of matches and the arrival of another thus move no match to another fold.
    """
    places = (shots[["x", "y"]].astype(float).fillna(0) * PLACE_STEPS).round().sum(axis=1) + 1
    checksums = places.groupby([shots[key] for key in ("league", "match_id") if key in shots])
    return checksums.transform("sum").to_numpy(int) % folds


def share_within_attack(xg: pd.Series, attacks: pd.Series) -> pd.Series:
    """Each shot's chance of being the one that scores, for shots in order of play.

    A rebound happens only if the shots before it missed, so an attack never adds up to over a goal.
    """
    misses = np.log1p(-xg)
    return xg * np.exp(misses.groupby(attacks).cumsum() - misses)


def _fit_without_each(
    folds: list[list[tuple[np.ndarray, np.ndarray]]],
    earlier: Evidence,
    groups: np.ndarray,
    *,
    tune: bool,
) -> tuple[list[np.ndarray], Evidence]:
    """The coefficients without each fold and then with all, and the evidence behind the last."""
    usual = logistic.penalty_matrix(groups, logistic.USUAL_PENALTIES)
    start = np.tile(logit(0.1) * (groups == "intercept"), (2, 1))
    _, of_all = logistic.fit_logistic(folds, earlier, usual, start)
    fits = []
    for left_out in range(len(folds) + 1):
        seen = folds[:left_out] + folds[left_out + 1 :]
        if not tune:
            parts = (zip(*part, strict=True) for part in zip(*seen, strict=True))
            seen = [[(np.concatenate(rows), np.concatenate(goals)) for rows, goals in parts]]
        start = sum(of_all[:left_out] + of_all[left_out + 1 :], earlier).maximise(usual)
        coefficients, evidence = logistic.fit_logistic(seen, earlier, usual, start)
        if tune:
            chosen = logistic.choose_penalties(evidence, earlier, groups)
            penalty = logistic.penalty_matrix(groups, chosen)
            coefficients = logistic.refit_logistic(seen, evidence, earlier, penalty)
        fits.append(coefficients)
    return fits, sum((Evidence.of(fold, fits[-1]) for fold in seen), earlier)


def _require_enough(goals: np.ndarray, folds: np.ndarray) -> None:
    if len(goals) < MIN_SHOTS or goals.sum() < MIN_GOALS or len(set(folds)) < FOLDS - 1:
        raise NotEnoughData(
            f"expected goals need an earlier season, or {MIN_SHOTS} shots and {MIN_GOALS} goals "
            f"from a run of matches; there are {len(goals)} shots and {goals.sum():.0f} goals"
        )


def _penalty_rates(goals: np.ndarray, is_penalty: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """For each shot, the share of penalties scored in the other folds."""
    kicks, scored = (np.bincount(folds, n) for n in (is_penalty, goals * is_penalty))
    scored = scored.sum() - scored + USUAL_PENALTY_RATE * USUAL_PENALTY_KICKS
    return (scored / (kicks.sum() - kicks + USUAL_PENALTY_KICKS))[folds]


def _as_table(names: pd.Series, coefficients: np.ndarray, evidence: Evidence) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "part": np.repeat(PARTS, len(names)),
            "term_number": np.tile(np.arange(len(names)), 2),
            "term": np.tile(names, 2),
            "coefficient": coefficients.ravel(),
            "score": evidence.score.ravel(),
            "information": list(evidence.information.reshape(-1, len(names))),
        }
    )


def _evidence_from(table: pd.DataFrame | None, names: pd.Series) -> Evidence:
    """Undo `_as_table`, for a list of terms that may have grown since."""
    information, score = np.zeros((2, len(names), len(names))), np.zeros((2, len(names)))
    if table is not None:
        for part, (_, rows) in enumerate(table.sort_values("term_number").groupby("part")):
            places = pd.Index(names).get_indexer(rows["term"])
            information[part][np.ix_(places, places)] = np.stack(rows["information"])
            score[part, places] = rows["score"]
    return Evidence(information, score)
