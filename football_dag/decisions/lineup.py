"""Whom to field: the eleven worth the most points, or the one with the most chemistry."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.decisions.names import Directory, Team, narrow
from football_dag.decisions.squads import (
    NEEDS,
    is_by_chemistry,
    is_of,
    league_season_of,
    points_per_goal,
    pool_of,
    team_rows,
)
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.models.chemistry.formations import with_departures
from football_dag.models.chemistry.places import APPEARANCES
from football_dag.models.chemistry.squad import Squad

PLAYERS = """
    select player_profiles.*, columns('^xpar_p90')
    from player_profiles left join xpar using (league, season, team_id, player_id)
"""


@dataclass(frozen=True)
class Lineup:
    """`value` is points above replacements in 38 matches, and `chemistry` the JxT per 90 of an
    eleven's 55 pairs. `gain` and the substitutions' `cost` are in whichever it was picked `by`."""

    team: Team
    by: str
    formation: str
    players: pd.DataFrame
    value: float
    chemistry: float
    most_used_formation: str
    most_used_value: float
    most_used_chemistry: float
    left_out: list[str]  # of the most-used eleven
    substitutions: pd.DataFrame  # the least costly first

    @property
    def gain(self) -> float:
        if self.by == "value":
            return self.value - self.most_used_value
        return self.chemistry - self.most_used_chemistry

    def rows(self) -> pd.DataFrame:
        """Everything as one table: a row per starter, with his best substitute and the totals."""
        changes = self.substitutions.set_index("role")[["substitute_name", "substitute_id", "cost"]]
        rows = self.players.join(changes, on="role").assign(
            formation=self.formation,
            eleven_chemistry=self.chemistry,
            most_used_chemistry=self.most_used_chemistry,
        )
        if self.by == "value":
            return rows.assign(eleven_value=self.value, most_used_value=self.most_used_value)
        return rows.drop(columns=["value", "synergy"])


def lineup(
    lake: Lake,
    team: str,
    formation: str | None = None,
    *,
    ruled_in: Sequence[str] = (),
    ruled_out: Sequence[str] = (),
    by: str = "value",
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> Lineup:
    """The best eleven of a team in a formation, by default its usual one. Names are as typed."""
    directory = Directory(lake)
    [club] = directory.teams([team], narrow(lake, league, season, source), NEEDS)
    pairs = team_rows(lake, "pair_chemistry", club)
    profiles = with_departures(lake.sql(PLAYERS, within=pool_of(lake, club)))
    players = profiles[is_of(profiles, club)].sort_values("player_id")
    names = players.set_index("player_id")["player_name"]
    wanted, unwanted = (directory.in_squad(club, typed) for typed in (ruled_in, ruled_out))
    for typed, player_id in zip(ruled_in, wanted, strict=True):
        if player_id in unwanted or player_id not in names:
            why = "is ruled both in and out" if player_id in unwanted else "has no known role"
            raise UserError(f"{names.get(player_id, typed)} {why}.")
    price = None if is_by_chemistry(by) else points_per_goal(lake, club, players)
    played = lake.sql(APPEARANCES, within=[league_season_of(lake, club)])
    played = played[is_of(played, club)]
    squad = Squad(players, pairs, lake.settings.chemistry.regular_share, price, played)
    try:
        best, most_used = squad.best(formation, wanted, unwanted), squad.most_used()
    except NotEnoughData as reason:
        raise UserError(f"No eleven of {club.team_name} is possible: {reason}.") from reason
    eleven = pd.DataFrame(squad.describe(best))
    eleven.insert(2, "player_name", eleven["player_id"].map(names))
    changes = squad.substitutions(best)
    changes.insert(1, "player_name", changes["player_id"].map(names))
    changes.insert(2, "substitute_name", changes["substitute_id"].map(names))
    return Lineup(
        team=club,
        by=str(by),
        formation=best.formation,
        players=eleven.assign(is_most_used=np.isin(best.picked, most_used.picked)),
        value=best.value,
        chemistry=best.chemistry,
        most_used_formation=most_used.formation,
        most_used_value=most_used.value,
        most_used_chemistry=most_used.chemistry,
        left_out=names.iloc[np.setdiff1d(most_used.picked, best.picked)].tolist(),
        substitutions=changes,
    )
