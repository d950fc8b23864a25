"""What a player has done and how often he was picked, as it stood before each match and at the end.

A frame of appearances has league, match_id, kickoff, team_id, player_id, role, is_starter and
minutes, with any of the statistics in `SIGNS`. A missing or null statistic says nothing.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd


class Sign(NamedTuple):
    """A sign of a good player. Its usual weight in net, in xG, is where learning starts."""

    weight: float
    weight_sd: float
    matches: float  # after which his own rate and his role's count alike
    attack_share: float = 1.0


RATES = {
    "npxg": Sign(0.3, 0.15, 7),
    "non_penalty_goals": Sign(0.12, 0.1, 15),
    "xa": Sign(0.25, 0.15, 8),
    "box_touches": Sign(0.01, 0.01, 4),
    "progressive_passes": Sign(0.01, 0.01, 4),
    "progressive_carries": Sign(0.005, 0.01, 4),
    "attacking_value": Sign(0.15, 0.15, 7),
    "defending_value": Sign(0.5, 0.3, 10, attack_share=0),
}
SIGNS = RATES | {
    # His share of the minutes for which he could have been picked.
    "selection": Sign(0.08, 0.04, 2, attack_share=0.5),
    # The non-penalty xG per 90 that is usual in his role: a forward more is a bolder eleven.
    "role": Sign(0.15, 0.1, 0),
}
KEEPER = "goalkeeper"
USUAL_SELECTION, MATCH_MINUTES = 0.4, 95
# A long absence is as likely an injury as a verdict, so past two matches each counts for a third.
SHORT_ABSENCE, LONG_ABSENCE_WEIGHT = 2, 1 / 3
# What a season counts for, against the next. A coach's mind changes faster than a player's game.
RATE_MEMORY, SELECTION_MEMORY = 0.6, 0.35
TOTALS = ["matches", *RATES, "picked", "chances"]
SIDE = ["league", "match_id", "team_id"]


@dataclass(frozen=True)
class Records:
    """`totals` has the TOTALS by player_id, earlier pools included, and is the next `earlier`.

    `signs` has the SIGNS of those who played, by player_id, and `players` their role, minutes and
    the matches behind their rates. `changes` is indexed by SIDE, with a row for each player of the
    squad: summed, they say how the signs of the eleven differed from those of the club's earlier
    elevens, by what was known before the match.
    """

    totals: pd.DataFrame
    players: pd.DataFrame
    signs: pd.DataFrame
    changes: pd.DataFrame


def keep_records(appearances: pd.DataFrame, earlier: pd.DataFrame | None = None) -> Records:
    played = _against_peers(appearances)
    rows = _squad_rows(played)
    before = pd.DataFrame(columns=["player_id", *TOTALS]) if earlier is None else earlier
    memory = [RATE_MEMORY] * (len(TOTALS) - 2) + [SELECTION_MEMORY] * 2
    before = before.set_index("player_id")[TOTALS].astype(float) * memory

    by_player = rows.groupby("player_id")
    carried = before.reindex(rows["player_id"]).fillna(0).to_numpy()
    so_far = by_player[TOTALS].cumsum() - rows[TOTALS] + carried
    totals = by_player[TOTALS].sum().add(before, fill_value=0)
    players = played.groupby("player_id").agg(
        role=("role", "first"), role_xg=("role_xg", "mean"), minutes=("minutes", "sum")
    )

    starts = rows.groupby(["league", "team_id", "player_id"])["is_starter"].cumsum()
    usual = (starts - rows["is_starter"]) / rows["round"].clip(lower=1)
    change = (rows["is_starter"] - usual) * (rows["round"] > 0)
    signs = _signs(so_far, rows["player_id"].map(players["role_xg"]))
    signs["selection"] -= USUAL_SELECTION
    return Records(
        totals=totals.rename_axis("player_id").reset_index(),
        players=players.assign(matches=totals["matches"]),
        signs=_signs(totals.loc[players.index], players["role_xg"]),
        changes=signs.mul(change, axis=0).set_index(pd.MultiIndex.from_frame(rows[SIDE])),
    )


def _signs(totals: pd.DataFrame, role_xg: pd.Series) -> pd.DataFrame:
    rates = {name: totals[name] / (totals["matches"] + RATES[name].matches) for name in RATES}
    start = SIGNS["selection"].matches
    selection = (totals["picked"] + start * USUAL_SELECTION) / (totals["chances"] + start)
    return pd.DataFrame(rates).assign(selection=selection, role=role_xg)


def _against_peers(appearances: pd.DataFrame) -> pd.DataFrame:
    """Each statistic less what is usual in those minutes, in his league and his usual role.

    Substitutes come fresh to an open game, so they are set against other substitutes.
    """
    by_role = appearances.groupby(["role", "player_id"])["minutes"].sum()
    roles = by_role.round(6).sort_values(kind="stable").reset_index().groupby("player_id")["role"]
    played = appearances.assign(
        role=appearances["player_id"].map(roles.last()).fillna("unknown"),
        matches=appearances["minutes"] / 90,
        picked=(appearances["minutes"] / MATCH_MINUTES).clip(upper=1),
    )
    counts = played.reindex(columns=list(RATES)).astype(float)
    exposure = counts.notna().mul(played["matches"], axis=0)

    def usual_by(*keys: str) -> pd.DataFrame:
        peers = played.groupby(list(keys)).ngroup()
        return counts.groupby(peers).transform("sum") / exposure.groupby(peers).transform("sum")

    usual = usual_by("league", "role", "is_starter")
    # A keeper's kicks are his coach's style, and his saves are counted as shot-stopping.
    is_outfield = played["role"] != KEEPER
    excess = (counts - usual * exposure).fillna(0).mul(is_outfield, axis=0)
    role_xg = usual_by("league", "role")["npxg"].fillna(0)
    outfield_xg = (role_xg * played["matches"]).sum() / played["matches"][is_outfield].sum()
    return played.assign(**excess, role_xg=(role_xg - outfield_xg).where(is_outfield, 0))


def _squad_rows(played: pd.DataFrame) -> pd.DataFrame:
    """A row for each player and match of the club that he was then with, in order of time."""
    club = ["league", "team_id"]
    sides = played[[*SIDE, "kickoff"]].drop_duplicates(SIDE).sort_values("kickoff", kind="stable")
    sides["round"] = sides.groupby(club).cumcount()
    rows = sides.merge(played[[*club, "player_id"]].drop_duplicates(), on=club)
    counted = [*TOTALS[:-1], "is_starter"]
    rows = rows.merge(played[[*SIDE, "player_id", *counted]], "left", [*SIDE, "player_id"])
    rows["is_absent"] = rows["matches"].isna()
    rows = rows.sort_values(["kickoff", "is_absent"], kind="stable", ignore_index=True)
    rows[counted] = rows[counted].astype(float).fillna(0)

    clubs, player = rows.groupby(club).ngroup(), pd.factorize(rows["player_id"])[0]
    last_club = clubs.mask(rows["is_absent"]).groupby(player).ffill()
    is_there = clubs == last_club.groupby(player).bfill()
    rows, player = rows[is_there], player[is_there]
    spell = (~rows["is_absent"]).groupby(player).cumsum()
    missed = rows["is_absent"].groupby([player, spell]).cumsum()
    return rows.assign(chances=np.where(missed > SHORT_ABSENCE, LONG_ABSENCE_WEIGHT, 1))
