"""Whom to sign, and where to go: players and clubs ranked by points added, or by chemistry."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from football_dag.decisions.figures import FACTS, figures_for, ranked
from football_dag.decisions.market import Filters, Market
from football_dag.decisions.names import Directory, Player, Team, narrow
from football_dag.decisions.signings import TEAM, Signings, Swaps
from football_dag.decisions.squads import NEEDS, is_by_chemistry, is_of, league_season_of
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.models.chemistry.synergy import MATCHES

RATINGS = ["xpar", "xt_p90", "got_indirect_p90"]
POINTS = f"Points added in {MATCHES} matches over the player replaced, with a 95% interval."


def scout(
    lake: Lake,
    team: str | None = None,
    partners: Sequence[str] = (),
    filters: Filters | None = None,
    *,
    replace: str | None = None,
    by: str = "value",
    sort: str | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> pd.DataFrame:
    """Candidates for a team, the best first. Names are as typed.

    Each would replace the weakest of the most-used eleven in his role, or `replace`. `by`
    chemistry, they are ranked by predicted JxT per 90 with the other ten, or with `partners`.
    """
    if not (team or partners or replace):
        raise UserError("Name a team to scout for, a player to replace, or those to combine with.")
    if partners and replace:
        raise UserError("--with ranks by chemistry with those players, so nobody is replaced.")
    directory, within = Directory(lake), narrow(lake, league, season, source)
    club: Team | Player
    if team:
        [club] = directory.teams([team], within, NEEDS)
    else:
        club = directory.players([replace] if replace else partners, within, NEEDS)[0]
    market, wanted = Market(lake, directory, club), filters or Filters()
    signings, squad = Signings(market), market.players[is_of(market.players, club)]
    taken, about = set(squad["player_id"][~squad["has_left"]]), [Team(*club[:5]).where]
    if not (is_club := league_season_of(lake, club).kind == "club"):
        about.append("A national team signs nobody: this only compares its players with others.")
    if partners:
        ids = directory.in_squad(club, partners) if team else market.ids_of(partners)
        mates = _profiled(squad if team else market.players, ids, partners)
        candidates = market.shortlist(wanted, {*taken, *ids})
        with_mates = np.tile(mates.index, (len(candidates), 1))
        fit = signings.chemistry(candidates.index.to_numpy(), with_mates)
        about.append(f"Predicted JxT per 90 with {', '.join(mates['player_name'])}.")
    else:
        leaver = None
        if replace:
            ids = (
                [club.player_id]
                if isinstance(club, Player)
                else directory.in_squad(club, [replace])
            )
            leaver = _profiled(squad, ids, [replace]).iloc[0]
            taken.add(leaver["player_id"])
        candidates = _for_place(market.shortlist(wanted, taken), leaver, wanted)
        swaps = signings.swaps(squad, candidates, None if leaver is None else leaver.name)
        fit = _fit(signings, swaps, by, sort)
        about += _explained(market, fit, candidates)
        if is_club and "points_added" in fit and not (wanted.attainable or wanted.candidates):
            about.append("--attainable keeps to players whom a club of this level could sign.")
    rows = pd.concat([candidates.reset_index(drop=True), fit], axis=1)
    columns = [*FACTS, *fit, *figures_for(candidates), *RATINGS, "player_id", "team_id"]
    return ranked(rows, columns, sort or _usual_order(fit), about)


def clubs_for(
    lake: Lake,
    player: str,
    *,
    from_league: str | None = None,
    by: str = "value",
    sort: str | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> pd.DataFrame:
    """The other teams of a player's pool, ranked as `scout` would rate him for each."""
    directory = Directory(lake)
    [who] = directory.players([player], narrow(lake, league, season, source), NEEDS)
    market = Market(lake, directory, who)
    signings, own = Signings(market), _profiled(market.main, [who.player_id], [who.player_name])
    others = market.in_league(market.players, from_league)
    squads = others[others["team_id"] != who.team_id].groupby(TEAM)
    places = [signings.swaps(squad, own) for team, squad in squads if signings.has_eleven(team)]
    if not places:
        raise NotEnoughData(f"No other team there has an eleven to compare {who.player_name} with.")
    swaps = Swaps(*map(np.concatenate, zip(*places, strict=True)))
    clubs = others.loc[swaps.replaced, ["team_name", "league", "team_id"]].reset_index(drop=True)
    fit = _fit(signings, swaps, by, sort)
    about = [who.where, *_explained(market, fit, clubs)]
    columns = ["team_name", "league", *fit, "team_id"]
    return ranked(clubs.join(fit), columns, sort or _usual_order(fit), about)


def _profiled(rows: pd.DataFrame, ids: Sequence[str], names: Sequence[str]) -> pd.DataFrame:
    for player_id, name in zip(ids, names, strict=True):
        if player_id not in set(rows["player_id"]):
            raise NotEnoughData(f"{name} has no open-play touch that season to go on.")
    return rows[rows["player_id"].isin(ids)].drop_duplicates("player_id")


def _for_place(candidates: pd.DataFrame, leaver: pd.Series | None, wanted: Filters) -> pd.DataFrame:
    """Those who play where `leaver` does. Filters can widen that, but never into or out of goal."""
    if leaver is None:
        return candidates
    if wanted.position or wanted.candidates:
        fits = (candidates["role"] == "goalkeeper") == (leaver["role"] == "goalkeeper")
    else:
        fits = candidates["role"] == leaver["role"]
    if not fits.any():
        raise UserError(
            f"Nobody who passes those filters plays where {leaver['player_name']} does."
        )
    return candidates[fits]


def _fit(signings: Signings, swaps: Swaps, by: str, sort: str | None) -> pd.DataFrame:
    if is_by_chemistry(by) or sort in ("chemistry", "gain"):
        return signings.gains(swaps)
    return signings.points(swaps)


def _usual_order(fit: pd.DataFrame) -> str:
    return "chemistry" if "chemistry" in fit else "points_added"


def _explained(market: Market, fit: pd.DataFrame, rows: pd.DataFrame) -> list[str]:
    if "chemistry" in fit:
        return ["Predicted JxT per 90 with the ten who would remain of the most-used eleven."]
    if {market.who.league} >= set(rows["league"]):
        return [POINTS]
    if given := market.league_strengths:
        listed = ", ".join(f"{league} {goals:+g}" for league, goals in given.items())
        return [POINTS, f"League strengths are your own, in goals a match: {listed}."]
    return [
        POINTS,
        "The leagues' strengths are not known, so each is taken as equal. Give yours as "
        "league_strengths under [scouting] in settings.toml.",
    ]
