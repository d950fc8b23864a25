"""Expected points above replacement.

    goals per 90 = net rating + finishing goals per 90 + shot-stopping goals per 90
    xWAA = wins per goal * minutes / 90 * (goals per 90 - those of an average player in his role)
    xWAR = the same, from a replacement
    xPAR = 3 * xWAR

Shot-stopping is counted over an average keeper's work, as a busy keeper is no better for being
busy. A replacement is as far below his role's average as the players of the weakest teams are below
theirs. The same figures say which teams those are, so no table is needed, and the level does not
jump when two teams change places.
"""

import numpy as np
import pandas as pd

POINTS_PER_WIN = 3
Z_95 = 1.96
# A cameo's one big chance says little of how many he would get, so fewer minutes count as these.
LEAST_MINUTES = 450


def points_above_replacement(
    players: pd.DataFrame, wins_per_goal: float, weakest_teams: int = 3
) -> pd.DataFrame:
    """One row out for each player's spell at a club.

    Each needs league, team_id, role, minutes, xg_faced, net with net_low and net_high, and
    finishing_goals and stopping_goals, each with its _sd.
    """
    matches = players["minutes"] / 90
    faced = players["xg_faced"].where(players["xg_faced"] > 0)
    usual_work = faced.sum() / max(matches[faced.notna()].sum(), 1)
    finishing = players.filter(like="finishing_goals").div(matches.clip(LEAST_MINUTES / 90), axis=0)
    stopping = players.filter(like="stopping_goals").mul(usual_work / faced, axis=0).fillna(0)
    skills = finishing.join(stopping)
    rates = pd.DataFrame(
        {
            "xpar_play": players["net"],
            "xpar_finishing": skills["finishing_goals"],
            "xpar_stopping": skills["stopping_goals"],
        }
    )

    def above_average(values: pd.DataFrame, peers: pd.Series) -> pd.DataFrame:
        totals = values.mul(matches, axis=0).groupby(peers).transform("sum")
        return values - totals.div(matches.groupby(peers).transform("sum"), axis=0)

    rates = above_average(rates, players["role"].fillna("unknown"))
    # Nothing says how strong one league is beside another, so each has the same average.
    rates[["xpar_play"]] = above_average(rates[["xpar_play"]], players["league"])
    total = rates.sum(axis=1)
    teams = players.assign(goals=total * matches).groupby(["league", "team_id"])
    levels = 90 * teams["goals"].sum() / teams["minutes"].sum()
    rates["xpar_play"] -= min(levels.sort_values().groupby("league").head(weakest_teams).mean(), 0)

    points_per_goal = POINTS_PER_WIN * wins_per_goal
    p90 = points_per_goal * rates.sum(axis=1)
    play_sd = (players["net_high"] - players["net_low"]) / (2 * Z_95)
    sd = points_per_goal * np.sqrt(play_sd**2 + (skills.filter(like="_sd") ** 2).sum(axis=1))
    low, high = p90 - Z_95 * sd, p90 + Z_95 * sd
    return rates.mul(points_per_goal * matches, axis=0).assign(
        xwaa=wins_per_goal * total * matches,
        xwar=p90 * matches / POINTS_PER_WIN,
        xpar=p90 * matches,
        xpar_low=low * matches,
        xpar_high=high * matches,
        xpar_p90=p90,
        xpar_p90_sd=sd,
        xpar_p90_low=low,
        xpar_p90_high=high,
    )
