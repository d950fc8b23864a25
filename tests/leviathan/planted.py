"""Small simulated seasons in the models' own input form, with the effects that were planted."""

from itertools import permutations

import numpy as np
import pandas as pd
from scipy.special import expit

SQUAD = 18
AWAY = -0.3


def planted_players(rng, teams=20, spread=0.05):
    count = teams * SQUAD
    effects = rng.normal(0, spread, (count, 2))
    return pd.DataFrame(effects, [f"p{n}" for n in range(count)], ["attack", "defence"])


def season_of_segments(rng, players):
    """Two rounds of matches in three segments, with lumpy xG around the additive truth."""
    ids, attack, defence = players.index.to_numpy(), *players.to_numpy().T
    picked = np.linspace(3, 0.3, SQUAD)
    fixtures = rng.permutation(list(permutations(range(len(ids) // SQUAD), 2)))
    rows = []
    for number, teams in enumerate(fixtures):
        squads = [
            team * SQUAD + rng.choice(SQUAD, 13, replace=False, p=picked / picked.sum())
            for team in teams
        ]
        for segment, (minutes, bench) in enumerate([(45, 0), (25, 1), (24, 2)]):
            row = {"match_id": f"m{number}", "minutes": minutes, "is_second_half": segment > 0}
            elevens = [np.r_[squad[: 11 - bench], squad[11 : 11 + bench]] for squad in squads]
            for own, side in enumerate(("home", "away")):
                rate = (
                    1.6 + AWAY * own + attack[elevens[own]].sum() + defence[elevens[1 - own]].sum()
                )
                shots = rng.poisson(max(rate, 0.05) * minutes / 90 / 0.11)
                row |= {
                    f"{side}_team_id": f"t{teams[own]}",
                    f"{side}_manager_id": None,
                    f"{side}_player_ids": ids[elevens[own]],
                    f"{side}_players": 11,
                    f"{side}_score": 0,
                    f"{side}_xg": rng.exponential(0.11, shots).sum(),
                }
            rows.append(row | {"kickoff": pd.Timestamp("2020-08-01") + pd.Timedelta(days=number)})
    return pd.DataFrame(rows).assign(league="simulated", is_neutral=False)


def season_of_shots(rng, count=8000, finishing=0.0, stopping=0.0):
    """Each shot has its true_xg, and its shooter's and keeper's true effects."""
    depth, offset = rng.gamma(4, 3.5, count) + 1, rng.normal(0, 8, count)
    is_head, is_through = (depth < 14) & (rng.random(count) < 0.4), rng.random(count) < 0.15
    log_odds = 0.4 - 0.17 * np.hypot(depth, offset) - 0.8 * is_head + 0.9 * is_through
    shooters, keepers = rng.integers(40, size=count), rng.integers(20, size=count)
    shooter, keeper = np.linspace(-1, 1, 40) * finishing, np.linspace(-1, 1, 20) * stopping
    return pd.DataFrame(
        {
            "match_id": np.arange(count) // 25,
            "x": 105 - depth,
            "y": 34 + offset,
            "body_part": np.where(is_head, "head", "foot"),
            "situation": np.where(rng.random(count) < 0.2, "corner", "open_play"),
            "last_action": np.where(is_through, "through_ball", "pass"),
            "player_id": [f"s{n}" for n in shooters],
            "keeper_id": [f"k{n}" for n in keepers],
            "true_xg": expit(log_odds),
            "true_shooter": shooter[shooters],
            "true_keeper": keeper[keepers],
            "is_goal": rng.random(count) < expit(log_odds + shooter[shooters] + keeper[keepers]),
        }
    )
