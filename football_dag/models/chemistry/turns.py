"""Joint expected threat (JxT).

A turn is an unbroken run of on-ball actions by one player. Two consecutive turns by team-mates, in
one period, form a link. A pair's JxT is the xT of every turn in their links, each counted once.
"""

import numpy as np
import pandas as pd

from football_dag.models.coding import changes, codes_in

IDS = ["match_id", "team_id", "player_id"]


def find_turns(actions: pd.DataFrame, gains: np.ndarray) -> pd.DataFrame:
    """One row per turn, from actions in the order of play and the xT of each (NaN for none).

    `is_received` says that the turn is linked to the one before. An unknown player links nobody.
    """
    ids = actions[IDS].astype("category")
    match, team, player = (ids[column].array.codes for column in IDS)
    is_new_spell = changes(match) | changes(actions["period_id"].to_numpy()) | changes(team)
    is_first = is_new_spell | changes(player)
    first = np.flatnonzero(is_first)
    is_known = player[first] >= 0
    return (
        ids.take(first)
        .reset_index(drop=True)
        .assign(
            x=actions["start_x"].to_numpy(float, na_value=np.nan)[first],
            y=actions["start_y"].to_numpy(float, na_value=np.nan)[first],
            xt=np.bincount(np.cumsum(is_first) - 1, np.nan_to_num(gains)),
            is_received=~is_new_spell[first] & is_known & np.roll(is_known, 1),
        )
    )


def joint_threat(turns: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    """Add `links` and `jxt` to rows of `match_id`, `player_a_id` and `player_b_id`."""
    match, player = turns["match_id"].array, turns["player_id"].array
    gain, is_received = turns["xt"].to_numpy(), turns["is_received"].to_numpy()
    later = np.flatnonzero(is_received)
    earlier = later - 1
    # In a one-two, the middle turn is in both links of the same pair.
    is_counted = is_received[earlier] & (player.codes[earlier - 1] == player.codes[later])

    def keys(matches: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """One number for a match and two players. Whoever has no turn has the code -1."""
        size = len(player.categories) + 1
        return (matches.astype(int) * size + np.minimum(a, b)) * size + np.maximum(a, b)

    link, linked = pd.factorize(
        keys(match.codes[later], player.codes[earlier], player.codes[later])
    )
    wanted = keys(
        codes_in(match, pairs["match_id"]),
        *(codes_in(player, pairs[f"player_{side}_id"]) for side in "ab"),
    )
    found = pd.Index(linked).get_indexer(wanted)
    jxt = gain[later] + np.where(is_counted, 0, gain[earlier])
    # A pair who never linked made nothing together, which is a result too.
    return pairs.assign(
        links=np.append(np.bincount(link), 0)[found],
        jxt=np.append(np.bincount(link, jxt), 0.0)[found],
    )
