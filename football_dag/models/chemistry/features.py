"""Features of a pair, from nothing but each player's own profile, and the same either way round.

The chief one is a gravity model. If A delivers so many balls into a zone, and B takes such a share
of his team's receipts there, A would find B that often; each such link is worth A's usual delivery
to that zone plus B's usual turn from it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from football_dag import pitch
from football_dag.models.chemistry.profiles import ZONE_COLUMNS, ZONES
from football_dag.models.xt.surface import cell_centres

BLUR_IN_ZONES = 0.5
# A profile starts from this much of his team's average player, and of his league's average turn.
PRIOR_MINUTES, PRIOR_TURNS = 90, 15
LARGEST_SHARE = 0.9
PAIRS_AT_ONCE = 1024
TINY = 1e-6
GRAVITY, FLOW = 0, 1  # Columns of the features: expected JxT and links, per 90.


@dataclass(frozen=True)
class Profiles:
    """Row i of each array belongs to row i of `who`: its keys, `minutes` and `xt_p90`."""

    who: pd.DataFrame
    gives: np.ndarray  # [row, (balls, their own xT, their usual xT), zone] per 90
    takes: np.ndarray  # [row, (share of receipts, times his xT, times the usual xT), zone]
    presence: np.ndarray  # [row, zone]: square roots of how his receipts are spread
    side: np.ndarray  # metres left of centre
    traits: np.ndarray  # [row, trait], the first being how far up the pitch he plays

    def rows_of(self, frame: pd.DataFrame, player_column: str = "player_id") -> np.ndarray:
        """Each row's profile, or -1."""
        key = [column for column in self.who if column not in ("minutes", "xt_p90")]
        wanted = frame[[player_column if column == "player_id" else column for column in key]]
        return pd.MultiIndex.from_frame(self.who[key]).get_indexer(pd.MultiIndex.from_frame(wanted))


def build_profiles(zones: pd.DataFrame, by_rounds: bool = False) -> Profiles:
    """From rows of `profile_zones`: whole seasons, or `by_rounds` odd and even ones apart."""
    league = ["league", "season", "is_odd_round"] if by_rounds else ["league", "season"]
    groups = zones.groupby([*league, "team_id", "player_id"], as_index=False)
    who = groups[["minutes", "xt"]].sum()
    who["xt_p90"] = 90 * who.pop("xt") / who["minutes"]
    counts = np.stack([np.stack(zones[column].tolist()) for column in ZONE_COLUMNS], axis=1)
    counts = _sum_by(groups.ngroup().to_numpy(), counts)
    blur = np.kron(*map(_blur, ZONES))
    counts = (counts.reshape(-1, len(blur)) @ blur).reshape(counts.shape)

    minutes = who["minutes"].to_numpy(np.float32)[:, None, None]
    team = who.groupby([*league, "team_id"]).ngroup().to_numpy()
    team_average = (_sum_by(team, counts) / _sum_by(team, minutes))[team]
    rates = 90 * (counts + PRIOR_MINUTES * team_average) / (minutes + PRIOR_MINUTES)
    receipts, receipt_xt, deliveries, delivery_xt = rates.transpose(1, 0, 2)
    team_receipts = 11 * 90 * team_average[:, 0]
    share = (receipts / (team_receipts + TINY)).clip(max=LARGEST_SHARE)

    in_league = who.groupby(league).ngroup().to_numpy()
    totals = _sum_by(in_league, counts)
    usual = (totals[:, 1::2] / (totals[:, ::2] + TINY))[in_league]
    own = (counts[:, 1::2] + PRIOR_TURNS * usual) / (counts[:, ::2] + PRIOR_TURNS)
    # He cannot pass to himself, so his balls are shared among the rest.
    balls = deliveries / (1 - share)

    x, y = cell_centres(ZONES)
    spread, aim = (
        each / (each.sum(axis=1, keepdims=True) + TINY) for each in (receipts, deliveries)
    )
    volumes = (each.sum(axis=1) for each in (receipts, receipt_xt, delivery_xt, team_receipts))
    places = spread @ x, spread @ np.abs(y - pitch.WIDTH / 2), (aim - spread) @ x
    return Profiles(
        who=who,
        gives=np.stack([balls, balls * own[:, 1], balls * usual[:, 1]], axis=1),
        takes=np.stack([share, share * own[:, 0], share * usual[:, 0]], axis=1),
        presence=np.sqrt(spread),
        side=spread @ (y - pitch.WIDTH / 2),
        traits=np.column_stack([*places, *volumes, who["minutes"]]),
    )


def pair_features(profiles: Profiles, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One row per pair of profile rows."""
    # Putting the more advanced player first is what makes the order of the pair irrelevant.
    rank = np.lexsort(profiles.traits.T[::-1]).argsort()
    front, back = np.where(rank[a] > rank[b], (a, b), (b, a))
    cuts = range(PAIRS_AT_ONCE, len(front), PAIRS_AT_ONCE)
    blocks = zip(np.split(front, cuts), np.split(back, cuts), strict=True)
    return np.concatenate([_features(profiles, *block) for block in blocks], dtype=np.float32)


def _features(profiles: Profiles, front: np.ndarray, back: np.ndarray) -> np.ndarray:
    forwards, backwards = _flows(profiles, back, front), _flows(profiles, front, back)
    links, delivered, received, usual = forwards + backwards
    along = profiles.traits[front, 0] - profiles.traits[back, 0]
    across = np.abs(profiles.side[front] - profiles.side[back])
    overlap = np.einsum("ij,ij->i", profiles.presence[front], profiles.presence[back])
    together = [delivered + received, links, delivered, received, usual, overlap]
    return np.column_stack(
        [
            *together,
            *forwards[:3],
            *backwards[:3],
            *(along, across, np.hypot(along, across)),
            profiles.traits[front],
            profiles.traits[back],
        ]
    )


def _flows(profiles: Profiles, giver: np.ndarray, taker: np.ndarray) -> np.ndarray:
    """Per 90: links, the giver's xT in them, the taker's, and what average players would make."""
    table = profiles.gives[giver] @ profiles.takes[taker].transpose(0, 2, 1)
    return np.stack(
        [table[:, 0, 0], table[:, 1, 0], table[:, 0, 1], table[:, 2, 0] + table[:, 0, 2]]
    )


def _blur(zones: int) -> np.ndarray:
    """A Gaussian blur, mirrored at the edges. Importing SciPy's would slow `scout`."""
    weights = np.exp(-0.5 * (np.arange(-2, 3) / BLUR_IN_ZONES) ** 2)
    mirrored = np.pad(np.eye(zones), [(2, 2), (0, 0)], mode="symmetric")
    shifted = [mirrored[shift : shift + zones] for shift in range(5)]
    return np.average(shifted, axis=0, weights=weights).astype(np.float32)


def _sum_by(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Sums of rows, for groups numbered from 0 without gaps."""
    order = np.argsort(group, kind="stable")
    return np.add.reduceat(values[order], np.flatnonzero(np.diff(group[order], prepend=-1)))
