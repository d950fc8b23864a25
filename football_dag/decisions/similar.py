"""Who plays like a player."""

import numpy as np
import pandas as pd

from football_dag.decisions.figures import FACTS, figures_for, ranked
from football_dag.decisions.market import Filters, Market
from football_dag.decisions.names import Directory, narrow
from football_dag.decisions.squads import not_built
from football_dag.errors import NotEnoughData
from football_dag.lake.lake import Lake
from football_dag.models.style.space import similarity


def similar(
    lake: Lake,
    player: str,
    filters: Filters | None = None,
    *,
    top: int | None = None,
    sort: str | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> pd.DataFrame:
    """The players of his pool, the most alike in role and style first. `sort` orders the `top`."""
    directory = Directory(lake)
    [who] = directory.players([player], narrow(lake, league, season, source), ["player_styles"])
    market = Market(lake, directory, who)
    styles = market.read("select distinct on (player_id) player_id, style from player_styles")
    if styles.empty:
        raise not_built(lake, "player_styles", who)
    styles = styles.set_index("player_id")["style"]
    if who.player_id not in styles.index:
        raise NotEnoughData(f"{who.player_name} played too little in {who.season} to have a style.")
    apart = ((np.stack(styles.tolist()) - styles[who.player_id]) ** 2).sum(axis=1, dtype=float)
    likeness = pd.Series(similarity(apart), styles.index, name="similarity")
    rows = market.shortlist(filters or Filters(), {who.player_id})
    rows = rows.join(likeness, on="player_id", how="inner")
    if rows.empty:
        raise NotEnoughData("Those who pass the filters played too little to have a style.")
    rows = rows.nlargest(top or len(rows), "similarity")
    figures = figures_for(market.main[market.main["player_id"] == who.player_id])
    columns = [*FACTS, "similarity", *figures, "xpar", "player_id", "team_id"]
    about = [who.where, "Similarity is 1 for the same style, and 0.5 for a typical pair of a role."]
    return ranked(rows, columns, sort or "similarity", about)
