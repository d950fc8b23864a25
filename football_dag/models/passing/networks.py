"""Tables of network measures, for each match and for the season's passes taken together."""

import numpy as np
import pandas as pd

from football_dag.models.passing import centrality
from football_dag.models.passing.season import Season


def by_match(season: Season) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The players' measures and the teams'."""
    keys = season.sides[["match_id", "team_id"]]
    return _measure(keys, season.player_ids, season.results.passes)


def by_season(season: Season) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The players' measures and the teams'."""
    lineups = season.lineups
    player_ids = np.full(lineups.squads, None)
    player_ids[lineups.players] = season.player_ids
    passes = np.zeros((*lineups.squads, lineups.squads[1]))
    np.add.at(passes, lineups.pairs, season.results.passes)
    return _measure(season.sides[["team_id"]].drop_duplicates(), player_ids, passes)


def _measure(
    keys: pd.DataFrame, player_ids: np.ndarray, passes: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame]:
    present = pd.notna(player_ids)
    measures = centrality.player_measures(passes, present)
    players = keys.take(np.nonzero(present)[0]).assign(
        player_id=player_ids[present],
        **{name: values[present] for name, values in measures.items()},
    )
    count = np.maximum(present.sum(axis=1), 1)
    teams = keys.assign(
        passes=passes.sum(axis=(1, 2)),
        mean_degree=measures["degree"].sum(axis=1) / count,
        clustering=measures["clustering"].sum(axis=1) / count,
        centralisation=centrality.centralisation(passes, present),
    )
    return players, teams
