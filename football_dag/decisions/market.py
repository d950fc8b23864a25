"""The players of a pool, and the stored predictor that says how any of them would combine."""

import json

import numpy as np
import pandas as pd

from football_dag.decisions.names import Player, Team
from football_dag.decisions.squads import not_built, pool_of
from football_dag.lake.lake import Lake
from football_dag.models.chemistry.features import build_profiles
from football_dag.models.chemistry.intervals import Spread
from football_dag.models.chemistry.predictor import Predictor, describe_pairs
from football_dag.models.chemistry.squad import with_departures

# Ratings that the lake lacks come out null.
PLAYERS = """
    select
        player_profiles.*, players.full_name,
        date_sub('year', players.birth_date, (max(last_kickoff) over ())::date) as age,
        xpar.xpar, got.got_indirect_p90
    from player_profiles
    inner join players using (league, season, player_id)
    left join xpar using (league, season, team_id, player_id)
    left join (select * from got_players where is_best_slot) as got
        using (league, season, team_id, player_id)
    order by player_profiles.last_kickoff desc, league, team_id, player_id
"""


class Market:
    """`players` has a row per player and team, the latest first, indexed by his profile's row."""

    def __init__(self, lake: Lake, who: Team | Player) -> None:
        pool = pool_of(lake, who)
        stored = lake.sql("select booster, spread from chemistry_predictor limit 1", within=pool)
        if stored.empty:
            raise not_built(lake, "chemistry_predictor", who)
        self.settings = lake.settings.chemistry
        self._predictor = Predictor.from_bytes(stored["booster"][0])
        self._spread = Spread(**json.loads(stored["spread"][0]))
        self._profiles = build_profiles(lake.sql("select * from profile_zones", within=pool))
        players = with_departures(lake.sql(PLAYERS, within=pool))
        self.players = players.set_axis(self._profiles.rows_of(players)).drop(-1, errors="ignore")

    def chemistry(self, players: np.ndarray, partners: np.ndarray) -> pd.DataFrame:
        """Each player's predicted JxT per 90 with his row of partners, summed; with intervals."""
        count = partners.shape[1]
        a, b = np.repeat(players, count), partners.ravel()
        pairs = describe_pairs(self._profiles, pd.DataFrame({"a": a, "b": b}))
        predicted = self._predictor.predict(pairs)
        team = self._profiles.who["team_id"].to_numpy()
        low, high = self._spread.margins(
            pairs.frame.assign(predicted=predicted, shared_minutes=self.settings.interval_minutes),
            count,
            is_signing=team[a] != team[b],
        )
        sums = np.stack([predicted, predicted + low, predicted + high]).reshape(3, -1, count).sum(2)
        return pd.DataFrame(sums.T, columns=["chemistry", "chemistry_low", "chemistry_high"])
