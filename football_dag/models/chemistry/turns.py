"""Joint expected threat (JxT).

A turn is an unbroken run of on-ball actions by one player. Two consecutive turns by team-mates, in
one period, form a link. A pair's JxT is the xT of every turn in their links, each counted once.
"""

import numpy as np
import pandas as pd

IDS = ["match_id", "team_id", "player_id"]


def find_turns(actions: pd.DataFrame, gains: np.ndarray) -> pd.DataFrame:
    """One row per turn, from actions in the order of play and the xT of each (NaN for none).

    `is_received` says that the turn is linked to the one before. An unknown player links nobody.
    """
    ids = actions[IDS].astype("category")
    match, team, player = (ids[column].array.codes for column in IDS)
    is_new_spell = _changes(match) | _changes(actions["period_id"].to_numpy()) | _changes(team)
    is_first = is_new_spell | _changes(player)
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


def joint_threat(turns: pd.DataFrame) -> pd.DataFrame:
    """`links` and `jxt` per match and pair that linked, the id that sorts first as player a."""
    players = turns["player_id"].array
    players = players.reorder_categories(players.categories.sort_values())
    player, gain = players.codes, turns["xt"].to_numpy()
    is_received = turns["is_received"].to_numpy()
    later = np.flatnonzero(is_received)
    earlier = later - 1
    # In a one-two, the middle turn is in both links of the same pair.
    is_counted = is_received[earlier] & (player[earlier - 1] == player[later])
    pair = player[earlier], player[later]
    links = pd.DataFrame(
        {
            "match_id": turns["match_id"].array.take(later),
            "team_id": turns["team_id"].array.take(later),
            "player_a_id": pd.Categorical.from_codes(np.minimum(*pair), dtype=players.dtype),
            "player_b_id": pd.Categorical.from_codes(np.maximum(*pair), dtype=players.dtype),
            "links": 1,
            "jxt": gain[later] + np.where(is_counted, 0, gain[earlier]),
        }
    )
    key = ["match_id", "team_id", "player_a_id", "player_b_id"]
    return links.groupby(key, as_index=False, observed=True).sum()


def _changes(values: np.ndarray) -> np.ndarray:
    is_change = values != np.roll(values, 1)
    is_change[:1] = True
    return is_change
