"""Fit Leviathan, and say how sure it is.

    xG per 90 = league + context + attack of the side's players, manager and club
                                 + defence of the opposing players, manager and club

Negative defence is good, and net is attack less defence.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.leviathan import ridge
from football_dag.models.leviathan.contrasts import Spread, measure_spread
from football_dag.models.leviathan.design import RATED_KINDS, TERM_KEY, Design, build_design
from football_dag.models.leviathan.penalties import Penalties, build_problem
from football_dag.models.leviathan.prior import Prior

MIN_MATCHES = 20
Z_95 = 1.96
SIDES = ("attack", "defence")
SPREAD_TERM = {"kind": "spread", "id": "team-mates", "side": "net"}
# What a season's measure of the spread counts for, against the next.
SPREAD_MEMORY = 0.8
# Results cannot say how much of a club's level is its players' doing: this much of it is in doubt.
SQUAD_DOUBT = 0.4


@dataclass(frozen=True)
class Leviathan:
    """`terms` has the kind, id, side, minutes and effect of every term in the fitted matches.

    Its `expected` is the part of the effect that the prior gave, and its `squad` what a club hands
    to its players: a rating is effect plus squad. After `with_errors`, `terms` has variances too.
    """

    terms: pd.DataFrame
    previous: pd.DataFrame
    kinds: Collection[str]
    penalties: Penalties
    spread: Spread
    noise: float
    problem: ridge.RidgeProblem

    @property
    def state(self) -> pd.DataFrame:
        """The next season's `previous`: what plus-minus adds for everyone seen so far."""
        own = self.terms.assign(effect=self.terms["effect"] - self.terms["expected"])
        spread = SPREAD_TERM | {"effect": self.spread.estimate, "doubt": self.spread.doubt}
        state = pd.concat([own, pd.DataFrame([spread]), self.previous], ignore_index=True)
        state = state[[*TERM_KEY, "effect", "doubt"]].replace(np.inf, np.nan)
        return state.drop_duplicates(TERM_KEY, ignore_index=True)

    @property
    def partners(self) -> np.ndarray:
        """For each term, the place of the same person's other side, or else its own."""
        places = self.terms.reset_index().groupby(["kind", "id"])["index"]
        return (places.transform("min") + places.transform("max") - self.terms.index).to_numpy()

    def predict(self, segments: pd.DataFrame) -> pd.DataFrame:
        """The home_xg and away_xg expected in each segment. Someone never seen is average.

        The score counts as it usually does: the real one would tell of the chances that made it.
        """
        design = build_design(segments.assign(home_score=0, away_score=0), self.kinds)
        scores = self.terms[(self.terms["kind"] == "context") & self.terms["id"].str.match("score")]
        usual = scores["effect"] @ scores["minutes"] / (90 * self.problem.weights.sum())
        known = pd.concat([self.terms, self.previous]).drop_duplicates(TERM_KEY)
        effects = design.terms.merge(known, "left", TERM_KEY)["effect"].fillna(0).to_numpy(float)
        xg = (design.matrix @ effects + usual) * design.minutes / 90
        return pd.DataFrame(xg.reshape(2, -1).T, segments.index, ["home_xg", "away_xg"])

    def with_errors(self, *, truth: bool = True) -> "Leviathan":
        """Add each term's `variance`, and its `covariance` with the same person's other side.

        Noise alone shows how far a shrunk estimate would move, which is least for those of whom
        least is known. With `truth`, what people are shrunk towards is in doubt too, so the
        variances say where the true effect may lie.
        """
        terms, spread = self.terms, self.spread.cautious()
        unexplained = spread / (spread + terms["explained"])
        keeping = np.where(terms["is_keeper"], self.penalties.keeper, 1)
        fresh = (spread / 2 * unexplained / keeping / self.penalties.by_kind(terms)).to_numpy()
        kept = self.penalties.history**2
        before = fresh * (1 - kept + kept * terms["doubt"].fillna(1).to_numpy())
        is_context = (terms["kind"] == "context").to_numpy()
        variance, covariance = ridge.error_variances(
            self.problem, self.noise, before * truth, self.partners, is_context
        )
        further = terms["prior_doubt"] / 2 + (SQUAD_DOUBT * terms["squad"]) ** 2
        errors = {
            "variance": variance + truth * further,
            "covariance": covariance,
            "doubt": np.minimum(variance / fresh, 1),
        }
        return replace(self, terms=terms.assign(**errors))

    def ratings(self, kind: str = "player") -> pd.DataFrame:
        """Attack, defence and net by id; after `with_errors`, their 95% intervals too."""
        terms = self.terms[self.terms["kind"] == kind].eval("rating = effect + squad")
        attack, defence = (terms[terms["side"] == side].set_index("id") for side in SIDES)
        table = attack[["minutes"]].assign(
            attack=attack["rating"],
            defence=defence["rating"],
            net=attack["rating"] - defence["rating"],
        )
        if kind == "player":
            table["net_from_signs"] = attack["expected"] - defence["expected"]
            table["net_from_squad"] = attack["squad"] - defence["squad"]
        if "variance" in terms:
            net = attack["variance"] + defence["variance"] - 2 * attack["covariance"]
            variances = {"attack": attack["variance"], "defence": defence["variance"], "net": net}
            for name, variance in variances.items():
                table = _with_interval(table, name, variance)
        return table.reset_index()

    def context(self) -> pd.DataFrame:
        """The effect of venue, score and numbers on the attacking side, after `with_errors`."""
        terms = self.terms[self.terms["kind"] == "context"].reset_index(drop=True)
        table = terms[["id", "minutes", "effect"]].rename(columns={"id": "term"})
        return _with_interval(table, "effect", terms["variance"])


def fit(
    segments: pd.DataFrame,
    keepers: Collection[str] = (),
    previous: pd.DataFrame | None = None,
    penalties: Penalties | None = None,
    kinds: Collection[str] = RATED_KINDS,
    prior: Prior | None = None,
) -> Leviathan:
    """Rate everyone in `segments` (see `design`), starting from an earlier fit's `state`.

    Without a `prior` this is the paper's plain model, in which clubs hand nothing to their players.
    `kinds=["club"]` gives team ratings, and `kinds=[]` the context alone.
    """
    return Regression(segments, kinds).fit(keepers, previous, penalties, prior)


class Regression:
    """What every fit to the same segments has in common, which is half of a fit's work."""

    def __init__(self, segments: pd.DataFrame, kinds: Collection[str] = RATED_KINDS) -> None:
        matches = len(segments.drop_duplicates(["league", "match_id"]))
        if matches < MIN_MATCHES:
            raise NotEnoughData(
                f"ratings need {MIN_MATCHES} matches with shots; there are {matches}"
            )
        if not (segments["minutes"] > 0).all():
            raise ValueError("Every segment must last some time.")
        self.kinds = kinds
        self.design = build_design(segments, kinds)
        self.spread, self.noise = measure_spread(self.design)

    def fit(
        self,
        keepers: Collection[str] = (),
        previous: pd.DataFrame | None = None,
        penalties: Penalties | None = None,
        prior: Prior | None = None,
    ) -> Leviathan:
        design, penalties = self.design, penalties or Penalties()
        if previous is None or previous.empty:
            previous = pd.DataFrame([SPREAD_TERM | {"effect": 0.0, "doubt": np.nan}])
        earlier = previous[previous["kind"] == "spread"].fillna({"doubt": np.inf}).iloc[0]
        spread = self.spread.joined(Spread(earlier["effect"], earlier["doubt"] / SPREAD_MEMORY))
        # A side has half of the variance of net.
        strength = penalties.strength or self.noise / (spread.likely() / 2)

        terms = design.terms.merge(previous.rename(columns={"effect": "last"}), "left", TERM_KEY)
        terms["is_keeper"] = (terms["kind"] == "player") & terms["id"].isin(keepers)
        terms = _with_prior(terms, prior)
        problem = build_problem(design, terms, penalties, strength)
        terms["effect"] = ridge.solve(problem)
        terms["squad"] = _hand_to_players(design, terms, penalties) if prior else 0.0
        return Leviathan(terms, previous, self.kinds, penalties, spread, self.noise, problem)


def _with_prior(terms: pd.DataFrame, prior: Prior | None) -> pd.DataFrame:
    if prior is None:
        return terms.assign(expected=0.0, explained=0.0, prior_doubt=0.0)
    players = prior.players.drop(columns="role")
    players = players.reindex(terms["id"].where(terms["kind"] == "player")).fillna(0)
    return terms.assign(
        expected=np.where(terms["side"] == "attack", players["attack"], players["defence"]),
        explained=players["explained"].to_numpy(),
        prior_doubt=players["doubt"].to_numpy(),
    )


def _hand_to_players(design: Design, terms: pd.DataFrame, penalties: Penalties) -> np.ndarray:
    """Each player's part of the terms of his clubs, by his minutes at each, and each club's loss.

    A strong club's reserves are good players too, so the part does not depend on how much he plays.
    """
    keeper_part = penalties.keeper**-0.5
    handed = penalties.squad * (terms["effect"] * (terms["kind"] == "club")).to_numpy()
    parts = (terms["kind"] == "player") * np.where(terms["is_keeper"], keeper_part, 1)
    gained = np.zeros(len(terms))
    for side in SIDES:
        of_side = (terms["side"] == side).to_numpy()
        level = design.matrix @ (handed * of_side)
        gained += of_side * (design.matrix.T @ (level * design.minutes))
    return (parts * gained / terms["minutes"]).to_numpy() / (10 + keeper_part) - handed


def _with_interval(table: pd.DataFrame, name: str, variance: pd.Series) -> pd.DataFrame:
    reach = Z_95 * np.sqrt(variance.clip(lower=0))
    return table.assign(**{f"{name}_low": table[name] - reach, f"{name}_high": table[name] + reach})
