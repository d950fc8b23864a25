"""Small simulated seasons in the models' own input form, with the effects that were planted."""

from itertools import permutations

import numpy as np
import pandas as pd
from scipy.special import expit

SQUAD = 18
AWAY = -0.3
OPENING_DAY = pd.Timestamp("2020-08-01")


def planted_players(rng, teams=20, spread=0.05, is_telling=False):
    """Where it `is_telling`, better attackers shoot more and the coach lists the better first."""
    effects = pd.DataFrame(rng.normal(0, spread, (teams * SQUAD, 2)), columns=["attack", "defence"])
    effects["net"] = effects["attack"] - effects["defence"]
    effects["appetite"] = np.exp(0.6 / spread * (effects["attack"] if is_telling else 0))
    if is_telling:
        opinion = effects["net"] + rng.normal(0, 2 * spread, len(effects))
        effects = effects.iloc[np.lexsort([-opinion, effects.index // SQUAD])]
    return effects.set_axis([f"p{n}" for n in range(len(effects))])


def season(rng, players):
    """Segments and appearances: two rounds of matches, with lumpy xG around the additive truth."""
    ids = players.index.to_numpy()
    attack, defence, appetite = players[["attack", "defence", "appetite"]].to_numpy().T
    picked = np.linspace(3, 0.3, SQUAD)
    fixtures = rng.permutation(list(permutations(range(len(ids) // SQUAD), 2)))
    rows, appearances = [], []
    for number, teams in enumerate(fixtures):
        match = {"match_id": f"m{number}", "kickoff": OPENING_DAY + pd.Timedelta(days=number)}
        squads = [
            team * SQUAD + rng.choice(SQUAD, 13, replace=False, p=picked / picked.sum())
            for team in teams
        ]
        played, npxg = np.zeros((2, len(ids)))
        for segment, (minutes, bench) in enumerate([(45, 0), (25, 1), (24, 2)]):
            row = match | {"minutes": minutes, "is_second_half": segment > 0}
            elevens = [np.r_[squad[: 11 - bench], squad[11 : 11 + bench]] for squad in squads]
            for own, side in enumerate(("home", "away")):
                eleven = elevens[own]
                rate = 1.6 + AWAY * own + attack[eleven].sum() + defence[elevens[1 - own]].sum()
                shots = rng.exponential(0.11, rng.poisson(max(rate, 0.05) * minutes / 90 / 0.11))
                shares = appetite[eleven].cumsum() / appetite[eleven].sum()
                np.add.at(npxg, eleven[shares.searchsorted(rng.random(len(shots)))], shots)
                played[eleven] += minutes
                row |= {
                    f"{side}_team_id": f"t{teams[own]}",
                    f"{side}_manager_id": None,
                    f"{side}_player_ids": ids[eleven],
                    f"{side}_players": 11,
                    f"{side}_score": 0,
                    f"{side}_xg": shots.sum(),
                }
            rows.append(row)
        appearances += [
            (*match.values(), f"t{team}", ids[player], place < 11, played[player], npxg[player])
            for team, squad in zip(teams, squads, strict=True)
            for place, player in enumerate(squad)
        ]
    columns = ["match_id", "kickoff", "team_id", "player_id", "is_starter", "minutes", "npxg"]
    return (
        pd.DataFrame(rows).assign(league="simulated", is_neutral=False),
        pd.DataFrame(appearances, columns=columns).assign(league="simulated", role="midfielder"),
    )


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
