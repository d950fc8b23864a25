"""The part of chemistry that depends on who the team-mates are.

A pair's JxT is mostly the threat that each would make with anybody, which his own value already
counts. What is left, their synergy, is all that chemistry may add to it.
"""

import numpy as np

from football_dag.models.chemistry.features import Profiles

# Values are given as points over this many whole matches.
MATCHES = 38
# A turn counts for two pairs: with the player before it, and with the one after.
GOALS_PER_JXT = 0.5


def pair_synergy(chemistry: np.ndarray, shared_minutes: np.ndarray) -> np.ndarray:
    """[player, player], in goals per 90: chemistry less a part for each of the two.

    The parts are fitted by shared minutes, so a player's synergy over his own season sums to zero.
    """
    weights = (shared_minutes + 1) * (1 - np.eye(len(chemistry)))
    normal = np.diag(weights.sum(axis=1)) + weights
    own = np.linalg.lstsq(normal, (weights * chemistry).sum(axis=1))[0]
    return GOALS_PER_JXT * (chemistry - own[:, None] - own) * (weights > 0)


def signing_synergy(
    profiles: Profiles, signings: np.ndarray, replaced: np.ndarray, partners: np.ndarray
) -> np.ndarray:
    """In goals per 90: a signing's gain in chemistry with his row of `partners`, over the player
    replaced, less the gain that the same swap would bring in the pool's average eleven.

    The gravity model is linear in each side of a pair, so ten partners can be summed into one.
    """
    share = 11 * profiles.who["minutes"].to_numpy() / profiles.who["minutes"].sum()
    _, first, which = np.unique(replaced, return_index=True, return_inverse=True)

    def swap(profile: np.ndarray) -> np.ndarray:
        return profile[signings] - profile[replaced]

    def unusual(profile: np.ndarray) -> np.ndarray:
        elevens = profile[partners[first]].sum(axis=1) + profile[replaced[first]]
        return (elevens - np.tensordot(share, profile, 1))[which]

    def jxt(gives: np.ndarray, takes: np.ndarray) -> np.ndarray:
        return (gives[:, 1] * takes[:, 0] + gives[:, 0] * takes[:, 1]).sum(axis=1)

    gives, takes = profiles.gives, profiles.takes
    return GOALS_PER_JXT * (jxt(swap(gives), unusual(takes)) + jxt(unusual(gives), swap(takes)))
