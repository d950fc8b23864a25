"""Expected points above replacement.

    goals = net rating * minutes / 90 + finishing goals + shot-stopping goals
    xWAA  = wins per goal * (goals - an average player's goals in those minutes)
    xWAR  = wins per goal * (goals - a replacement's goals in those minutes)
    xPAR  = 3 * xWAR

A keeper is measured against keepers, and an outfield player against outfield players.
"""

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData

POINTS_PER_WIN = 3
PARTS = ("play", "finishing", "stopping")
Z_95 = 1.96


def points_above_replacement(players: pd.DataFrame, wins_per_goal: float) -> pd.DataFrame:
    """One row out for each player's spell at a club.

    Each needs minutes, position, is_replacement (the club sets replacement level), net with
    net_low and net_high, and finishing_goals and stopping_goals, each with its _sd.
    """
    if not players["is_replacement"].any():
        raise NotEnoughData("replacement level needs the table of a whole league")
    matches = players["minutes"] / 90
    goals = players.assign(play_goals=players["net"] * matches)[[f"{p}_goals" for p in PARTS]]
    is_keeper = players["position"].isin(["GK"])

    def above(peers: pd.Series) -> pd.DataFrame:
        peer_goals = goals.mul(peers, axis=0).groupby(is_keeper).transform("sum")
        peer_matches = (matches * peers).groupby(is_keeper).transform("sum")
        return goals - peer_goals.mul(matches / peer_matches, axis=0).fillna(0)

    points_per_goal = POINTS_PER_WIN * wins_per_goal
    parts = above(players["is_replacement"]).set_axis([f"xpar_{p}" for p in PARTS], axis=1)
    parts *= points_per_goal
    xpar = parts.sum(axis=1)
    play_sd = (players["net_high"] - players["net_low"]) / (2 * Z_95) * matches
    variance = play_sd**2 + players["finishing_goals_sd"] ** 2 + players["stopping_goals_sd"] ** 2
    reach = Z_95 * points_per_goal * np.sqrt(variance)
    return parts.assign(
        xwaa=wins_per_goal * above(matches > 0).sum(axis=1),
        xwar=xpar / POINTS_PER_WIN,
        xpar=xpar,
        xpar_low=xpar - reach,
        xpar_high=xpar + reach,
        xpar_p90=xpar / matches,
    )
