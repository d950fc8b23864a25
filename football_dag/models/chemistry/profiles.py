"""What the predictor knows of a player: where he receives and delivers, and what it is worth."""

import numpy as np
import pandas as pd

from football_dag.models.coding import rows_by_match_and_player

ZONES = (12, 8)
ZONE_COLUMNS = ["receipts", "receipt_xt", "deliveries", "delivery_xt"]


def tally_zones(turns: pd.DataFrame, appearances: pd.DataFrame) -> pd.DataFrame:
    """Minutes, xT and the `ZONE_COLUMNS` (arrays) per team, player and set of alternate rounds.

    `appearances` has `match_id`, `team_id`, `player_id`, `is_odd_round` and `minutes`.
    """
    from football_dag.models.xt.loops import cells_of

    groups = appearances.groupby(["team_id", "player_id", "is_odd_round"], as_index=False)
    tallies = groups[["minutes"]].sum()
    appearance = rows_by_match_and_player(turns, appearances["match_id"], appearances["player_id"])
    row = np.append(groups.ngroup(), len(tallies))[appearance]
    x, y, gain = (turns[column].to_numpy() for column in ("x", "y", "xt"))
    received = np.flatnonzero(turns["is_received"].to_numpy() & np.isfinite(x + y))
    zone, zones = cells_of(x[received], y[received], ZONES), ZONES[0] * ZONES[1]

    def tally(turn: np.ndarray, weights: np.ndarray | None = None) -> list[np.ndarray]:
        sums = np.bincount(row[turn] * zones + zone, weights, (len(tallies) + 1) * zones)
        return list(sums.reshape(-1, zones)[:-1].astype(np.float32))

    return tallies.assign(
        xt=np.bincount(row, gain, len(tallies) + 1)[:-1],
        receipts=tally(received),
        receipt_xt=tally(received, gain[received]),
        deliveries=tally(received - 1),
        delivery_xt=tally(received - 1, gain[received - 1]),
    )
