"""A study's errors against simple baselines, and the coverage of its intervals."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from football_dag.models.chemistry.examples import MIN_SHARED_MINUTES
from football_dag.models.chemistry.intervals import PARTNERS, squad_means
from football_dag.models.chemistry.study import Study
from football_dag.models.scoring import Score, paired_score, score_frame

MODEL = "chemistry"
MIN_SCORED_PAIRS = 30
BASELINES = {
    "mean": "mean",
    "own_xt": "regression on own xT",
    "first_estimate": "first estimate, without trees",
}


def score(study: Study) -> pd.DataFrame:
    """Each league-season's scores on its own pairs, and the pool's on players who changed club."""
    held_out = f"{study.held_out} held out"
    clean, clean_minutes = _long_pairs(study.clean, 600)
    same, same_minutes = _long_pairs(study.same_matches, 900)
    signed, signed_minutes = _long_pairs(study.signings, 600)
    clean_protocol = f"clean: alternate rounds, {held_out}, {clean_minutes} shared minutes"
    same_protocol = f"paper: same matches, {held_out}, {same_minutes} shared minutes"
    signed_protocol = f"signings: profile at another club, {signed_minutes} shared minutes"
    signed = _with_baselines(signed, clean)
    clean, same = _with_baselines(clean, clean), _with_baselines(same, same)
    of_pool = [
        *_errors(signed_protocol, signed),
        *_coverage(signed_protocol, signed, study, is_signing=True),
    ]
    frames = []
    for league, season in study.team_mates[["league", "season"]].drop_duplicates().to_numpy():
        own_clean, own_same = (
            pairs[(pairs["league"] == league) & (pairs["season"] == season)]
            for pairs in (clean, same)
        )
        scores = [
            *_errors(clean_protocol, own_clean),
            *_coverage(clean_protocol, own_clean, study),
            *_errors(same_protocol, own_same),
            *of_pool,
        ]
        frames.append(score_frame(scores).assign(league=league, season=season))
    return pd.concat(frames, ignore_index=True)


def _long_pairs(pairs: pd.DataFrame, minutes: int) -> tuple[pd.DataFrame, int]:
    """Pairs with that many shared minutes, or all of them where few have, as in a tournament."""
    long = pairs[pairs["shared_minutes"] >= minutes]
    if len(long) >= 3 * MIN_SCORED_PAIRS and long["fold"].nunique() > 1:
        return long, minutes
    return pairs, MIN_SHARED_MINUTES


def _with_baselines(pairs: pd.DataFrame, training: pd.DataFrame) -> pd.DataFrame:
    """Add `mean`, and a regression on the two players' `own_xt`. Both leave the fold out."""

    def terms(rows: pd.DataFrame) -> np.ndarray:
        return np.column_stack([np.ones(len(rows)), rows[["higher_xt_p90", "lower_xt_p90"]]])

    mean, own_xt = np.zeros((2, len(pairs)))
    for fold in pairs["fold"].unique():
        known, is_held = training[training["fold"] != fold], (pairs["fold"] == fold).to_numpy()
        mean[is_held] = known["jxt_p90"].mean()
        own_xt[is_held] = terms(pairs[is_held]) @ np.linalg.lstsq(terms(known), known["jxt_p90"])[0]
    return pairs.assign(mean=mean, own_xt=own_xt)


def _errors(protocol: str, pairs: pd.DataFrame) -> Iterator[Score]:
    if len(pairs) < MIN_SCORED_PAIRS:
        return
    for column, baseline in BASELINES.items():
        yield paired_score(
            MODEL,
            protocol,
            "rmse",
            baseline,
            losses=(pairs["predicted"] - pairs["jxt_p90"]) ** 2,
            baseline_losses=(pairs[column] - pairs["jxt_p90"]) ** 2,
            groups=pairs["team_id"],
            root=True,
        )


def _coverage(
    protocol: str, pairs: pd.DataFrame, study: Study, is_signing: bool = False
) -> Iterator[Score]:
    """For single pairs, and for a player's mean with his ten most frequent partners."""
    errors, teams = pairs["jxt_p90"] - pairs["predicted"], pairs["team_id"].to_numpy()
    alone, averaged = (
        np.vstack([errors, study.margins(pairs, partners, is_signing)])
        for partners in (1, PARTNERS)
    )
    example, means = squad_means(pairs, averaged)
    for metric, (error, low, high), groups in (
        ("pair_coverage", alone, teams),
        ("squad_coverage", means, teams[example]),
    ):
        if len(error) >= MIN_SCORED_PAIRS:
            yield paired_score(
                MODEL,
                protocol,
                metric,
                "nominal",
                losses=(low <= error) & (error <= high),
                baseline_losses=np.full(len(error), study.spread.level),
                groups=groups,
                is_higher_better=True,
            )
