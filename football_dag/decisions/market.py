"""The players of a pool, all that is known of each, and which of them pass a user's filters."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from football_dag.decisions.names import Directory, Player, Team, narrow
from football_dag.decisions.squads import is_of, not_built, pool_of
from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import choose
from football_dag.models.chemistry.formations import ROLES, with_departures

POSITIONS = ("GK", "DF", "MF", "FW")
FEET = ("left", "right", "both")
SPELL = ["league", "season", "team_id", "player_id"]
# By default a candidate needs this many minutes or, early in a season, this share of the most.
USUAL_MINUTES, USUAL_SHARE = 900, 0.4

PLAYERS = """
    select
        player_profiles.*, players.foot,
        date_sub('year', players.birth_date, (max(last_kickoff) over ())::date) as age,
        got.got_indirect_p90
    from player_profiles
    inner join players using (league, season, player_id)
    left join (select * from got_players where is_best_slot) as got
        using (league, season, team_id, player_id)
    order by player_profiles.last_kickoff desc, league, team_id, player_id
"""
# In goals a match. A club starts from four matches as its league's average.
LEVELS = """
    select
        league, team_id, count(*) as matches,
        sum((goals - goals_against + coalesce(xg - xg_against, goals - goals_against)) / 2)
            / (count(*) + 4) as level
    from team_match_stats
    group by all
"""


@dataclass(frozen=True)
class Filters:
    """`position` is GK, DF, MF, FW or a role. An age or a foot leaves out those whose is unknown.

    `attainable` keeps to the players of clubs that are not clearly better than the buyer.
    """

    position: str | None = None
    min_minutes: float | None = None
    min_age: int | None = None
    max_age: int | None = None
    from_league: str | None = None
    candidates: Sequence[str] = ()
    foot: str | None = None
    attainable: bool = False


class Market:
    """`players` has a row per player and team, the latest first, and `main` a row per player."""

    def __init__(self, lake: Lake, directory: Directory, who: Team | Player) -> None:
        self.lake, self.who, self.pool = lake, who, pool_of(lake, who)
        self._directory = directory
        players = with_departures(self.read(PLAYERS))
        if not is_of(players, who).any():
            raise not_built(lake, "player_profiles", who)
        for table in ("xpar", "player_stats"):
            more = self.read(f"select * from {table}")
            more = more[[*SPELL, *more.columns.difference(players.columns, sort=False)]]
            players = players.merge(more, how="left", on=SPELL)
        self.players = players

    def read(self, query: str) -> pd.DataFrame:
        return self.lake.sql(query, within=self.pool)

    def ids_of(self, names: Sequence[str]) -> list[str]:
        return [self._directory.players([name], self.pool)[0].player_id for name in names]

    @cached_property
    def main(self) -> pd.DataFrame:
        """Each player as he was at the team where he played most, listed under his latest."""
        most_first = self.players.sort_values("minutes", ascending=False, kind="stable")
        main = most_first.drop_duplicates("player_id")
        latest = self.players.drop_duplicates("player_id").set_index("player_id")
        club = ["team_id", "team_name", "league"]
        return main.drop(columns=club).join(latest[club], on="player_id")

    @cached_property
    def league_strengths(self) -> dict[str, float]:
        """Those that the user has given for this pool's leagues, in goals a match."""
        given: dict[str, float] = {}
        for typed, strength in self.lake.settings.scouting.league_strengths.items():
            try:
                named = narrow(self.lake, typed)
            except UserError as error:
                raise UserError(f"settings.toml, league_strengths: {error}") from error
            given |= {each.league: strength for each in named if each in self.pool}
        return given

    def strength_of(self, rows: pd.DataFrame) -> np.ndarray:
        return np.array([self.league_strengths.get(league, 0.0) for league in rows["league"]])

    def in_league(self, rows: pd.DataFrame, league: str | None) -> pd.DataFrame:
        return rows[rows["league"] == choose(self.pool, league)[0].league] if league else rows

    def shortlist(self, wanted: Filters, taken: Collection[str]) -> pd.DataFrame:
        """The rows of `main` that pass the filters, without those who are `taken`."""
        rows, usual = self.main, min(USUAL_MINUTES, USUAL_SHARE * self.players["minutes"].max())
        if wanted.candidates:
            rows, usual = rows[rows["player_id"].isin(self.ids_of(wanted.candidates))], 0
            if len(present := rows["player_name"][rows["player_id"].isin(taken)]):
                raise UserError(f"{present.iloc[0]} is there already, and so no candidate.")
        least = usual if wanted.min_minutes is None else wanted.min_minutes
        rows = rows[(rows["minutes"] >= least) & ~rows["player_id"].isin(taken)]
        rows = self.in_league(rows, wanted.from_league)
        if wanted.position:
            rows = rows[_plays(rows, wanted.position)]
        if wanted.min_age is not None or wanted.max_age is not None:
            self._require("age", "dates of birth")
            oldest = np.inf if wanted.max_age is None else wanted.max_age
            rows = rows[rows["age"].astype(float).between(wanted.min_age or 0, oldest)]
        if wanted.foot:
            if wanted.foot.lower() not in FEET:
                raise UserError(f'"{wanted.foot}" is no foot. Choose from {", ".join(FEET)}.')
            self._require("foot", "player's foot")
            rows = rows[rows["foot"].isin([wanted.foot.lower(), "both"])]
        if wanted.attainable:
            rows = rows[rows["team_id"].isin(self._clubs_within_reach())]
        if rows.empty:
            raise UserError(f"No player with {least:.0f} minutes or more passes those filters.")
        return rows

    def _require(self, column: str, what: str) -> None:
        if self.players[column].isna().all():
            raise UserError(f"{self.who.source} gives no {what}, so {column} cannot be a filter.")

    def _clubs_within_reach(self) -> pd.Index:
        clubs = self.read(LEVELS).sort_values(["matches", "league"])
        clubs = clubs.drop_duplicates("team_id", keep="last").set_index("team_id")
        if self.who.team_id not in clubs.index:
            raise not_built(self.lake, "team_match_stats", self.who)
        levels = clubs["level"] + self.strength_of(clubs)
        return levels.index[levels <= levels[self.who.team_id] + self.lake.settings.scouting.reach]


def _plays(rows: pd.DataFrame, typed: str) -> pd.Series:
    if typed.upper() in POSITIONS:
        return rows["position"] == typed.upper()
    part = typed.lower().replace("center", "centre").replace("-", "_").replace(" ", "_")
    part = "goalkeeper" if part == "keeper" else part
    if part == "full_back":
        return rows["role"].isin(["left_back", "right_back"])
    part = part.removesuffix("er") if part.endswith(("winger", "midfielder")) else part
    if not (roles := [role for role in ROLES if f"_{part}_" in f"_{role}_"]):
        raise UserError(f'"{typed}" is no position. Choose from {", ".join([*POSITIONS, *ROLES])}.')
    return rows["role"].isin(roles)
