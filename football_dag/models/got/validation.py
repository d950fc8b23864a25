"""How far the estimates can be trusted, measured on matches that they did not see."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models import hawkes
from football_dag.models.coding import rows_by_match_and_player
from football_dag.models.got.estimate import Estimate, estimate, estimate_parts
from football_dag.models.got.indices import INDICES, indices
from football_dag.models.got.lineups import SIDE, inferred_spells
from football_dag.models.got.season import TeamSeason, Tenure
from football_dag.models.got.shapes import SHAPES
from football_dag.models.got.touches import OUTCOME, Stretch, events_of, minutes_of
from football_dag.models.scoring import RESAMPLES, Score, paired_score

POISSON_SHARE = 0.01
"""A fitted baseline can be zero, which would rule out that slot's opening a match."""
CHAIN_PRIOR = 12
"""Events' worth of the team's overall rates in each row of the Markov chain."""
MIN_PLAYERS = 20
MIN_TEAMS = 6
ANY_TEAM = hawkes.HawkesProcess(np.full(12, 0.005), np.full((12, 12), 0.055), np.full(12, 0.15))
"""Where the fit to a half starts. The team's whole fit is nearer, but has seen the other half."""


class Halves(NamedTuple):
    """A team's alternate matches, fitted apart."""

    team: TeamSeason
    fits: list[Estimate]


def split_teams(teams: Iterable[TeamSeason], min_minutes: float) -> Iterator[Halves]:
    for team in teams:
        if minutes_of(team.stretches) >= min_minutes:
            with suppress(NotEnoughData):
                halves = team.stretches[::2], team.stretches[1::2]
                yield Halves(team, [estimate(half, 0, ANY_TEAM) for half in halves])


def likelihood_scores(halves: Sequence[Halves], seed: int) -> Iterator[Score]:
    rows = []
    for team, fits in halves:
        chains = [_transitions(each.stretches) for each in fits]
        for half in (0, 1):
            seen, unseen = fits[half], fits[1 - half]
            fit, counts = seen.fit, unseen.fit.counts
            rates = (fit.counts + 0.5) / fit.duration
            blended = replace(
                fit,
                baseline=(1 - POISSON_SHARE) * fit.baseline + POISSON_SHARE * rates,
                branching=(1 - POISSON_SHARE) * fit.branching,
            )
            value = hawkes.log_likelihood(blended, *events_of(unseen.stretches))
            poisson = counts @ np.log(rates) - rates.sum() * unseen.fit.duration
            chain = _chain_likelihood(*chains[half], *chains[1 - half])
            rows.append(
                (team.team_id, counts.sum(), *np.divide([value, poisson, chain], counts.sum()))
            )
    if not rows:
        return
    team_ids, events, values, *others = zip(*rows, strict=True)
    for name, baselines in zip(("Poisson process", "Markov chain"), others, strict=True):
        score = paired_score(
            "got",
            "alternate matches held out; teams resampled",
            "log-likelihood per event",
            name,
            losses=values,
            baseline_losses=baselines,
            groups=team_ids,
            weights=events,
            is_higher_better=True,
            seed=seed,
        )
        yield replace(score, n=sum(events))


def _chain_likelihood(
    moves: np.ndarray, waits: np.ndarray, new_moves: np.ndarray, new_waits: np.ndarray
) -> float:
    """A rival that remembers the last event alone: each is followed by each at a steady rate."""
    shares = (moves.sum(axis=0) + 0.5) / moves.sum()
    rates = (moves + CHAIN_PRIOR * shares) / (waits + CHAIN_PRIOR * waits.sum() / moves.sum())
    return float((new_moves * np.log(rates) - new_waits * rates).sum())


def _transitions(stretches: Sequence[Stretch]) -> tuple[np.ndarray, np.ndarray]:
    """By last event, with kick-off as one more: what came next, and the seconds of waiting."""
    size = OUTCOME + 1
    # A stretch's end is an event of that kind too, which then opens the next.
    events = np.concatenate([part for each in stretches for part in (each.dimensions, [size])])
    moments = np.concatenate([part for each in stretches for part in (each.times, [each.horizon])])
    last = np.roll(events, 1)
    waits = np.bincount(last, moments - np.roll(moments, 1) * (last < size), size + 1)
    moves = np.bincount(last * (size + 1) + events, minlength=(size + 1) ** 2)
    return moves.reshape(size + 1, -1)[:, :size], waits[:, None]


def opening_xt(
    actions: pd.DataFrame, gains: np.ndarray, teams: Sequence[TeamSeason]
) -> dict[tuple[str, str], float]:
    """By match and starter: the `gains` of his actions in the minutes that his own fit uses."""
    cuts = {
        (stretch.match_id, tenure.player_id): stretch.end_minute
        for team in teams
        for tenure in team.tenures
        for stretch in tenure.stretches
    }
    row = rows_by_match_and_player(actions, *np.array([*cuts], object).reshape(-1, 2).T)
    is_counted = actions["minute"].to_numpy() <= np.array([*cuts.values(), 0])[row]
    sums = np.bincount(row, np.where(is_counted & ~np.isnan(gains), gains, 0), len(cuts) + 1)
    return dict(zip(cuts, sums[:-1].tolist(), strict=True))


def split_players(
    halves: Sequence[Halves], opening_xt: dict[tuple[str, str], float], min_minutes: float
) -> pd.DataFrame:
    """Two rows per rated outfield player, one from each half of the team's matches.

    `opening_xt` is each player's expected threat in the same minutes, by match and player.
    """
    rows: list[tuple[object, ...]] = []
    for team, fits in halves:
        tenures = [each for each in team.tenures if each.slot > 1 and each.minutes >= min_minutes]
        by_half = []
        for team_fit in fits:
            seen = {stretch.match_id for stretch in team_fit.stretches}
            parts = [[own for own in each.stretches if own.match_id in seen] for each in tenures]
            by_half.append(estimate_parts(team_fit, parts, min_minutes / 3))
        for tenure, first, second in zip(tenures, *by_half, strict=True):
            if isinstance(first, Estimate) and isinstance(second, Estimate):
                rows += (_measures(tenure, half, opening_xt) for half in (first, second))
    return pd.DataFrame(rows, columns=["role", *INDICES, "touches per 90", "xT per 90"])


def _measures(
    tenure: Tenure, half: Estimate, opening_xt: dict[tuple[str, str], float]
) -> tuple[object, ...]:
    values = indices(half.fit)[:, tenure.slot - 1]
    values[2:] *= half.fit.duration / half.minutes * 90
    xt = sum(opening_xt.get((each.match_id, tenure.player_id), 0) for each in half.stretches)
    plain = np.array([half.fit.counts[tenure.slot - 1], xt]) / half.minutes * 90
    return tenure.role, *values, *plain


def reliability_scores(players: pd.DataFrame, seed: int) -> Iterator[Score]:
    """Roles alone make any measure look reliable, so it is also given with their means removed."""
    count = len(players) // 2
    if count < MIN_PLAYERS:
        return
    measures = players.drop(columns="role")
    within_role = measures - measures.groupby(players["role"]).transform("mean")
    weights = _resampled(count, seed)
    for protocol, values in (("outfield players", measures), ("within roles", within_role)):
        correlations = {
            name: _correlations(column.to_numpy()[::2], column.to_numpy()[1::2], weights)
            for name, column in values.items()
            if column.any()
        }
        for index in INDICES:
            for baseline in sorted(correlations.keys() - INDICES):
                yield _compare(
                    (
                        f"alternate matches; {protocol}",
                        f"split-half correlation of {index}",
                        baseline,
                    ),
                    correlations[index],
                    correlations[baseline],
                    count,
                )


def standing_scores(teams: pd.DataFrame, seed: int) -> Iterator[Score]:
    """The paper's section 6.3: Kendall's correlation of the team index with the league table."""
    if teams.empty or teams["table_rank"].count() < MIN_TEAMS:
        return
    teams = teams.dropna(subset="table_rank")
    first, second = np.triu_indices(len(teams), 1)
    weights = _resampled(len(teams), seed)
    signs = np.sign(
        teams[["got_direct", "touches_p90", "table_rank"]].to_numpy(float)[[first, second]].T
        @ [1, -1]
    )
    ours, plain = (
        np.average(
            np.broadcast_to(-sign * signs[2], (len(weights), len(first))),
            weights=weights[:, first] * weights[:, second] + 1e-9,
            axis=1,
        )
        for sign in signs[:2]
    )
    labels = "teams of the same season", "Kendall correlation with the table", "touches per 90"
    yield _compare(labels, ours, plain, len(teams))


def slot_scores(
    lineups: pd.DataFrame, stints: pd.DataFrame, actions: pd.DataFrame, seed: int
) -> Iterator[Score]:
    """Inference, blind to the formations, against the starting slots that the source gives."""
    truth = lineups[~lineups["is_inferred"] & lineups["start_minute"].eq(0)].dropna()
    for suffix, shapes in (("_inferred", SHAPES), ("_plain", SHAPES[:1])):
        guess = inferred_spells(stints[stints["is_starter"]], actions, shapes)
        truth = truth.merge(guess, on=[*SIDE, "player_id"], suffixes=("", suffix))
    outfield = truth[truth["slot"] > 1]
    for column, rows, metric in (
        ("slot", outfield, "share of outfield starters in the right slot"),
        ("role", outfield, "share of outfield starters in the right role"),
        ("cluster", outfield.drop_duplicates(SIDE), "share of line-ups in the right cluster"),
    ):
        if len(rows):
            yield paired_score(
                "got_slots",
                "formations hidden",
                metric,
                "every team as a 4-3-3",
                losses=rows[column] == rows[f"{column}_inferred"],
                baseline_losses=rows[column] == rows[f"{column}_plain"],
                groups=rows["match_id"],
                is_higher_better=True,
                seed=seed,
            )


def _resampled(size: int, seed: int) -> np.ndarray:
    """How often each row is drawn: the sample itself, then the bootstrap's resamples."""
    draws = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return np.vstack([np.ones(size), draws]) / size


def _correlations(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> np.ndarray:
    def covariance(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return weights @ (left * right) - (weights @ left) * (weights @ right)

    spread = np.sqrt(np.maximum(covariance(first, first) * covariance(second, second), 1e-300))
    return covariance(first, second) / spread


def _compare(labels: tuple[str, str, str], ours: np.ndarray, theirs: np.ndarray, n: int) -> Score:
    protocol, metric, baseline = labels
    low, high = np.quantile((ours - theirs)[1:], [0.025, 0.975])
    return Score("got", protocol, metric, ours[0], baseline, theirs[0], n, low, high, True)
