"""Whom to field: the eleven with the most chemistry."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag.decisions.names import Team, find_team, pick_player
from football_dag.decisions.squads import is_of, pool_of, team_rows
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.models.chemistry.squad import Squad, with_departures


@dataclass(frozen=True)
class Lineup:
    """`chemistry` is the JxT per 90 of an eleven's 55 pairs."""

    team: Team
    formation: str
    players: pd.DataFrame
    chemistry: float
    most_used_formation: str
    most_used_chemistry: float
    left_out: list[str]  # of the most-used eleven
    substitutions: pd.DataFrame  # the least costly first

    @property
    def gain(self) -> float:
        return self.chemistry - self.most_used_chemistry

    def rows(self) -> pd.DataFrame:
        """Everything as one table: a row per starter, with his best substitute and the totals."""
        changes = self.substitutions.set_index("role")[["substitute_name", "substitute_id", "cost"]]
        return self.players.join(changes, on="role").assign(
            formation=self.formation,
            eleven_chemistry=self.chemistry,
            most_used_chemistry=self.most_used_chemistry,
        )


def lineup(
    lake: Lake,
    team: str,
    formation: str | None = None,
    *,
    ruled_in: Sequence[str] = (),
    ruled_out: Sequence[str] = (),
    league: str | None = None,
    season: str | None = None,
) -> Lineup:
    """The best eleven of a team in a formation, by default its usual one. Names are as typed."""
    club = find_team(lake, team, league, season, needs=["pair_chemistry"])
    pairs = team_rows(lake, "pair_chemistry", club)
    query = "select * from player_profiles left join players using (league, season, player_id)"
    profiles = with_departures(lake.sql(query, within=pool_of(lake, club)))
    players = profiles[is_of(profiles, club)].sort_values("player_id")
    names = players.set_index("player_id")["player_name"]
    wanted, unwanted = (
        {pick_player(players, name, f"{club.team_name} player").player_id for name in typed}
        for typed in (ruled_in, ruled_out)
    )
    if both := wanted & unwanted:
        raise UserError(f"{names[min(both)]} is ruled both in and out.")
    squad = Squad(players, pairs, lake.settings.chemistry.regular_share)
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
        formation=best.formation,
        players=eleven.assign(is_most_used=np.isin(best.picked, most_used.picked)),
        chemistry=best.chemistry,
        most_used_formation=most_used.formation,
        most_used_chemistry=most_used.chemistry,
        left_out=names.iloc[np.setdiff1d(most_used.picked, best.picked)].tolist(),
        substitutions=changes,
    )
