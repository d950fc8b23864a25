"""Place a pool's players by style, and list the nearest to each."""

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.scoring import score_frame
from football_dag.models.style.evaluation import score_styles
from football_dag.models.style.space import fit_space, in_role_units, nearest, similarity
from football_dag.pipeline.inputs import Inputs, Outputs

LISTED, LEAST_PLAYERS = 10, 30
# A regular has this many minutes in his odd matches and in his even, or this share of the most.
HALF_MINUTES, HALF_SHARE = 450, 0.3
# Below this share of a regular's minutes, a player's rates say too little to give him a style.
LEAST_SHARE = 0.3

SPELLS = """
    select league, season, team_id, team_name, player_id, player_name, coalesce(role, '') as role
    from player_stats
    semi join style_counts using (league, season, team_id, player_id)
    order by player_id, minutes desc, league, team_id
"""
COUNTS = """
    select
        player, is_odd::integer as half, number, sum(amount order by league, team_id) as amount
    from style_counts
    inner join numbered using (player_id)
    inner join (
        select feature, row_number() over (order by feature != 'minutes', feature) - 1 as number
        from (select distinct feature from style_counts)
    ) using (feature)
    group by all
"""


def run(inputs: Inputs) -> Outputs:
    spells = inputs.sql(SPELLS)
    players = spells.drop_duplicates("player_id", ignore_index=True)
    inputs.connection.register("numbered", players[["player_id"]].reset_index(names="player"))
    rows = inputs.sql(COUNTS)
    counts = np.zeros((2, len(players), rows["number"].max() + 1))
    counts[rows["half"], rows["player"], rows["number"]] = rows["amount"]
    minutes, counts = counts[:, :, 0], counts[:, :, 1:]

    least = min(HALF_MINUTES, HALF_SHARE * minutes.min(axis=0).max())
    is_regular = minutes.min(axis=0) >= max(least, 1)
    if is_regular.sum() < LEAST_PLAYERS:
        raise NotEnoughData(f"styles need {LEAST_PLAYERS} players with two matches or more")
    even, odd = 90 * counts[:, is_regular] / minutes[:, is_regular, None]
    places = fit_space(odd, even).place(90 * counts.sum(axis=0) / minutes.sum(axis=0)[:, None])
    places = in_role_units(places, players["role"].to_numpy(), is_regular)

    has_style = minutes.sum(axis=0) >= LEAST_SHARE * 2 * least
    styles = players[["player_id"]].assign(style=list(places))[has_style]
    own = spells[["league", "season", "team_id", "player_id"]]
    return {
        "player_styles": own.merge(styles),
        "similar_players": own.merge(_nearest(players, places, has_style, is_regular)),
        "similarity_scores": score_frame(score_styles(odd, even, least, inputs.seed)),
    }


def _nearest(
    players: pd.DataFrame, places: np.ndarray, has_style: np.ndarray, is_regular: np.ndarray
) -> pd.DataFrame:
    found, apart = nearest(places[has_style], places[is_regular], LISTED + 1)
    pairs = players[is_regular].iloc[found.ravel()].add_prefix("similar_")
    pairs["player_id"] = players["player_id"][has_style].repeat(found.shape[1]).to_numpy()
    pairs["similarity"] = similarity(apart.ravel())
    pairs = pairs[pairs["player_id"] != pairs["similar_player_id"]].reset_index(drop=True)
    pairs["rank"] = pairs.groupby("player_id").cumcount() + 1
    return pairs[pairs["rank"] <= LISTED]
