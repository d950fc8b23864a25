"""Slots from where the starters played, for sources that give no formation."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from football_dag.models.got.shapes import SLOTS, Place, Shape

# Whoever takes a corner or a free kick is out of position.
# Carries are left out as some providers record them and others do not.
IGNORED_TYPES = [
    *["corner_crossed", "corner_short", "freekick_crossed", "freekick_short"],
    *["shot_freekick", "shot_penalty", "dribble"],
]

FEATURES = list(Place._fields[1:])
ROLE_SPREAD = np.array([4.0, 4.5, 1.8, 0.25])
"""How far the features of one role vary between matches."""
ACTION_SPREAD = np.array([20.0, 18.0, 9.0, 1.0])
"""The noise of a feature measured from a single action."""
WINGER_OFFSET_SPREAD = 8.0
"""Wingers drift inside and swap flanks."""
HABIT_WEIGHT = 0.3
"""How far a match is pulled towards the player's season, to settle near-ties alike each week."""
EVIDENCE_WEIGHT = 0.5
"""Team-mates' positions are not independent, so a match says less than its likelihood claims."""
SHAPE_SHARES = {"433": 0.31, "4231": 0.33, "442": 0.2, "41212": 0.02, "352": 0.08, "343": 0.06}
PRIOR_MATCHES = 10
"""How many of a team's own matches those shares are worth."""
ROUNDS = 10


def mean_positions(actions: pd.DataFrame) -> pd.DataFrame:
    """Depth, offset, width and number of actions, indexed by match and player."""
    offset = actions["start_y"] - 34
    is_kept = ~actions["type_name"].isin(IGNORED_TYPES)
    places = pd.DataFrame({"depth": actions["start_x"], "offset": offset, "width": offset.abs()})
    grouped = places.where(is_kept, axis=0).groupby([actions["match_id"], actions["player_id"]])
    return grouped.mean().assign(actions=grouped["depth"].count())


def infer_slots(
    starters: pd.DataFrame, shapes: tuple[Shape, ...]
) -> tuple[list[Shape], np.ndarray]:
    """The shape of each of one team's matches, and the slot of each starter.

    `starters` has eleven stints a match, with their `mean_positions`. Each shape gets its most
    likely assignment of starters to slots. Shapes are then compared with a prior of how often the
    team uses each, learned from these matches, so an unclear match goes to the usual shape.
    """
    costs = _costs(starters, shapes)
    slots = np.array([[linear_sum_assignment(cost)[1] for cost in match] for match in costs])
    totals = np.take_along_axis(costs, slots[..., None], axis=-1).sum(axis=(-2, -1))
    usage = prior = PRIOR_MATCHES * np.array([SHAPE_SHARES[shape.name] for shape in shapes])
    for _ in range(ROUNDS):
        belief = softmax(np.log(usage) - EVIDENCE_WEIGHT * totals, axis=1)
        usage = prior + belief.sum(axis=0)
    chosen = belief.argmax(axis=1)
    return [shapes[index] for index in chosen], slots[np.arange(len(chosen)), chosen] + 1


def _costs(starters: pd.DataFrame, shapes: tuple[Shape, ...]) -> np.ndarray:
    """Negative Gaussian log-likelihoods, by match, shape, starter and slot."""
    is_keeper = starters["position"].isin(["GK"]).to_numpy().reshape(-1, SLOTS)
    actions = starters["actions"].fillna(0).to_numpy(float) + 1e-3
    activity = np.log((actions + 1) / (starters["end_minute"].to_numpy(float) + 3))
    measured = np.column_stack([starters[FEATURES[:3]].fillna(0), activity])
    features, actions = measured.reshape(*is_keeper.shape, -1), actions.reshape(-1, SLOTS, 1)
    # Features are relative to the outfield's mean, to which a player seen little adds little.
    weights = np.minimum(actions, 15) * np.where(is_keeper, 1e-9, 1)[..., None]
    features -= (features * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)

    players = pd.factorize(starters["player_id"], use_na_sentinel=False)[0].reshape(-1, SLOTS)
    own = (players[..., None] == np.arange(players.max() + 1)) * weights
    habits = np.einsum("msp,msf->pf", own, features) / own.sum(axis=(0, 1))[:, None]
    features += HABIT_WEIGHT * (habits[players] - features)

    places = np.array([shape.positions for shape in shapes])
    places -= places[:, 1:].mean(axis=1, keepdims=True)
    spreads = np.tile(ROLE_SPREAD, (len(shapes), SLOTS, 1))
    is_winger = np.array([[place.role == "winger" for place in shape.places] for shape in shapes])
    spreads[is_winger, FEATURES.index("offset")] = WINGER_OFFSET_SPREAD
    variances = spreads[None, :, None] ** 2 + (ACTION_SPREAD**2 / actions)[:, None, :, None]
    misses = features[:, None, :, None] - places[None, :, None]
    costs = (misses**2 / variances + np.log(variances)).sum(axis=-1) / 2
    return np.where(is_keeper[:, None, :, None] & (np.arange(SLOTS) == 0), -1e3, costs)
