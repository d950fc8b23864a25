"""Segments of play as a sparse regression: two rows each, one for either side's attack.

A frame of segments has the columns
    league, match_id, minutes, is_neutral, is_second_half
and, with each of the prefixes home_ and away_,
    team_id, manager_id (may be null), player_ids (a list), players (the count), score, xg.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

RATED_KINDS = ("player", "manager", "club")
TERM_KEY = ["kind", "id", "side"]
WIDEST_SCORE = 3


@dataclass(frozen=True)
class Design:
    """The home sides' rows come first, then the away sides', both in the segments' order.

    `terms` has a row for each column of `matrix`: its kind, id, side (attack or defence) and the
    minutes in which it applied. `match_numbers` and `league_numbers` count from 0, by row.
    """

    matrix: sparse.csr_array
    terms: pd.DataFrame
    xg: np.ndarray
    minutes: np.ndarray
    match_numbers: np.ndarray
    league_numbers: np.ndarray


def build_design(segments: pd.DataFrame, kinds: Collection[str] = RATED_KINDS) -> Design:
    """A rate for each league, the context, and attack and defence for everyone of these kinds."""
    count = len(segments)
    minutes = np.tile(segments["minutes"].to_numpy(float), 2)
    opposite_rows = np.roll(np.arange(2 * count), count)

    context = _context(segments)
    context = context.loc[:, context.any()]
    blocks = [
        ("league", "attack", *_indicators(np.tile(segments["league"].to_numpy(), 2))),
        ("context", "attack", context.columns, sparse.csr_array(context.to_numpy(float))),
    ]
    for kind in kinds:
        ids, on_pitch = _on_pitch(segments, kind)
        blocks += [(kind, "attack", ids, on_pitch), (kind, "defence", ids, on_pitch[opposite_rows])]

    matrix = sparse.hstack([block for *_, block in blocks], format="csr")
    terms = pd.concat(
        [pd.DataFrame({"kind": kind, "id": ids, "side": side}) for kind, side, ids, _ in blocks],
        ignore_index=True,
    )
    matches = segments.groupby(["league", "match_id"]).ngroup().to_numpy()
    return Design(
        matrix=matrix,
        terms=terms.assign(minutes=(matrix != 0).T @ minutes),
        xg=_both_sides(segments, "xg").astype(float),
        minutes=minutes,
        match_numbers=np.tile(matches, 2),
        league_numbers=np.tile(pd.factorize(segments["league"])[0], 2),
    )


def _context(segments: pd.DataFrame) -> pd.DataFrame:
    def advantage(column: str) -> np.ndarray:
        home = (segments[f"home_{column}"] - segments[f"away_{column}"]).to_numpy(float)
        return np.concatenate([home, -home])

    lead = advantage("score").clip(-WIDEST_SCORE, WIDEST_SCORE)
    extra_players = advantage("players")
    # Half each way, so that a neutral ground lies between home and away.
    half = np.where(segments["is_neutral"], 0.0, 0.5)
    leads = [goals for goals in range(-WIDEST_SCORE, WIDEST_SCORE + 1) if goals]
    return pd.DataFrame(
        {
            "away": np.concatenate([-half, half]),
            "man_up": extra_players.clip(min=0),
            "man_down": (-extra_players).clip(min=0),
            "second_half": np.tile(segments["is_second_half"].to_numpy(bool), 2),
            **{f"score_{goals:+d}": lead == goals for goals in leads},
        }
    )


def _on_pitch(segments: pd.DataFrame, kind: str) -> tuple[pd.Index, sparse.csr_array]:
    """Who of this kind was with the attacking side of each row."""
    if kind == "player":
        sides = _both_sides(segments, "player_ids")
        return _indicators(np.concatenate(sides), np.fromiter(map(len, sides), int))
    return _indicators(_both_sides(segments, "team_id" if kind == "club" else "manager_id"))


def _indicators(
    labels: np.ndarray, per_row: np.ndarray | None = None
) -> tuple[pd.Index, sparse.csr_array]:
    """A column for each distinct label but null; each row takes the next `per_row` labels."""
    per_row = np.ones(len(labels), int) if per_row is None else per_row
    rows = np.repeat(np.arange(len(per_row), dtype=np.int32), per_row)
    columns, ids = pd.factorize(labels, sort=True)
    known = columns >= 0
    entries = (np.ones(known.sum()), (rows[known], columns[known].astype(np.int32)))
    return pd.Index(ids, dtype=str), sparse.csr_array(entries, shape=(len(per_row), len(ids)))


def _both_sides(segments: pd.DataFrame, column: str) -> np.ndarray:
    return np.concatenate([segments[f"{side}_{column}"].to_numpy() for side in ("home", "away")])
