"""Fit the predictor for a pool of leagues, and test it with each league held out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.chemistry import examples
from football_dag.models.chemistry.examples import MIN_SHARED_MINUTES, PAIR, TEAM
from football_dag.models.chemistry.features import GRAVITY, build_profiles
from football_dag.models.chemistry.intervals import Spread, fit_spread
from football_dag.models.chemistry.predictor import Pairs, Predictor

FOLDS = 5
MIN_TRAINING_PAIRS = 300


@dataclass(frozen=True)
class Study:
    """The frames hold pairs with `predicted`, each from a fit that did not see its `fold`."""

    predictor: Predictor
    spread: Spread
    held_out: str  # league or team
    spreads: list[Spread]  # by fold, from the errors of the others
    team_mates: pd.DataFrame  # twice, with profiles from the rounds that are not `is_odd_round`
    clean: pd.DataFrame
    same_matches: pd.DataFrame
    signings: pd.DataFrame

    def margins(
        self, pairs: pd.DataFrame, partners: int = 1, is_signing: bool = False
    ) -> np.ndarray:
        margins = np.zeros((2, len(pairs)))
        for fold, spread in enumerate(self.spreads):
            is_held = (pairs["fold"] == fold).to_numpy()
            margins[:, is_held] = spread.margins(pairs[is_held], partners, is_signing)
        return margins

    def predictions(self, minutes: float) -> pd.DataFrame:
        """Every pair of team-mates, by their profiles in odd rounds, beside the even rounds' JxT.

        The interval is for their JxT per 90 over `minutes`.
        """
        is_odd = self.team_mates["is_odd_round"]
        pairs, reverse = self.team_mates[~is_odd], self.team_mates.loc[is_odd, [*PAIR, "predicted"]]
        low, high = self.margins(pairs.assign(shared_minutes=minutes))
        table = pairs[PAIR].assign(
            predicted_jxt_p90=pairs["predicted"],
            predicted_jxt_p90_low=pairs["predicted"] + low,
            predicted_jxt_p90_high=pairs["predicted"] + high,
            unseen_minutes=pairs["shared_minutes"].fillna(0),
            unseen_jxt_p90=pairs["jxt_p90"],
        )
        return table.merge(reverse.rename(columns={"predicted": "reverse_jxt_p90"}), "left")


def study(zones: pd.DataFrame, observed: pd.DataFrame, level: float = 0.9) -> Study:
    """From rows of `profile_zones` and `jxt_alternate`. Intervals cover the share `level`."""
    profiles = build_profiles(zones)
    by_rounds = build_profiles(examples.with_both_halves(zones), by_rounds=True)
    clean = examples.clean_examples(by_rounds, observed)
    held_out, folds = _deal(profiles.who, clean.frame)
    clean, mates, same_matches = (
        Pairs(pairs.frame.merge(folds, "left", TEAM), pairs.features)
        for pairs in (
            clean,
            examples.squad_pairs(by_rounds, observed),
            examples.team_mates(profiles, observed),
        )
    )
    numbers = range(folds["fold"].max() + 1)
    fewest = min((clean.frame["fold"] != fold).sum() for fold in numbers)
    if fewest == 0 and not clean.frame.empty:
        raise NotEnoughData(
            "predicting chemistry needs several teams with a run of matches each, to learn from "
            "some and be tested on others, and too few teams have one"
        )
    if fewest < MIN_TRAINING_PAIRS:
        raise NotEnoughData(
            f"predicting chemistry needs {MIN_TRAINING_PAIRS} pairs with {MIN_SHARED_MINUTES} "
            f"shared minutes in alternate matches, besides those held out, "
            f"and the data has {fewest or 'none'}"
        )

    predictors = [_fit(clean, without=fold) for fold in numbers]
    errors = _held_out(predictors, clean)
    signings = _held_out(predictors, examples.signings(profiles, same_matches))
    return Study(
        predictor=_fit(clean),
        spread=fit_spread(errors, signings, level),
        held_out=held_out,
        spreads=[
            fit_spread(errors[errors["fold"] != fold], signings[signings["fold"] != fold], level)
            for fold in numbers
        ],
        team_mates=_held_out(predictors, mates),
        clean=errors,
        same_matches=_held_out([_fit(same_matches, fold) for fold in numbers], same_matches),
        signings=signings,
    )


def _deal(players: pd.DataFrame, pairs: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """Each team's fold: by league if two leagues are large enough to learn from, else by team."""
    teams = players[TEAM].drop_duplicates()
    sizes = pairs["league"].value_counts().reindex(teams["league"].unique(), fill_value=0)
    if (sizes >= MIN_TRAINING_PAIRS).sum() < 2:
        # In order of threat, which ids have no say in, and which gives every fold strong and weak.
        threat = (players["xt_p90"] * players["minutes"]).groupby(players["team_id"]).sum()
        places = threat.rank(method="first").astype(int) - 1
        return "team", teams.assign(fold=teams["team_id"].map(places) % FOLDS)
    largest_first = sizes.sort_values(ascending=False, kind="stable").index
    return "league", teams.assign(fold=largest_first.get_indexer(teams["league"]) % FOLDS)


def _fit(pairs: Pairs, without: int | None = None) -> Predictor:
    is_known = pairs.frame["fold"].to_numpy() != without
    targets = (pairs.frame[name].to_numpy()[is_known] for name in ("jxt_p90", "shared_minutes"))
    return Predictor.fit(pairs.features[is_known], *targets)


def _held_out(predictors: list[Predictor], pairs: Pairs) -> pd.DataFrame:
    predicted = np.zeros(len(pairs.frame))
    for fold, predictor in enumerate(predictors):
        is_held = (pairs.frame["fold"] == fold).to_numpy()
        predicted[is_held] = predictor.predict(pairs.features[is_held])
    return pairs.frame.assign(predicted=predicted, first_estimate=pairs.features[:, GRAVITY])
