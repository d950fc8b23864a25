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
# Kept out of style_counts, which would else be counted again whenever xG is fitted again.
CHANCES = """
    select
        player_id, appearance % 2 = 1 as is_odd,
        unnest(['npxg', 'xa']) as feature, unnest([npxg, xa]) as amount
    from player_match_stats
    inner join match_counts using (league, season, match_id, team_id, player_id)
    semi join (select distinct league, season from style_counts) using (league, season)
"""
COUNTS = f"""
    select player, is_odd::integer as half, feature, amount
    from (from style_counts union all by name {CHANCES})
    inner join numbered using (player_id)
    where amount is not null
"""


def run(inputs: Inputs) -> Outputs:
    spells = inputs.sql(SPELLS)
    players = spells.drop_duplicates("player_id", ignore_index=True)
    inputs.connection.register("numbered", players[["player_id"]].reset_index(names="player"))
    rows = inputs.sql(COUNTS)
    numbers, features = pd.factorize(rows["feature"], sort=True)
    counts = np.zeros((2, len(players), len(features)))
    np.add.at(counts, (rows["half"], rows["player"], numbers), rows["amount"].to_numpy())
    minutes, counts = counts[:, :, features.get_loc("minutes")], counts[:, :, features != "minutes"]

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
