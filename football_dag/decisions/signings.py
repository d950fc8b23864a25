"""What a signing would bring to an eleven: whom he replaces, the points, and the chemistry."""

import json
from typing import NamedTuple

import numpy as np
import pandas as pd

from football_dag.decisions.market import Market
from football_dag.decisions.squads import not_built, points_per_goal
from football_dag.models.chemistry.features import build_profiles
from football_dag.models.chemistry.formations import slots_for
from football_dag.models.chemistry.intervals import Spread
from football_dag.models.chemistry.synergy import MATCHES, signing_synergy

TEAM = ["league", "season", "team_id"]
NORMAL_95 = 1.96
ELEVENS = """
    select league, season, team_id, formation, list(player_id order by slot)
    from usual_elevens group by all
"""


class Swaps(NamedTuple):
    """As rows of the market's `players`: who comes, who makes way, and the ten who remain."""

    signings: np.ndarray
    replaced: np.ndarray
    partners: np.ndarray


class Signings:
    """The rows that it is given are the market's, and keep its index."""

    def __init__(self, market: Market) -> None:
        self._market = market
        zones = market.read("select * from profile_zones")
        if zones.empty:
            raise not_built(market.lake, "profile_zones", market.who)
        self._profiles = build_profiles(zones)
        self._elevens = {tuple(row[:3]): row[3:] for row in market.read(ELEVENS).to_numpy()}
        self._profile_of = self._profiles.rows_of(market.players)

    def swaps(
        self, players: pd.DataFrame, candidates: pd.DataFrame, replace: int | None = None
    ) -> Swaps:
        """Into the most-used eleven of `players`, each for the weakest in his role or `replace`."""
        team = tuple(players[TEAM].iloc[0])
        if team not in self._elevens:
            raise not_built(self._market.lake, "usual_elevens", self._market.who)
        formation, ids = self._elevens[team]
        eleven = players.iloc[pd.Index(players["player_id"]).get_indexer(ids)]
        starters = eleven.index.to_numpy(copy=True)
        if replace is None:
            slots = slots_for(candidates["role"], formation, eleven)
        elif replace in starters:
            slots = np.full(len(candidates), starters.tolist().index(replace))
        else:
            [slot] = slots_for(players["role"][[replace]], formation, eleven)
            slots, starters[slot] = np.full(len(candidates), slot), replace
        others = np.array([np.delete(starters, slot) for slot in range(len(starters))])
        return Swaps(candidates.index.to_numpy(), starters[slots], others[slots])

    def has_eleven(self, team: tuple) -> bool:
        return team in self._elevens

    def points(self, swaps: Swaps) -> pd.DataFrame:
        """Over a season of `MATCHES`, with a 95% interval from the doubt about the two players."""
        market = self._market
        price = points_per_goal(market.lake, market.who, market.players)
        columns = ["league", "player_name", "xpar_p90", "xpar_p90_sd"]
        new, old = (market.players[columns].iloc[rows] for rows in swaps[:2])
        own = new["xpar_p90"].to_numpy() - old["xpar_p90"].to_numpy()
        leagues = price * (market.strength_of(new) - market.strength_of(old)) / 11
        synergy = price * signing_synergy(self._profiles, *(self._profile_of[s] for s in swaps))
        added = MATCHES * (own + leagues + synergy)
        doubt = np.hypot(new["xpar_p90_sd"].to_numpy(), old["xpar_p90_sd"].to_numpy())
        return pd.DataFrame(
            {
                "replaces": old["player_name"].to_numpy(),
                "points_added": added,
                "points_added_low": added - MATCHES * NORMAL_95 * doubt,
                "points_added_high": added + MATCHES * NORMAL_95 * doubt,
                "synergy": MATCHES * synergy,
            }
        )

    def gains(self, swaps: Swaps) -> pd.DataFrame:
        """Chemistry with the ten, and by how much it is more than that of the player replaced."""
        fit = self.chemistry(swaps.signings, swaps.partners)
        incumbents, first, which = np.unique(swaps.replaced, return_index=True, return_inverse=True)
        now = self.chemistry(incumbents, swaps.partners[first])["chemistry"].to_numpy()[which]
        names = self._market.players["player_name"].to_numpy()[swaps.replaced]
        return fit.assign(replaces=names, gain=fit["chemistry"] - now)

    def chemistry(self, players: np.ndarray, partners: np.ndarray) -> pd.DataFrame:
        """Each player's predicted JxT per 90 with his row of partners, summed; with intervals."""
        from football_dag.models.chemistry.predictor import Predictor, describe_pairs

        stored = self._market.read("select booster, spread from chemistry_predictor limit 1")
        if stored.empty:
            raise not_built(self._market.lake, "chemistry_predictor", self._market.who)
        count = partners.shape[1]
        a, b = self._profile_of[np.repeat(players, count)], self._profile_of[partners.ravel()]
        pairs = describe_pairs(self._profiles, pd.DataFrame({"a": a, "b": b}))
        predicted = Predictor.from_bytes(stored["booster"][0]).predict(pairs.features)
        minutes = self._market.lake.settings.chemistry.interval_minutes
        team = self._profiles.who["team_id"].to_numpy()
        low, high = Spread(**json.loads(stored["spread"][0])).margins(
            pairs.frame.assign(predicted=predicted, shared_minutes=minutes),
            count,
            is_signing=team[a] != team[b],
        )
        sums = np.stack([predicted, predicted + low, predicted + high]).reshape(3, -1, count).sum(2)
        return pd.DataFrame(sums.T, columns=["chemistry", "chemistry_low", "chemistry_high"])
