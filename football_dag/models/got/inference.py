"""Slots from where the starters played, for sources that give no formation."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from football_dag.models.coding import rows_by_match_and_player
from football_dag.models.compiled import compiled
from football_dag.models.got.shapes import SLOTS, Place, Shape
from football_dag.pitch import WIDTH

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
HALF_LIFE = 45.0
"""Minutes. Teams change shape as a match goes on, so early actions say most about the start."""
HABIT_WEIGHT = 0.3
"""How far a match is pulled towards the player's season, to settle near-ties alike each week."""
EVIDENCE_WEIGHT = 0.5
"""Team-mates' positions are not independent, so a match says less than its likelihood claims."""
SHAPE_SHARES = {"433": 0.31, "4231": 0.33, "442": 0.2, "41212": 0.02, "352": 0.08, "343": 0.06}
PRIOR_MATCHES = 10
"""How many of a team's own matches those shares are worth."""
ROUNDS = 10


def with_mean_positions(starters: pd.DataFrame, actions: pd.DataFrame) -> pd.DataFrame:
    """Add each starter's depth, offset, width and number of actions: zeros if he has none."""
    rows = rows_by_match_and_player(actions, starters["match_id"], starters["player_id"])
    minute, x, y = (actions[name].to_numpy(float) for name in ("minute", "start_x", "start_y"))
    is_ignored = actions["type_name"].isin(IGNORED_TYPES).to_numpy() | ~np.isfinite(x + y)
    rows[is_ignored] = len(starters)

    def sums(values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(rows, values, len(starters) + 1)[:-1]

    weights, offset = np.exp2(minute / -HALF_LIFE), y - WIDTH / 2
    places, totals = {"depth": x, "offset": offset, "width": np.abs(offset)}, sums(weights)
    means = {name: sums(weights * values) / totals.clip(1e-9) for name, values in places.items()}
    return starters.assign(**means, actions=sums())


def infer_slots(starters: pd.DataFrame, shapes: tuple[Shape, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Which of the shapes each team had in each match, and the slot of each starter.

    `starters` has eleven stints a side, `with_mean_positions`. Each shape gets its most
    likely assignment of starters to slots. Shapes are then compared with a prior of how often the
    team uses each, learned from its matches, so an unclear match goes to the usual shape.
    """
    costs = _costs(starters, shapes)
    slots = np.array([[linear_sum_assignment(cost)[1] for cost in match] for match in costs])
    totals = np.take_along_axis(costs, slots[..., None], axis=-1).sum(axis=(-2, -1))
    teams = pd.factorize(starters["team_id"])[0][::SLOTS]
    is_own = np.eye(teams.max() + 1)[teams]
    usage = prior = PRIOR_MATCHES * np.array([SHAPE_SHARES[shape.name] for shape in shapes])
    for _ in range(ROUNDS):
        belief = softmax(np.log(usage) - EVIDENCE_WEIGHT * totals, axis=1)
        usage = prior + (is_own.T @ belief)[teams]
    chosen = belief.argmax(axis=1)
    return chosen, slots[np.arange(len(chosen)), chosen] + 1


def _costs(starters: pd.DataFrame, shapes: tuple[Shape, ...]) -> np.ndarray:
    """Negative Gaussian log-likelihoods, by side, shape, starter and slot."""
    is_keeper = starters["position"].isin(["GK"]).to_numpy().reshape(-1, SLOTS)
    actions = starters["actions"].to_numpy(float) + 1e-3
    activity = np.log((actions + 1) / (starters["end_minute"].to_numpy(float) + 3))
    measured = np.column_stack([starters[FEATURES[:3]], activity])
    features, actions = measured.reshape(*is_keeper.shape, -1), actions.reshape(-1, SLOTS, 1)
    # Features are relative to the outfield's mean, to which a player seen little adds little.
    weights = np.minimum(actions, 15) * np.where(is_keeper, 1e-9, 1)[..., None]
    features -= (features * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)

    players = starters.groupby(["team_id", "player_id"], dropna=False).ngroup().to_numpy()
    weighted = np.concatenate([features * weights, weights], axis=-1).reshape(len(players), -1)
    sums = pd.DataFrame(weighted).groupby(players).transform("sum").to_numpy()
    habits = (sums[:, :-1] / sums[:, -1:]).reshape(features.shape)
    features += HABIT_WEIGHT * (habits - features)

    places = np.array([shape.positions for shape in shapes])
    places -= places[:, 1:].mean(axis=1, keepdims=True)
    spreads = np.tile(ROLE_SPREAD, (len(shapes), SLOTS, 1))
    is_winger = np.array([[place.role == "winger" for place in shape.places] for shape in shapes])
    spreads[is_winger, FEATURES.index("offset")] = WINGER_OFFSET_SPREAD
    costs = _misfits(features, ACTION_SPREAD**2 / actions, places, spreads**2)
    return np.where(is_keeper[:, None, :, None] & (np.arange(SLOTS) == 0), -1e3, costs)


@compiled
def _misfits(
    features: np.ndarray, noise: np.ndarray, places: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """The first two are by side, starter and feature; the others by shape, slot and feature."""
    costs = np.empty((len(features), len(places), SLOTS, SLOTS))
    for side, shape, starter, slot in np.ndindex(costs.shape):
        squares, volume = 0.0, 1.0
        for feature in range(features.shape[2]):
            variance = variances[shape, slot, feature] + noise[side, starter, feature]
            miss = features[side, starter, feature] - places[shape, slot, feature]
            squares, volume = squares + miss * miss / variance, volume * variance
        costs[side, shape, starter, slot] = (squares + np.log(volume)) / 2
    return costs
