"""How hard each term is pulled, and towards what.

Quadratic pulls on one term add up to a single pull towards their weighted mean, which is how the
paper's historical, minutes and normal penalties reach the solver.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.leviathan.design import RATED_KINDS, TERM_KEY, Design
from football_dag.models.leviathan.ridge import RidgeProblem

# Penalties are in matches: a weight of 5 is five matches' worth of the prior.
CONTEXT_PENALTY = 5.0
LEAGUE_PENALTY = 0.01


@dataclass(frozen=True)
class Penalties:
    """Weights relative to the whole pull on an ever-present outfield player, which is `strength`.

    Once there is an earlier season, `history` of that pull is towards the last rating (zero for a
    newcomer) and the rest is the normal penalty. The minutes penalty is `minutes / minutes played`.
    """

    strength: float = 0.0  # zero: chosen by generalised cross-validation
    history: float = 0.9
    minutes: float = 45.0
    keeper: float = 7.5
    manager: float = 1.0
    club: float = 0.15


def build_problem(
    design: Design, keepers: Collection[str], previous: pd.DataFrame | None, penalties: Penalties
) -> RidgeProblem:
    """`previous` has the kind, id, side and effect of every term rated before."""
    terms = design.terms
    kind = terms["kind"].to_numpy()
    is_player, is_rated = kind == "player", np.isin(kind, RATED_KINDS)
    last, historical = np.zeros(len(terms)), 0.0
    if previous is not None and not previous.empty:
        last, historical = effects_of(terms, previous), penalties.history

    is_keeper = is_player & terms["id"].isin(keepers).to_numpy()
    normal = (1 - historical) * np.where(is_keeper, penalties.keeper, 1)
    few_minutes = is_player * penalties.minutes / terms["minutes"].to_numpy()
    total = historical + normal + few_minutes
    by_kind = np.select(
        [is_player, kind == "manager", kind == "club"], [1, penalties.manager, penalties.club]
    )
    return RidgeProblem(
        design=design.matrix,
        target=design.xg / design.minutes * 90,
        weights=design.minutes / 90,
        groups=design.match_numbers,
        scaled_penalty=by_kind * total,
        fixed_penalty=np.select(
            [kind == "context", kind == "league"], [CONTEXT_PENALTY, LEAGUE_PENALTY]
        ),
        prior=np.where(is_rated, last * historical / total, last),
    )


def effects_of(terms: pd.DataFrame, known: pd.DataFrame) -> np.ndarray:
    """The effect that `known` gives each of these terms, or zero."""
    found = terms[TERM_KEY].merge(known[[*TERM_KEY, "effect"]], how="left", on=TERM_KEY)
    return found["effect"].fillna(0).to_numpy(float)
