"""Looking things up for each of a season's actions, without touching their text."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def coded(column: pd.Series) -> pd.Categorical:
    return column.array if column.dtype == "category" else pd.Categorical(column)


def changes(values: np.ndarray) -> np.ndarray:
    """Whether each differs from the one before it, as the first does."""
    is_change = values != np.roll(values, 1)
    is_change[:1] = True
    return is_change


def codes_in(known: pd.Categorical, column: pd.Series) -> np.ndarray:
    """The code that each value has among those `known`, or -1."""
    return coded(column).set_categories(known.categories).codes


def rows_by_match_and_player(
    actions: pd.DataFrame, match_ids: ArrayLike, player_ids: ArrayLike
) -> np.ndarray:
    """For each action, where its match and player stand in those lists; or else their length."""
    matches, players = coded(actions["match_id"]), coded(actions["player_id"])
    cells = matches.categories.get_indexer(match_ids), players.categories.get_indexer(player_ids)
    # The spare last row and column take the unknown, whose code is -1.
    rows = np.full((len(matches.categories) + 1, len(players.categories) + 1), len(cells[0]))
    rows[cells] = np.arange(len(cells[0]))
    rows[-1] = rows[:, -1] = len(cells[0])
    return rows[matches.codes, players.codes]
