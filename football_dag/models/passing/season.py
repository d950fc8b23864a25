"""A season as arrays with one row per side, split into what is known before and after kick-off."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData

POSITIONS = ("GK", "DF", "MF", "FW", "unknown")
MIN_SCORED_MATCHES = 2


@dataclass(frozen=True)
class _BySide:
    def __getitem__(self, sides: slice) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[sides] for f in fields(self)})


@dataclass(frozen=True)
class Lineups(_BySide):
    """All that a forecast may know of its own match. A home side is followed by its opponent."""

    team: np.ndarray  # [side]
    venue: np.ndarray  # [side] 1 at home, -1 away, 0 on neutral ground
    rank: np.ndarray  # [side] an outside ranking, or NaN
    member: np.ndarray  # [side, player] his number in the team's squad, from 1; 0 pads the row
    position: np.ndarray  # [side, player] index into POSITIONS
    is_starter: np.ndarray  # [side, player]

    @property
    def squads(self) -> tuple[int, int]:
        """The shape of an array of [team, member]."""
        return self.team.max() + 1, self.member.max() + 1

    @property
    def players(self) -> tuple[np.ndarray, ...]:
        """Index into an array of [team, member]."""
        return self.team[:, None], self.member

    @property
    def pairs(self) -> tuple[np.ndarray, ...]:
        """Index into an array of [team, member, member]."""
        return self.team[:, None, None], self.member[:, :, None], self.member[:, None, :]

    @cached_property
    def is_pair(self) -> np.ndarray:
        return both(self.member > 0) & ~np.eye(self.member.shape[1], dtype=bool)

    @cached_property
    def is_starting_pair(self) -> np.ndarray:
        return self.is_pair & both(self.is_starter)


@dataclass(frozen=True)
class Results(_BySide):
    """What happened. Only later matches' forecasts may see it."""

    minutes: np.ndarray  # [side] length of the match
    goals: np.ndarray  # [side]
    spell: np.ndarray  # [side, player, 2] on and off, as shares of the match
    attempted: np.ndarray  # [side, player] passes attempted, or NaN
    spot: np.ndarray  # [side, player, 3] mean x, y and distance from the middle lane, or NaN
    passes: np.ndarray  # [side, passer, receiver]


class Season:
    """Matches in order of kick-off.

    - matches: match_id, kickoff, home_team_id, away_team_id, home_goals, away_goals, minutes,
      and optionally stage, is_neutral, home_rank, away_rank.
    - appearances: match_id, team_id, player_id, position, is_starter, start_minute, end_minute,
      and optionally passes_attempted and x, y, width (where he played on average).
    - passes: match_id, team_id, passer_id, receiver_id, passes.
    """

    def __init__(self, matches: pd.DataFrame, appearances: pd.DataFrame, passes: pd.DataFrame):
        teams_named = matches.match_id.map(appearances.groupby("match_id").team_id.nunique())
        if not (teams_named == 2).any():
            raise NotEnoughData("no match has the players of both sides")
        self.sides = sides = _sides(matches[teams_named == 2])
        numbers = sides[["match_id", "team_id", "minutes"]].reset_index(names="side")
        players = appearances.merge(numbers).sort_values(["side", "player_id"], ignore_index=True)
        players["place"] = players.groupby("side").cumcount()
        shape = len(sides), players.place.max() + 1

        def spread(values: pd.Series | pd.DataFrame | np.ndarray, padding: object) -> np.ndarray:
            array = np.full(shape + values.shape[1:], padding)
            array[players.side, players.place] = values
            return array

        members = players[["team_id", "player_id"]].drop_duplicates()
        members["member"] = members.groupby("team_id").cumcount() + 1
        positions = pd.Index(POSITIONS).get_indexer(players.position.fillna("unknown"))
        self.player_ids = spread(players.player_id, None)
        self.lineups = Lineups(
            team=pd.factorize(sides.team_id)[0],
            venue=sides.venue.to_numpy(float),
            rank=sides["rank"].to_numpy(float),
            member=spread(players.merge(members, how="left").member, 0),
            position=spread(positions, 0),
            is_starter=spread(players.is_starter, False),
        )
        given = players.reindex(columns=["passes_attempted", "x", "y", "width"]).astype(float)
        spells = players[["start_minute", "end_minute"]].div(players.minutes, axis=0)
        self.results = Results(
            minutes=sides.minutes.to_numpy(float),
            goals=sides.goals.to_numpy(float),
            spell=spread(spells.astype(float), 0.0),
            attempted=spread(given.passes_attempted, np.nan),
            spot=spread(given[["x", "y", "width"]], np.nan),
            passes=_pass_matrices(passes, players, shape) * self.lineups.is_pair,
        )
        self.rounds = _rounds(sides)

    def held_out(self, scored_rounds: int) -> slice | None:
        """From the first side that is scored to the end of its stage, if there are enough.

        A cup is scored after its first stage, and a league on its last `scored_rounds` rounds.
        Half the season is never scored.
        """
        stages = pd.factorize(self.sides.stage, use_na_sentinel=False)[0]
        size, first_stage = len(stages), int((stages == 0).sum())
        has_knockout = size / 2 <= first_stage <= size * 0.9
        last_rounds = max(size - scored_rounds * self.lineups.squads[0], size / 2)
        wanted = first_stage if has_knockout else last_rounds
        starts = [sides.start for sides in self.rounds[2:]]
        cut = min(starts, key=lambda start: abs(start - wanted), default=size)
        if size - cut < 2 * MIN_SCORED_MATCHES:
            return None
        return slice(cut, int(np.flatnonzero(stages == stages[cut])[-1]) + 1)

    def pair_table(self, sides: slice, **columns: np.ndarray) -> pd.DataFrame:
        """Those sides' arrays of [side, passer, receiver], as a row per match and ordered pair."""
        ids, player_ids = self.sides[["match_id", "team_id"]][sides], self.player_ids[sides]
        # In the order of the ids, with text as categories: such a table is the quickest to store.
        order = np.lexsort([ids.team_id, ids.match_id])
        side, passer, receiver = np.nonzero(self.lineups[sides].is_pair[order])
        side, players = order[side], pd.Categorical(player_ids.ravel())
        first = side * player_ids.shape[1]
        cell = (first + passer) * player_ids.shape[1] + receiver
        table = ids.astype("category").take(side).reset_index(drop=True)
        return table.assign(
            passer_id=players.take(first + passer),
            receiver_id=players.take(first + receiver),
            **{name: values.take(cell) for name, values in columns.items()},
        )


def both(values: np.ndarray) -> np.ndarray:
    """From [side, player] to [side, passer, receiver], by multiplying."""
    return values[:, :, None] * values[:, None, :]


def of_opponent(values: np.ndarray) -> np.ndarray:
    return values[np.arange(len(values)) ^ 1]


def _sides(matches: pd.DataFrame) -> pd.DataFrame:
    optional = ["stage", "is_neutral", "home_rank", "away_rank"]
    matches = matches.reindex(columns=matches.columns.union(optional))
    has_host = ~matches.is_neutral.astype("boolean").fillna(False).to_numpy(bool)
    sides = [
        matches[["match_id", "kickoff", "stage", "minutes"]].assign(
            team_id=matches[f"{name}_team_id"],
            goals=matches[f"{name}_goals"].astype(float),
            rank=matches[f"{name}_rank"].astype(float),
            venue=venue * has_host,
        )
        for name, venue in (("home", 1), ("away", -1))
    ]
    return pd.concat(sides).sort_values(["kickoff", "match_id"], kind="stable", ignore_index=True)


def _pass_matrices(
    passes: pd.DataFrame, players: pd.DataFrame, shape: tuple[int, int]
) -> np.ndarray:
    known = pd.MultiIndex.from_frame(players[["match_id", "team_id", "player_id"]])
    passer, receiver = (
        known.get_indexer(pd.MultiIndex.from_frame(passes[["match_id", "team_id", column]]))
        for column in ("passer_id", "receiver_id")
    )
    found = (passer >= 0) & (receiver >= 0)
    side, place = players.side.to_numpy(), players.place.to_numpy()
    cells = side[passer[found]], place[passer[found]], place[receiver[found]]
    matrices = np.zeros((*shape, shape[1]))
    matrices[cells] = passes.passes.to_numpy(float)[found]
    return matrices


def _rounds(sides: pd.DataFrame) -> list[slice]:
    """Runs of whole days in which no team plays twice. A round is forecast from earlier ones."""
    starts = [0]
    busy: set[str] = set()
    teams = sides.team_id.to_numpy()
    for rows in sides.groupby(sides.kickoff.dt.normalize(), dropna=False).indices.values():
        if busy & set(teams[rows]):
            starts.append(int(rows[0]))
            busy = set()
        busy |= set(teams[rows])
    return [slice(start, stop) for start, stop in pairwise([*starts, len(sides)])]
