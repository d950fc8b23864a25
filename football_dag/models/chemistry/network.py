"""A team's JxT as a network."""

import numpy as np
import pandas as pd


def pair_matrix(pairs: pd.DataFrame, column: str) -> pd.DataFrame:
    """One team's pairs as a symmetric matrix by player id, with zero where there is no pair."""
    ends = np.r_[pairs["player_a_id"].to_numpy(), pairs["player_b_id"].to_numpy()]
    codes, players = pd.factorize(ends, sort=True)
    a, b = codes.reshape(2, -1)
    matrix = np.zeros((len(players), len(players)))
    matrix[a, b] = matrix[b, a] = pairs[column]
    return pd.DataFrame(matrix, pd.Index(players, name="player_id"), players)


def centrality(pairs: pd.DataFrame) -> pd.DataFrame:
    """Per player of one team: his links' JxT, its share of the team's, and eigenvector centrality.

    The last two count only pairs that added threat. The most central player has 1.
    """
    jxt = pair_matrix(pairs, "jxt")
    gains = jxt.to_numpy().clip(0)
    strength = gains.sum(axis=1)
    leading = np.abs(np.linalg.eigh(gains).eigenvectors[:, -1]) * (strength > 0)
    return pd.DataFrame(
        {
            "player_id": jxt.index,
            "jxt": jxt.to_numpy().sum(axis=1),
            "jxt_share": 2 * strength / (strength.sum() or 1),
            "centrality": leading / (leading.max() or 1),
        }
    )
