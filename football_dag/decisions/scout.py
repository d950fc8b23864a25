"""Whom to sign, and where to go: players and clubs ranked by predicted chemistry."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.decisions.market import Market
from football_dag.decisions.names import find_player, find_team, pick_player
from football_dag.decisions.squads import is_of, not_built
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.models.chemistry.formations import ROLES
from football_dag.models.chemistry.squad import Squad, minutes_by_role

POSITIONS = ("GK", "DF", "MF", "FW")
FACTS = ["player_name", "team_name", "league", "position", "role", "age", "minutes"]
RATINGS = ["xpar", "xt_p90", "got_indirect_p90"]
# By default a candidate needs this many minutes or, early in a season, this share of the most.
USUAL_MINUTES, USUAL_SHARE = 900, 0.4


@dataclass(frozen=True)
class Filters:
    """`position` is GK, DF, MF, FW or a role. An age limit leaves out those of unknown age."""

    position: str | None = None
    min_minutes: float | None = None
    min_age: int | None = None
    max_age: int | None = None
    from_league: str | None = None
    candidates: Sequence[str] = ()


def scout(
    lake: Lake,
    team: str | None = None,
    partners: Sequence[str] = (),
    filters: Filters | None = None,
    *,
    league: str | None = None,
    season: str | None = None,
) -> pd.DataFrame:
    """Candidates for a team, or for `partners`, the best fit first. Names are as typed.

    `chemistry` is the predicted JxT per 90 with the partners, summed. With none named, they are the
    ten of the most-used eleven who would remain, and `gain` is over the one who would make way.
    """
    if not team and not partners:
        raise UserError("Name a team to scout for, or the players to combine with.")
    finder, name = (find_team, team) if team else (find_player, partners[0])
    club = finder(lake, name, league, season, needs=["player_profiles"])
    market = Market(lake, club)
    squad = market.players[is_of(market.players, club)]
    if squad.empty:
        raise not_built(lake, "player_profiles", club)
    known, noun = (squad, f"{club.team_name} player") if team else (market.players, "player")
    chosen = {pick_player(known, name, noun).player_id for name in partners}
    mates = known[known["player_id"].isin(chosen)].drop_duplicates("player_id")
    taken = chosen | set(squad["player_id"][~squad["has_left"]])
    candidates = _shortlist(lake, market.players, taken, filters or Filters())
    if partners:
        fit = market.chemistry(
            candidates.index.to_numpy(), np.tile(mates.index, (len(candidates), 1))
        )
    else:
        fit = _fit(market, *_places(market, squad, candidates))
    rows = candidates.reset_index(drop=True)
    columns = [rows[FACTS], fit, rows[[*RATINGS, "player_id", "team_id"]]]
    whom = (
        ", ".join(mates["player_name"]) or f"the ten who would remain of {club.team_name}'s eleven"
    )
    return _ranked(columns, f"Predicted JxT per 90 with {whom}, {club.season}.")


def clubs_for(
    lake: Lake,
    player: str,
    *,
    from_league: str | None = None,
    league: str | None = None,
    season: str | None = None,
) -> pd.DataFrame:
    """The other teams of a player's pool, ranked as `scout` would rate him for each."""
    who = find_player(lake, player, league, season, needs=["player_profiles"])
    market = Market(lake, who)
    own = _main_profiles(market.players[market.players["player_id"] == who.player_id])
    if own.empty:
        raise NotEnoughData(f"{who.player_name} has no open-play touch in {who.season} to go on.")
    others = _in_league(lake, market.players[market.players["team_id"] != who.team_id], from_league)
    others = others[others["player_id"] != who.player_id]
    clubs, places = [], []
    for _, squad in others.groupby(["league", "season", "team_id"]):
        with suppress(NotEnoughData):
            places.append(_places(market, squad, own))
            clubs.append(squad.iloc[0][["team_name", "league", "team_id"]])
    if not clubs:
        raise NotEnoughData(f"No other team there has an eleven to compare {who.player_name} with.")
    rows = pd.DataFrame(clubs).reset_index(drop=True)
    about = f"Predicted JxT per 90 of {who.player_name} with each team's other ten, {who.season}."
    fit = _fit(market, *map(np.concatenate, zip(*places, strict=True)))
    return _ranked([rows[["team_name", "league"]], fit, rows[["team_id"]]], about)


def _places(
    market: Market, players: pd.DataFrame, candidates: pd.DataFrame
) -> tuple[np.ndarray, ...]:
    """As profile rows: the candidates, whom each would replace, and the ten who would remain."""
    squad = Squad(players, regular_share=market.settings.regular_share)
    eleven = squad.most_used()
    slots = squad.slots_for(eleven, minutes_by_role(candidates), candidates[["x", "y"]].to_numpy())
    starters = players.index.to_numpy()[eleven.picked]
    others = np.array([np.delete(starters, slot) for slot in range(len(starters))])
    return candidates.index.to_numpy(), starters[slots], others[slots]


def _fit(
    market: Market, candidates: np.ndarray, replaced: np.ndarray, partners: np.ndarray
) -> pd.DataFrame:
    fit = market.chemistry(candidates, partners)
    incumbents, first, which = np.unique(replaced, return_index=True, return_inverse=True)
    at_present = market.chemistry(incumbents, partners[first])["chemistry"].to_numpy()[which]
    names = market.players["player_name"].loc[replaced].to_numpy()
    return fit.assign(replaces=names, gain=fit["chemistry"] - at_present)


def _shortlist(lake: Lake, players: pd.DataFrame, taken: set[str], wanted: Filters) -> pd.DataFrame:
    rows = _main_profiles(players)
    usual = min(USUAL_MINUTES, USUAL_SHARE * players["minutes"].max())
    if wanted.candidates:
        named = [pick_player(players, name).player_id for name in wanted.candidates]
        rows, usual = rows[rows["player_id"].isin(named)], 0
        if len(present := rows["player_name"][rows["player_id"].isin(taken)]):
            raise UserError(
                f"{present.iloc[0]} is in the squad, or a partner, and so no candidate."
            )
    least = usual if wanted.min_minutes is None else wanted.min_minutes
    rows = rows[(rows["minutes"] >= least) & ~rows["player_id"].isin(taken)]
    rows = _in_league(lake, rows, wanted.from_league)
    if wanted.position:
        rows = rows[_plays(rows, wanted.position)]
    if wanted.min_age is not None or wanted.max_age is not None:
        if players["age"].isna().all():
            raise UserError("This source gives no dates of birth, so age cannot be a filter.")
        oldest = np.inf if wanted.max_age is None else wanted.max_age
        rows = rows[rows["age"].astype(float).between(wanted.min_age or 0, oldest)]
    if rows.empty:
        raise UserError(f"No player with {least:.0f} minutes or more passes those filters.")
    return rows


def _main_profiles(players: pd.DataFrame) -> pd.DataFrame:
    """Each player as he was at the team where he played most, listed under his latest."""
    main = players.sort_values("minutes", ascending=False, kind="stable").drop_duplicates(
        "player_id"
    )
    latest = players.drop_duplicates("player_id").set_index("player_id")
    club = ["team_id", "team_name", "league"]
    return main.drop(columns=club).join(latest[club], on="player_id")


def _in_league(lake: Lake, rows: pd.DataFrame, league: str | None) -> pd.DataFrame:
    return rows[rows["league"] == lake.league_seasons(league)[0].league] if league else rows


def _plays(rows: pd.DataFrame, typed: str) -> pd.Series:
    if typed.upper() in POSITIONS:
        return rows["position"] == typed.upper()
    part = typed.lower().replace("center", "centre").replace("-", "_").replace(" ", "_")
    if not (roles := [role for role in ROLES if f"_{part}_" in f"_{role}_"]):
        raise UserError(f'"{typed}" is no position. Choose from {", ".join([*POSITIONS, *ROLES])}.')
    return rows["role"].isin(roles)


def _ranked(columns: list[pd.DataFrame], about: str) -> pd.DataFrame:
    rows = pd.concat(columns, axis=1)
    rows.attrs["about"] = about
    return rows.sort_values("chemistry", ascending=False, kind="stable", ignore_index=True)
