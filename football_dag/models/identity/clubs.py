"""Which teams of different sources are one club."""

from collections.abc import Iterable, Iterator
from itertools import product

import pandas as pd

from football_dag.models.identity.groups import Candidate, Groups, Overrule
from football_dag.models.identity.spelling import WOMEN, Words, begins, team_keys, without, words

# Two clubs have the same score on the same day about once in twelve, so these many suffice alone.
RESULTS_ENOUGH, RESULTS_AGREEING = 8, 0.8
PLAYERS_ENOUGH, OPPONENTS_ENOUGH = 3, 3


def link_teams(
    teams: pd.DataFrame, results: pd.DataFrame, overrules: Iterable[Overrule] = ()
) -> Groups:
    """`teams` has a row per `key`, with `source`, `gender`, `kind`, and lists of its `names`, its
    `players`' names and its `opponents`' keys.

    `results` has a row per pair `a`, `b`: the days on which both `played`, and those that `agreed`.
    """
    groups = Groups(teams["key"], overrules)
    keys = {
        key: {without(each, WOMEN) for each in team_keys(names)}
        for key, names in zip(teams["key"], teams["names"], strict=True)
    }
    groups.link(_by_results(results, keys), "shared matches")
    groups.link(_by_name(teams, keys), "name")
    return groups


def _by_results(results: pd.DataFrame, keys: dict[str, set[Words]]) -> Iterator[Candidate]:
    agreeing = results[results["agreed"] >= RESULTS_AGREEING * results["played"]]
    for a, b, agreed in agreeing[["a", "b", "agreed"]].to_numpy():
        likeness = _likeness(keys[a], keys[b])
        if likeness or agreed >= RESULTS_ENOUGH:
            yield Candidate(a, b, agreed + likeness)


def _by_name(teams: pd.DataFrame, keys: dict[str, set[Words]]) -> Iterator[Candidate]:
    """There is an Everton in Chile too, so a club's name needs players or opponents in common."""
    starts = [{word[:3] for name in keys[key] for word in name} for key in teams["key"]]
    blocks = teams[["key", "source", "gender", "kind"]].assign(start=starts).explode("start")
    pairs = blocks.merge(blocks, on=["gender", "kind", "start"]).query("source_x < source_y")
    squads = {key: set(map(words, names)) for key, names in teams[["key", "players"]].to_numpy()}
    opponents = dict(teams[["key", "opponents"]].to_numpy())
    for a, b, kind in pairs[["key_x", "key_y", "kind"]].drop_duplicates().to_numpy():
        if not (likeness := _likeness(keys[a], keys[b])):
            continue
        met = sum(bool(keys[x] & keys[y]) for x, y in product(opponents[a], opponents[b]))
        is_named_alike = likeness == 2 and (kind == "national" or met >= OPPONENTS_ENOUGH)
        players = sum(any(_is_within(x, y) for y in squads[b]) for x in squads[a])
        if is_named_alike or players >= PLAYERS_ENOUGH:
            yield Candidate(a, b, likeness + players)


def _likeness(these: set[Words], those: set[Words]) -> int:
    """2 for the same name, and 1 where one is short for the other, as Man United is."""
    if these & those:
        return 2
    return int(any(begins(x, y) or begins(y, x) for x, y in product(these, those)))


def _is_within(one: Words, other: Words) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return len(shorter) > 1 and set(shorter) <= set(longer)
