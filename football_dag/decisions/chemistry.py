"""Who combines with whom: a team's JxT network over any range of dates."""

from dataclasses import dataclass
from datetime import date

import pandas as pd

from football_dag.decisions.names import Team, find_team, narrow
from football_dag.decisions.squads import league_season_of, not_built
from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.models.chemistry.network import centrality, pair_matrix

IN_RANGE = """
    team_id = $team
    and match_id in (select match_id from matches where kickoff::date between $first and $last)
"""
PAIRS = f"""
    select
        player_a_id, max(player_a_name) as player_a_name,
        player_b_id, max(player_b_name) as player_b_name,
        sum(shared_minutes) as shared_minutes, sum(links)::integer as links, sum(jxt) as jxt,
        90 * sum(jxt) / sum(shared_minutes) as jxt_p90
    from jxt_matches where {IN_RANGE}
    group by all
    order by jxt desc, player_a_id, player_b_id
"""
PLAYERS = f"""
    select
        player_id, max(stints.player_name) as player_name,
        sum(end_minute - start_minute) as minutes,
        weighted_avg(x, touches) as x, weighted_avg(y, touches) as y
    from stints left join match_roles using (match_id, team_id, player_id) where {IN_RANGE}
    group by all
"""


@dataclass(frozen=True)
class Network:
    team: Team
    pairs: pd.DataFrame  # the strongest first
    players: pd.DataFrame  # the most central first, with mean positions for drawing

    def matrix(self, column: str = "shared_minutes") -> pd.DataFrame:
        """A column of `pairs`, by player id in the order of `players`."""
        order = self.players["player_id"].tolist()
        return pair_matrix(self.pairs, column).loc[order, order]


def network(
    lake: Lake,
    team: str,
    first: date | None = None,
    last: date | None = None,
    *,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> Network:
    """Over the matches from `first` to `last`, both included; with neither, over one season."""
    club = find_team(lake, team, league, season, source, needs=["jxt_matches"])
    within = [league_season_of(lake, club)]
    if first or last:
        within = narrow(lake, league, season, club.source)
    dates = {"team": club.team_id, "first": first or date.min, "last": last or date.max}
    pairs, players = (lake.sql(query, dates, within=within) for query in (PAIRS, PLAYERS))
    if players.empty and (first or last):
        raise UserError(f"The lake has no match of {club.team_name} in that range of dates.")
    if pairs.empty:
        raise not_built(lake, "jxt_matches", club)
    players = players.merge(centrality(pairs))
    order = players.sort_values(["centrality", "player_id"], ascending=[False, True])
    return Network(club, pairs, order.reset_index(drop=True))
