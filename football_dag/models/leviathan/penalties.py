"""How hard each term is pulled, and towards what.

Quadratic pulls on one term add up to a single pull towards their weighted mean, which is how the
paper's historical, minutes and normal penalties reach the solver. Where the paper pulls a player
towards zero, we pull him towards what is `expected` of him.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.leviathan.design import RATED_KINDS, Design
from football_dag.models.leviathan.ridge import RidgeProblem

# Penalties are in matches: a weight of 5 is five matches' worth of the prior.
CONTEXT_PENALTY = 5.0
LEAGUE_PENALTY = 0.01


@dataclass(frozen=True)
class Penalties:
    """Weights relative to the whole pull on an ever-present outfield player, which is `strength`.

    Once there is an earlier season, `history` of that pull is towards the last rating and the rest
    is the normal penalty. The minutes penalty is `minutes / minutes played`. `squad` is the share
    of a club's term that is handed to its players afterwards.
    """

    strength: float = 0.0  # zero: from how far team-mates are seen to differ
    history: float = 0.9
    minutes: float = 45.0
    keeper: float = 7.5
    manager: float = 1.0
    club: float = 0.1
    squad: float = 0.7

    def by_kind(self, terms: pd.DataFrame) -> np.ndarray:
        """Each rated term's weight against a player's."""
        return terms["kind"].map({"manager": self.manager, "club": self.club}).fillna(1).to_numpy()


def build_problem(
    design: Design, terms: pd.DataFrame, penalties: Penalties, strength: float
) -> RidgeProblem:
    """`terms` adds is_keeper, expected and last to the design's. Last is null for a newcomer."""
    kind = terms["kind"].to_numpy()
    is_rated = np.isin(kind, RATED_KINDS)
    historical = penalties.history * terms["last"].notna().to_numpy()
    normal = (1 - historical) * np.where(terms["is_keeper"], penalties.keeper, 1)
    few_minutes = (kind == "player") * penalties.minutes / terms["minutes"].to_numpy()
    total = historical + normal + few_minutes
    last = terms["last"].fillna(0).to_numpy() * np.where(is_rated, historical / total, 1)
    return RidgeProblem(
        design=design.matrix,
        target=design.xg / design.minutes * 90,
        weights=design.minutes / 90,
        blocks=design.league_numbers,
        penalty=np.select(
            [is_rated, kind == "context"],
            [strength * penalties.by_kind(terms) * total, CONTEXT_PENALTY],
            LEAGUE_PENALTY,
        ),
        prior=terms["expected"].to_numpy() + last,
    )
