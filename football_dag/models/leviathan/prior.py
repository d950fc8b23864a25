"""What is expected of a player before his plus-minus is counted: a weighted sum of his `SIGNS`.

The weights are learnt walk-forward. A match's xG difference is regressed on how each eleven
differed from its club's earlier ones, by the signs as they stood before it. Signs from the whole
season would hold the very shots that they are asked to predict.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.models.leviathan.contrasts import home_less_away, match_totals, within_clubs
from football_dag.models.leviathan.records import RATES, SIGNS, Records, keep_records

# The usual weights may all be out together by this share of themselves.
COMMON_DOUBT = 0.3
# The variance of a match's xG difference, which a few matches could not tell.
USUAL_NOISE, USUAL_NOISE_MATCHES = 1.0, 10


@dataclass(frozen=True)
class Prior:
    """`players` has, by player_id, his role, the attack and defence expected, and two variances.

    `explained` is how much of the variance of net the signs account for, among players of his role
    and minutes; `doubt` is what the uncertainty of the weights leaves in his own net. `records` and
    `weights` are what the next pool starts from.
    """

    players: pd.DataFrame
    records: pd.DataFrame
    weights: pd.DataFrame


def expect(
    segments: pd.DataFrame,
    appearances: pd.DataFrame,
    records: pd.DataFrame | None = None,
    weights: pd.DataFrame | None = None,
) -> Prior:
    """From the `appearances` in the matches of `segments`, and an earlier Prior's two tables."""
    matches = match_totals(segments)
    kept = keep_records(appearances.merge(matches[["league", "match_id"]]), records)
    information, score = _evidence(matches, kept.changes)
    if weights is not None and not weights.empty:
        earlier = weights.set_index("sign").loc[list(SIGNS)]
        information, score = (
            information + np.stack(earlier["information"]),
            score + earlier["score"],
        )

    usual, usual_sd, _, attack_share = np.array(list(SIGNS.values())).T
    precision = np.linalg.inv(np.diag(usual_sd**2) + COMMON_DOUBT**2 * np.outer(usual, usual))
    covariance = np.linalg.inv(precision + information)
    learnt = covariance @ (precision @ usual + np.asarray(score))

    minutes = kept.players["minutes"]
    signs = kept.signs - np.average(kept.signs, axis=0, weights=minutes)
    players = {
        "role": kept.players["role"],
        "attack": signs @ (learnt * attack_share),
        "defence": signs @ (learnt * (attack_share - 1)),
        "explained": _explained(kept, signs * learnt),
        "doubt": (signs.to_numpy() @ covariance * signs).sum(axis=1),
    }
    table = {
        "sign": list(SIGNS),
        "weight": learnt,
        "weight_sd": np.sqrt(covariance.diagonal()),
        "usual_weight": usual,
        "score": np.asarray(score),
        "information": list(information),
    }
    return Prior(pd.DataFrame(players), kept.totals, pd.DataFrame(table))


def _evidence(matches: pd.DataFrame, changes: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The information and score of the weights, with clubs, venue and numbers held equal."""
    values = np.c_[matches[["man_up", "lead"]], home_less_away(matches, changes)]
    left, freedom = within_clubs(matches, values)
    man_up, left = left[:, :1], left[:, 1:]
    left -= man_up @ (np.linalg.pinv(man_up) @ left)
    lead, signs = left[:, 0], left[:, 1:]
    noise = (lead @ lead + USUAL_NOISE * USUAL_NOISE_MATCHES) / (freedom + USUAL_NOISE_MATCHES)
    return signs.T @ signs / noise, signs.T @ lead / noise


def _explained(kept: Records, parts: pd.DataFrame) -> pd.Series:
    """The variance of what his role's rates predict, as far as his own minutes reveal them."""
    role, minutes, matches = (kept.players[name] for name in ("role", "minutes", "matches"))
    known = matches / (matches + RATES["npxg"].matches)
    squares = parts[list(RATES)].sum(axis=1) ** 2
    by_role = [(each * minutes).groupby(role).transform("sum") for each in (squares, known)]
    selection = np.average(parts.filter(like="selection").sum(axis=1) ** 2, weights=minutes)
    return known * (by_role[0] / by_role[1] + selection)
