"""Who is likely to start, and what an eleven is worth beside the team's usual one.

A player's rating is what he adds to the logarithm of his side's goal ratio. It rises with how much
his coach plays him, and with his share of the team's progress and chances above his position's.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

POSITIONS = pd.Index(["GK", "DF", "MF", "FW"])
# By progress and chances: their worth, and each position's usual share (the last is for unknown).
WORTH = np.array([1.4, 0.5])
USUAL_SHARES = np.array([[0.03, 0], [0.09, 0.045], [0.11, 0.11], [0.09, 0.2], [0.09, 0.09]])
# The worth of playing all of the team's minutes, and of finishing the matches that he plays in.
SELECTION_WORTH = STAYING_WORTH = 0.05
NEW_SELECTION, NEW_STAYING = 0.3, 0.5
# Matches of a newcomer's figures that are mixed into everyone's.
PRIOR_MATCHES, PRIOR_SELECTIONS = 5, 2
# In ratings, what a match counts for beside the next, and what last season's count for.
MEMORY, LAST_SEASON = 0.965, 0.25
# In guessing the next eleven, a short and a long memory, each with its share of the say.
SELECTION_MEMORIES = (0.2, 0.3), (0.9, 0.7)
RESTED_MATCHES, STILL_THERE = 2, 0.3
# A stand-in is sought further back, and most in the matches that the absent player missed too.
STAND_IN_MEMORY, PRECEDENT = 0.85, 10.0
# Every squad has one, for when the only keeper who has played is out.
RESERVE_KEEPER = "reserve-keeper"
_RECORD = ["appearances", "time_share", "progress", "chances"]


@dataclass(frozen=True)
class Squad:
    """One team's season. Row n of `ratings` and `usual` knows only the team's first n matches."""

    match_ids: pd.Index
    player_ids: pd.Index
    position: np.ndarray  # [match, player] index into POSITIONS, as he last started; -1 if unknown
    started: np.ndarray  # [match, player]
    played: np.ndarray  # [match, player] share of the match
    sent_off: np.ndarray  # [match, player]
    ratings: np.ndarray  # [matches seen, player]
    usual: np.ndarray  # [matches seen, player] how often he has started

    def worth(self, seen: int, eleven: np.ndarray) -> float:
        """What an eleven, given as a mask, adds to the usual one. In a first match, nothing."""
        usual, ratings = self.usual[seen], self.ratings[seen]
        if not usual.any() or not eleven.any():
            return 0.0
        # Means, since a source may leave a starter unnamed.
        return float(11 * (ratings[eleven].mean() - ratings @ usual / usual.sum()))

    def position_at(self, seen: int, *, is_named: bool = False) -> np.ndarray:
        """As last seen or, once the next match's team sheet `is_named`, as it has them."""
        return self.position[seen if is_named else seen - 1]

    def likely_eleven(self, seen: int) -> np.ndarray:
        """The regulars and the last match's players, in the recent shape.

        A regular who misses a match or two is taken to be rested, and after that to be injured or
        gone. A red card bans from one match.
        """
        ago, lines = np.arange(seen)[::-1], self._lines(seen)
        recent = sum(share * kept**ago / (kept**ago).sum() for kept, share in SELECTION_MEMORIES)
        missed = np.where(self.played[:seen], ago[:, None], seen).min(axis=0)
        form = recent @ self.played[:seen] * STILL_THERE ** np.maximum(missed - RESTED_MATCHES, 0)
        shape = _whole_places(recent @ self.started[:seen] @ lines)
        return _fill(lines, shape, [form], ~self.sent_off[seen - 1], np.zeros(len(form), bool))

    def changed(
        self, seen: int, eleven: np.ndarray, ruled_in: Collection[str], ruled_out: Collection[str]
    ) -> np.ndarray:
        """A player who is ruled in or out changes places with one of his position."""
        is_in, is_out = self.player_ids.isin(ruled_in), self.player_ids.isin(ruled_out)
        agreed = self.started[:seen] @ (is_in.astype(int) - is_out)
        weights = STAND_IN_MEMORY ** np.arange(seen)[::-1] * PRECEDENT**agreed
        claims, lines = [eleven, weights @ self.played[:seen]], self._lines(max(seen, 1))
        return _fill(lines, lines[eleven].sum(axis=0), claims, ~is_out, is_in)

    def _lines(self, seen: int) -> np.ndarray:
        """[player, position], with the unknown position first and so the keepers second."""
        return self.position_at(seen)[:, None] == np.arange(-1, len(POSITIONS))


def squads_of(
    appearances: pd.DataFrame, earlier: pd.DataFrame, teams: Collection[str] | None = None
) -> dict[str, Squad]:
    """By team, from rows of `forecast_appearances`: this season's and the last's."""
    if appearances.empty:
        return {}
    is_over = earlier.kickoff.dt.normalize() < appearances.kickoff.min().normalize()
    carried = LAST_SEASON * _records(earlier[is_over]).groupby("player_id")[_RECORD].sum()
    rows = _records(appearances if teams is None else appearances[appearances.team_id.isin(teams)])
    return {str(team): _squad(own, carried) for team, own in rows.groupby("team_id")}


def _records(appearances: pd.DataFrame) -> pd.DataFrame:
    """Output as shares of the team's. Where a source lacks it, each player has the usual share."""
    appearances = appearances.sort_values(["kickoff", "match_id", "player_name", "player_id"])
    # A substitute's position may be his usual one of the whole season, later matches included.
    started_as = (
        appearances.position.where(appearances.is_starter).groupby(appearances.player_id).ffill()
    )
    output = appearances[["progress", "chances"]].astype(float).fillna(0)
    totals = output.groupby([appearances.match_id, appearances.team_id]).transform("sum")
    usual = USUAL_SHARES[POSITIONS.get_indexer(started_as)] * appearances[["time_share"]].to_numpy(
        float
    )
    above = (output / totals.where(totals > 0) - usual).fillna(0)
    # Ten minutes at full-back to see out a match do not make a forward a defender.
    position = POSITIONS.get_indexer(started_as.fillna(appearances.position))
    return appearances.assign(position=position, appearances=1.0, **above)


def _squad(rows: pd.DataFrame, carried: pd.DataFrame) -> Squad:
    (match, match_ids), (player, player_ids) = map(pd.factorize, (rows.match_id, rows.player_id))
    player_ids = player_ids.append(pd.Index([RESERVE_KEEPER]))
    columns = ["is_starter", "is_sent_off", *_RECORD]
    spread = np.zeros((len(columns), len(match_ids), len(player_ids)))
    spread[:, match, player] = [rows[name].to_numpy(float, na_value=0) for name in columns]
    started, sent_off, record = spread[0], spread[1], spread[2:]
    position = np.full(started.shape, np.nan)
    position[match, player], position[:, -1] = rows.position, POSITIONS.get_loc("GK")

    seen = np.arange(len(match_ids) + 1)
    ago = seen[:, None] - seen[1:]
    weights = np.where(ago >= 0, MEMORY**ago, 0)
    matches = weights.sum(axis=1, keepdims=True)
    before = carried.reindex(player_ids, fill_value=0).to_numpy(float).T[:, None]
    appearances, time, *output = weights @ record + before * MEMORY ** seen[:, None]
    selection = (weights @ record[1] - NEW_SELECTION * matches) / (matches + PRIOR_SELECTIONS)
    staying = (time - NEW_STAYING * appearances) / (appearances + PRIOR_SELECTIONS)
    ratings = SELECTION_WORTH * selection + STAYING_WORTH * staying
    ratings += np.tensordot(WORTH, output, 1) / (time + PRIOR_MATCHES)
    return Squad(
        match_ids=match_ids,
        player_ids=player_ids,
        position=pd.DataFrame(position).ffill().bfill().to_numpy(int),
        started=started > 0,
        played=record[1],
        sent_off=sent_off > 0,
        ratings=ratings,
        usual=weights @ started,
    )


def _whole_places(shape: np.ndarray) -> np.ndarray:
    """Round the mean number of starters in each position, keeping their sum."""
    places = np.floor(shape)
    places[np.argsort(places - shape, kind="stable")[: round(shape.sum() - places.sum())]] += 1
    return places


def _fill(
    lines: np.ndarray,
    shape: np.ndarray,
    claims: list[np.ndarray],
    is_free: np.ndarray,
    is_in: np.ndarray,
) -> np.ndarray:
    """Fill each position by the `claims`, in their order; then any gaps with outfield players."""
    order = np.lexsort([*claims[::-1], is_in])[::-1]
    order = order[is_free[order]]
    fits = ((lines[order].cumsum(axis=0) <= shape) & lines[order]).any(axis=1)
    is_keeper = lines[order, 1]
    chosen = order[
        np.lexsort([is_keeper, ~fits, ~(fits & is_keeper), ~is_in[order]])[
            : int(max(shape.sum(), is_in.sum()))
        ]
    ]
    return np.isin(np.arange(len(lines)), chosen)
