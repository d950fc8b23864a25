"""The two elevens of a match that is to be forecast, with the changes that the user asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from football_dag.decisions.meetings import Meeting
from football_dag.decisions.names import pick_player
from football_dag.errors import NotEnoughData, UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.models.forecast.squads import POSITIONS, RESERVE_KEEPER, Squad, squads_of


@dataclass(frozen=True)
class TeamSheet:
    """Elevens are masks over the squad."""

    team_id: str
    team_name: str
    is_home: bool
    squad: Squad
    names: pd.Series
    seen: int
    real: np.ndarray | None
    ruled_in: list[str]
    ruled_out: list[str]

    @cached_property
    def unchanged(self) -> np.ndarray:
        return self.squad.likely_eleven(self.seen) if self.real is None else self.real

    @cached_property
    def eleven(self) -> np.ndarray:
        return self.choose(self.ruled_out)

    def choose(self, ruled_out: list[str]) -> np.ndarray:
        eleven = self.squad.changed(self.seen, self.unchanged, self.ruled_in, ruled_out)
        if eleven.sum() < min(11, self.unchanged.sum()):
            raise UserError(f"That leaves {self.team_name} with too few players for an eleven.")
        return eleven

    def changed(self, expected_goals: np.ndarray, old: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The match's expected goals, if this side fields the `new` eleven for the `old`."""
        gain = self.squad.worth(self.seen, new) - self.squad.worth(self.seen, old)
        return expected_goals * np.exp(np.array([gain, -gain]) / (2 if self.is_home else -2))

    def rows(self) -> pd.DataFrame:
        line = self.squad.position_at(self.seen, is_named=self.real is not None)
        unchanged = np.where(self.unchanged & (self.real is not None), "real", "likely")
        players = pd.DataFrame(
            {
                "team_id": self.team_id,
                "team_name": self.team_name,
                "player_id": self.names.index,
                "player_name": self.names.to_numpy(),
                "position": pd.Series(POSITIONS).reindex(line).to_numpy(),
                "line": line % (len(POSITIONS) + 1),
                "rating": self.squad.ratings[self.seen].round(4),
                "basis": np.where(self.names.index.isin(self.ruled_in), "given", unchanged),
            }
        )
        return players[self.eleven].sort_values(["line", "player_name"])


def read_team_sheets(
    lake: Lake, meeting: Meeting, named: Sequence[Sequence[str]], without: Sequence[str]
) -> list[TeamSheet]:
    """The home side's and the away side's, or none if either has no line-up to go by."""
    match = meeting.fixture.iloc[0]
    teams = {match.home_team_id: match.home_team_name, match.away_team_id: match.away_team_name}
    appearances = lake.sql(
        """
        select forecast_appearances.*, full_name, team_name
        from forecast_appearances
        left join players using (player_id)
        left join teams using (team_id)
        order by kickoff desc
        """,
        within=[meeting.league_season],
    )
    own = appearances[appearances.team_id.isin(teams)]
    known = own[own.kickoff <= match.kickoff] if match.is_played else own
    if lacking := [name for team_id, name in teams.items() if team_id not in set(known.team_id)]:
        if without or any(named):
            raise NotEnoughData(f"{lacking[0]} has no line-up yet this season to make changes to.")
        return []
    earlier = lake.sql(
        "select * from forecast_appearances", within=_last_pool(lake, meeting.league_season)
    )
    squads = squads_of(appearances, earlier, teams)
    out = [pick_player(own, name, "player of either team").player_id for name in without]
    sheets = []
    for (team_id, team_name), typed in zip(teams.items(), named, strict=True):
        squad, players = squads[team_id], own[own.team_id == team_id]
        names = players.groupby("player_id").player_name.first().reindex(squad.player_ids)
        names[RESERVE_KEEPER] = "A reserve keeper"
        seen = known.match_id[
            (known.team_id == team_id) & (known.match_id != match.match_id)
        ].nunique()
        sheet = TeamSheet(
            team_id=team_id,
            team_name=team_name,
            is_home=team_id == match.home_team_id,
            squad=squad,
            names=names.fillna(names.index.to_series()),
            seen=seen,
            real=squad.started[seen] if match.match_id in squad.match_ids else None,
            ruled_in=_ruled_in(players, team_name, typed, out),
            ruled_out=[player_id for player_id in dict.fromkeys(out) if player_id in names],
        )
        sheets.append(sheet)
    return sheets


def _last_pool(lake: Lake, of: LeagueSeason) -> list[LeagueSeason]:
    earlier = [each for each in lake.league_seasons() if each.pool.precedes(of.pool)]
    last = max((each.pool for each in earlier), default=None)
    return [each for each in earlier if each.pool == last]


def _ruled_in(
    players: pd.DataFrame, team_name: str, typed: Sequence[str], ruled_out: list[str]
) -> list[str]:
    ruled_in = [pick_player(players, name, f"{team_name} player").player_id for name in typed]
    if len(ruled_in) > 11:
        raise UserError(f"{len(ruled_in)} players are named for {team_name}; eleven can start.")
    for place, (name, player_id) in enumerate(zip(typed, ruled_in, strict=True)):
        if player_id in ruled_out or player_id in ruled_in[:place]:
            raise UserError(f'"{name}" is named twice, or both to start and to be left out.')
    return ruled_in
