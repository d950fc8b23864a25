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
    "npxg": Sign(0.35, 0.15, 6),
    "non_penalty_goals": Sign(0.15, 0.1, 15),
    "xa": Sign(0.25, 0.15, 6),
    "box_touches": Sign(0.01, 0.01, 3),
    "progressive_passes": Sign(0.01, 0.01, 3),
    "progressive_carries": Sign(0.005, 0.01, 4),
    "attacking_value": Sign(0.15, 0.15, 5),
    "defending_value": Sign(1.0, 0.5, 100, attack_share=0),
}
SIGNS = RATES | {
    # His share of the minutes for which he could have been picked.
    "selection": Sign(0.055, 0.035, 2, attack_share=0.25),
    # The same again, for midfielders and forwards, of whom a coach's choice tells more.
    "attacker_selection": Sign(0.06, 0.04, 2),
    # The non-penalty xG per 90 that is usual in his role: a forward more is a bolder eleven.
    "role": Sign(0.15, 0.1, 0),
}
KEEPER = "goalkeeper"
BACK_LINE = (KEEPER, "defender", "centre_back", "full_back")
# The share of a club's lead in a statistic that is put down to playing for that club.
CLUB_CONTEXT = 0.5
USUAL_SELECTION, MATCH_MINUTES = 0.4, 95
# A long absence is as likely an injury as a verdict, so past two matches each counts for a third.
SHORT_ABSENCE, LONG_ABSENCE_WEIGHT = 2, 1 / 3
# A coach's mind changes faster than a player's game. His choices fade by half in so many matches,
# and a season of rates counts for this much against the next.
SELECTION_HALF_LIFE, RATE_MEMORY, SELECTION_MEMORY = 20, 0.6, 0.8
SELECTION = ["picked", "chances"]
TOTALS = ["matches", *RATES, *SELECTION]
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

    # Counting later matches for more, then scaling back, is the same as letting earlier ones fade.
    growth = pd.DataFrame(1.0, rows.index, TOTALS)
    growth[SELECTION] = growth[SELECTION].mul(2 ** (rows["round"] / SELECTION_HALF_LIFE), axis=0)
    grown = rows[TOTALS] * growth
    carried = before.reindex(rows["player_id"]).fillna(0).to_numpy()
    after = (grown.groupby(rows["player_id"]).cumsum() + carried) / growth
    totals = after.groupby(rows["player_id"]).last().combine_first(before)[TOTALS]
    players = played.groupby("player_id").agg(
        role=("role", "first"), role_xg=("role_xg", "mean"), minutes=("minutes", "sum")
    )

    starts = rows.groupby(["league", "team_id", "player_id"])["is_starter"].cumsum()
    usual = (starts - rows["is_starter"]) / rows["round"].clip(lower=1)
    change = (rows["is_starter"] - usual) * (rows["round"] > 0)
    signs = _signs(after - rows[TOTALS], rows[["player_id"]].join(players, on="player_id"))
    return Records(
        totals=totals.rename_axis("player_id").reset_index(),
        players=players.assign(matches=totals["matches"]),
        signs=_signs(totals.loc[players.index], players),
        changes=signs.mul(change, axis=0).set_index(pd.MultiIndex.from_frame(rows[SIDE])),
    )


def _signs(totals: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    rates = {name: totals[name] / (totals["matches"] + RATES[name].matches) for name in RATES}
    start = SIGNS["selection"].matches
    selection = (totals["picked"] - USUAL_SELECTION * totals["chances"]) / (
        totals["chances"] + start
    )
    return pd.DataFrame(rates).assign(
        selection=selection,
        attacker_selection=selection.mask(players["role"].isin(BACK_LINE), 0),
        role=players["role_xg"],
    )


def _against_peers(appearances: pd.DataFrame) -> pd.DataFrame:
    """Each statistic less what is usual in those minutes, in his league, role and club.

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

    usual = usual_by("league", "role", "is_starter") * exposure
    club = played.groupby(["league", "team_id"]).ngroup()
    lead = counts.groupby(club).transform("sum") / usual.groupby(club).transform("sum") - 1
    usual *= 1 + CLUB_CONTEXT * lead.clip(-1, 2).fillna(0)
    # A keeper's kicks are his coach's style, and his saves are counted as shot-stopping.
    is_outfield = played["role"] != KEEPER
    excess = (counts - usual).fillna(0).mul(is_outfield, axis=0)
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
