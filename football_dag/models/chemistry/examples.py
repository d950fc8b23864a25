"""The pairs that the predictor learns from and is tested on.

`zones` are rows of `profile_zones` and `observed` rows of `jxt_alternate`, with league and season.
"""

import numpy as np
import pandas as pd

from football_dag.models.chemistry.features import Profiles
from football_dag.models.chemistry.predictor import Pairs, describe_pairs
from football_dag.models.chemistry.profiles import ZONE_COLUMNS

TEAM = ["league", "season", "team_id"]
PAIR = [*TEAM, "player_a_id", "player_b_id"]
MIN_SHARED_MINUTES, MIN_PROFILE_MINUTES = 180, 90


def clean_examples(by_rounds: Profiles, observed: pd.DataFrame) -> Pairs:
    """JxT in odd rounds with profiles from even ones, and the other way about."""
    targets = observed[observed["shared_minutes"] >= MIN_SHARED_MINUTES]
    other_rounds = targets.assign(is_odd_round=~targets["is_odd_round"])
    a, b = (by_rounds.rows_of(other_rounds, f"player_{side}_id") for side in "ab")
    return _examples(by_rounds, targets.assign(a=a, b=b))


def with_both_halves(zones: pd.DataFrame) -> pd.DataFrame:
    """Add an empty profile for a player who missed all his team's odd matches, or its even ones."""
    players, halves = (
        zones[[*TEAM, key]].drop_duplicates() for key in ("player_id", "is_odd_round")
    )
    rows = players.merge(halves).merge(zones, "left")
    empty = np.zeros_like(zones[ZONE_COLUMNS[0]].iloc[0])
    filled = {
        name: [
            each if is_known else empty
            for each, is_known in zip(rows[name], rows["minutes"].notna(), strict=True)
        ]
        for name in ZONE_COLUMNS
    }
    return rows.assign(**filled).fillna({"minutes": 1e-6, "xt": 0})


def squad_pairs(by_rounds: Profiles, observed: pd.DataFrame) -> Pairs:
    """Every two players of a squad, twice: profiles from one set of rounds, JxT from the other."""
    pairs = _every_pair(by_rounds, [*TEAM, "is_odd_round"])
    pairs["is_odd_round"] = ~pairs["is_odd_round"]
    seen = observed[[*PAIR, "is_odd_round", "shared_minutes", "jxt"]]
    return describe_pairs(by_rounds, _with_rates(by_rounds, pairs.merge(seen, "left")))


def team_mates(profiles: Profiles, observed: pd.DataFrame) -> Pairs:
    """Those who played long together, with profiles and JxT from the same matches."""
    season = observed.groupby(PAIR, as_index=False)[["shared_minutes", "jxt"]].sum()
    pairs = _every_pair(profiles, TEAM).merge(
        season[season["shared_minutes"] >= MIN_SHARED_MINUTES]
    )
    return describe_pairs(profiles, _with_rates(profiles, pairs))


def signings(profiles: Profiles, mates: Pairs) -> Pairs:
    """Pairs in which one player is known only by his profile at another club of the pool."""
    spells = profiles.who[["player_id", "team_id"]].reset_index(names="row")
    moves = spells.merge(spells, on="player_id").query("team_id_x != team_id_y")
    played = mates.frame
    swapped = [
        played.merge(moves, left_on=side, right_on="row_x").assign(**{side: pd.col("row_y")})
        for side in "ab"
    ]
    return _examples(profiles, pd.concat(swapped)[list(played)])


def _every_pair(profiles: Profiles, squad: list[str]) -> pd.DataFrame:
    players = profiles.who[[*squad, "player_id"]].assign(row=np.arange(len(profiles.who)))
    first, second = (
        players.rename(columns={"player_id": f"player_{side}_id", "row": side}) for side in "ab"
    )
    return first.merge(second, on=squad).query("a < b")


def _examples(profiles: Profiles, pairs: pd.DataFrame) -> Pairs:
    is_known = np.r_[profiles.who["minutes"] >= MIN_PROFILE_MINUTES, False]
    pairs = pairs[is_known[pairs["a"]] & is_known[pairs["b"]]]
    return describe_pairs(profiles, _with_rates(profiles, pairs))


def _with_rates(profiles: Profiles, pairs: pd.DataFrame) -> pd.DataFrame:
    own = profiles.who["xt_p90"].to_numpy()
    a, b = own[pairs["a"]], own[pairs["b"]]
    return pairs.assign(
        jxt_p90=90 * pairs["jxt"] / pairs["shared_minutes"],
        higher_xt_p90=np.maximum(a, b),
        lower_xt_p90=np.minimum(a, b),
    )
