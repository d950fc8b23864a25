"""What happens when a club changes its players, with every difference between clubs set aside.

A strong club has good results and good statistics whoever plays, so only these contrasts can say
what one player is worth.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from football_dag.models.leviathan.design import Design

# The variance of true net among team-mates is taken to lie in this range, in xG per 90 squared.
VARIANCES = np.geomspace(0.02**2, 0.35**2, 400)
# Ratings lean towards a usual variance, give or take this much in its logarithm.
USUAL_VARIANCE, USUAL_LEEWAY = 0.005, 1.0
# Intervals lean on nothing, and take a variance that the evidence puts this far up its range.
# Their signs alone show that team-mates differ by the least variance that it may be.
CAUTION, LEAST_VARIANCE = 0.75, 0.05**2


@dataclass(frozen=True)
class Spread:
    """An unbiased estimate of the variance of true net among team-mates, and its own variance."""

    estimate: float = 0.0
    doubt: float = np.inf

    def joined(self, other: "Spread") -> "Spread":
        precision = 1 / self.doubt + 1 / other.doubt
        if not precision:
            return self
        total = self.estimate / self.doubt + other.estimate / other.doubt
        return Spread(total / precision, 1 / precision)

    def likely(self) -> float:
        lean = -((np.log(VARIANCES / USUAL_VARIANCE) / USUAL_LEEWAY) ** 2) / 2
        return float(np.exp(self._chances(lean) @ np.log(VARIANCES)))

    def cautious(self) -> float:
        """With every standard deviation in the range as likely as another beforehand."""
        log_prior = np.where(VARIANCES < LEAST_VARIANCE, -np.inf, np.log(VARIANCES) / 2)
        return float(np.interp(CAUTION, self._chances(log_prior).cumsum(), VARIANCES))

    def _chances(self, log_prior: np.ndarray) -> np.ndarray:
        log_chances = log_prior - (VARIANCES - self.estimate) ** 2 / (2 * self.doubt)
        chances = np.exp(log_chances - log_chances.max())
        return chances / chances.sum()


def measure_spread(design: Design) -> tuple[Spread, float]:
    """How far team-mates differ, and the variance of a side's xG in 90 minutes about its mean.

    If players differ, what one match says of a player agrees with what the others say. Only
    products of different matches are summed, so no assumption about the noise is needed.
    """
    half, terms = len(design.xg) // 2, design.terms
    root = np.sqrt(design.minutes[:half] / 90)
    lead = (design.xg[:half] - design.xg[half:]) / root
    sides = ((design.matrix[:half] - design.matrix[half:]) * root[:, None]).tocsr()
    is_attack = (terms["side"] == "attack").to_numpy()
    is_player = is_attack & (terms["kind"] == "player").to_numpy()
    # The score is left in: it is the players' doing.
    is_context = (terms["kind"] == "context") & terms["id"].isin(["away", "man_up"])
    is_held = is_attack & ((terms["kind"] == "club") | is_context).to_numpy()

    sums = np.zeros(6)
    for league in range(design.league_numbers.max() + 1):
        rows = design.league_numbers[:half] == league
        own = sides[rows]
        is_used = own.count_nonzero(axis=0) > 0
        matches = np.unique(design.match_numbers[:half][rows], return_inverse=True)[1]
        held = own[:, is_held & is_used].toarray()
        sums += _agreement(own[:, is_player & is_used], held, lead[rows], root[rows], matches)
    agreement, per_noise, per_variance, squares, errors, freedom = sums
    # With no freedom left, as in one round of a cup, xG varies as much as it usually does.
    noise = (errors + 1) / (freedom + 1)
    if per_variance < 1e-6 or not squares:
        return Spread(), noise / 2
    return Spread(
        (agreement - noise * per_noise) / per_variance, squares / per_variance**2
    ), noise / 2


def within_clubs(matches: pd.DataFrame, values: np.ndarray) -> tuple[np.ndarray, int]:
    """What a term for each club and one for home leave of `values`, and the degrees of freedom.

    `matches` has league, home_team_id, away_team_id and is_neutral; `values` a row for each.
    """
    left, freedom = np.array(values, float), len(matches)
    for rows in matches.groupby("league").indices.values():
        own = matches.iloc[rows]
        clubs = pd.get_dummies(np.r_[own["home_team_id"], own["away_team_id"]]).to_numpy(float)
        basis = linalg.orth(np.c_[np.subtract(*np.split(clubs, 2)), ~own["is_neutral"]])
        left[rows] -= basis @ (basis.T @ left[rows])
        freedom -= basis.shape[1]
    return left, freedom


def match_totals(segments: pd.DataFrame) -> pd.DataFrame:
    """Each match's home xG less away xG, as `lead`, and its matches' worth of a man more."""
    totals = segments.assign(
        lead=segments["home_xg"] - segments["away_xg"],
        man_up=(segments["home_players"] - segments["away_players"]) * segments["minutes"] / 90,
    )
    key = ["league", "match_id", "kickoff", "is_neutral", "home_team_id", "away_team_id"]
    return totals.groupby(key, as_index=False, dropna=False)[["lead", "man_up"]].sum()


def home_less_away(matches: pd.DataFrame, values: pd.DataFrame) -> np.ndarray:
    """For each match, the difference of its sides' sums of `values`.

    These are indexed by league, match_id and team_id.
    """
    sums = values.groupby(level=[0, 1, 2]).sum()
    home, away = (
        sums.reindex(pd.MultiIndex.from_frame(matches[["league", "match_id", f"{side}_team_id"]]))
        for side in ("home", "away")
    )
    return home.fillna(0).to_numpy() - away.fillna(0).to_numpy()


def _agreement(
    players: sparse.csr_array,
    held: np.ndarray,
    lead: np.ndarray,
    root: np.ndarray,
    matches: np.ndarray,
) -> np.ndarray:
    """One league's sums for `measure_spread`. Rows are segments, scaled to the same noise."""
    basis = linalg.orth(held)
    means = (players.T @ basis).T
    lead = lead - basis @ (basis.T @ lead)
    by_match = sparse.csr_array((np.ones(len(lead)), (matches, np.arange(len(lead)))))
    scores = ((by_match * lead) @ players).toarray() - (by_match * lead) @ basis @ means
    products = scores @ scores.T
    np.fill_diagonal(products, 0)

    # Pairs of segments of one match, with the products of their players and of their held terms.
    first, second = sparse.triu(by_match.T @ by_match).nonzero()
    both_ways = np.where(first == second, 1, 2)

    def paired(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.vecdot(left[first], right[second])

    explained = basis @ (means @ means.T) / 2 - players @ means.T
    alike = (players[first] * players[second]).sum(axis=1)
    alike += paired(explained, basis) + paired(basis, explained)
    leverage = both_ways * paired(basis, basis)

    gram = (players.T @ players).toarray() - means.T @ means
    errors = by_match @ (lead * root)
    return np.array(
        [
            products.sum(),
            alike @ leverage,
            (gram**2).sum() - both_ways @ alike**2,
            2 * (products**2).sum(),
            errors @ errors,
            root @ root - (root[first] * root[second]) @ leverage,
        ]
    )
