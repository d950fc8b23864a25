"""Each team's most-used and best elevens, in its usual formation."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.chemistry.formations import with_departures
from football_dag.models.chemistry.places import APPEARANCES
from football_dag.models.chemistry.squad import Eleven, Squad
from football_dag.pipeline.inputs import Inputs, Outputs

TEAM = ["league", "season", "team_id"]
PLAYERS = """
    select player_profiles.*, xpar_p90
    from player_profiles left join xpar using (league, season, team_id, player_id)
    order by league, season, team_id, player_id
"""


def run(inputs: Inputs) -> Outputs:
    squads = _by_team(with_departures(inputs.sql(PLAYERS)))
    played = _by_team(inputs.sql(APPEARANCES))
    pair = ["player_a_id", "player_b_id", "chemistry", "shared_minutes"]
    prices = inputs.sql("select value from win_model where term = 'points_per_goal'")["value"]
    price, share = next(iter(prices), None), inputs.settings.chemistry.regular_share
    usual, best = [], []
    for team, pairs in _by_team(inputs.table("pair_chemistry", [*TEAM, *pair])).items():
        squad = Squad(squads[team], pairs, share, price, played[team])
        with suppress(NotEnoughData):
            most_used = squad.most_used()
            keys = dict(zip(TEAM, team, strict=True), formation=most_used.formation)
            usual.append(squad.describe(most_used) | keys)
            if squads[team]["xpar_p90"].notna().any():
                best.append(_best(squad, most_used) | keys)
    if not usual:
        raise NotEnoughData("no team has a known goalkeeper and ten outfield players")
    return {
        "usual_elevens": _stacked(usual),
        "best_elevens": _stacked(best) if best else "the players have no xPAR yet",
    }


def _best(squad: Squad, most_used: Eleven) -> dict[str, object]:
    best = squad.best()
    return squad.describe(best) | {
        "is_most_used": np.isin(best.picked, most_used.picked),
        "eleven_value": best.value,
        "most_used_value": most_used.value,
        "eleven_chemistry": best.chemistry,
        "most_used_chemistry": most_used.chemistry,
    }


def _by_team(rows: pd.DataFrame) -> dict[Any, pd.DataFrame]:
    """With text as Python's own, which pandas looks up several times faster in a few rows."""
    own = rows.drop(columns=TEAM)
    own = own.astype(dict.fromkeys(own.select_dtypes("str"), object))
    return {team: own.take(chosen) for team, chosen in rows.groupby(TEAM).indices.items()}


def _stacked(elevens: list[dict[str, Any]]) -> pd.DataFrame:
    """From columns that hold a value for each slot, or one for the whole eleven."""
    columns = {name: [np.broadcast_to(each[name], 11) for each in elevens] for name in elevens[0]}
    return pd.DataFrame({name: np.concatenate(parts) for name, parts in columns.items()})
