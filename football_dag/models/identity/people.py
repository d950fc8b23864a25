"""Which players of different sources are one person."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import pandas as pd
from rapidfuzz import fuzz

from football_dag.models.identity.groups import Candidate, Groups, Overrule, without_rivals
from football_dag.models.identity.spelling import Words, begins, player_keys, words

UNLIKE, WORD_IN_COMMON, SHORT_NAME, SAME_NAME = range(4)
# The share of their matches in which two ids must agree: with a name in common, and without.
AGREEMENT_WITH_NAME, AGREEMENT_ALONE, MATCHES_ALONE = 0.5, 0.8, 5
# A name alone links two ids only if no more than this many in a source have its rarest word.
RARE = 3
# The longest gap between two ids' matches, in days, for a full name and for a short one.
LONGEST_GAP = {SAME_NAME: 6 * 365, SHORT_NAME: 3 * 365}
SPELT_ALIKE = 80


@dataclass(frozen=True)
class Person:
    """`spells` are of club, whether it is a national team, and first and last day."""

    names: list[Words]
    usual_name: Words
    position: str | None
    birth_day: int | None
    spells: list[tuple[str, bool, int, int]]


def link_players(
    players: pd.DataFrame,
    spells: pd.DataFrame,
    together: pd.DataFrame,
    overrules: Iterable[Overrule] = (),
) -> Groups:
    """`players` has a row per `key`, with `source`, `gender`, `names`, `usual_name`, `position`
    and `birth_day`. `spells` has `key`, `club_id`, `is_national`, `first_day` and `last_day`.

    `together` has a row per pair `a`, `b` who were in the same side in `matches` that both sources
    hold, with the `agreement` of their minutes, from 0 to 1.
    """
    groups = Groups(players["key"], overrules)
    if players["source"].nunique() < 2:
        return groups
    people = _people(players, spells)
    parts = [{w for name in people[key].names for w in name if w[1:]} for key in players["key"]]
    index = players.assign(word=parts).explode("word").dropna(subset="word")
    at_clubs = index.merge(spells[["key", "club_id"]])
    born = index.dropna(subset="birth_day")
    rare = index[index.groupby(["source", "gender", "word"])["key"].transform("size") <= RARE]

    groups.link(_by_matches(together, people), "shared matches")
    groups.link(_named_alike(born, ["birth_day"], people, SHORT_NAME), "name and birth date")
    team_mates = _named_alike(at_clubs, ["club_id"], people, SHORT_NAME)
    groups.link(_plausible(team_mates, people, groups), "name and team")
    namesakes = without_rivals(list(_named_alike(rare, [], people, SAME_NAME)))
    groups.link(_plausible(namesakes, people, groups), "rare name")
    return groups


def likeness(one: Person, other: Person) -> int:
    pairs = product(one.names, other.names)
    best = max((_likeness(*sorted(pair, key=len)) for pair in pairs), default=UNLIKE)
    # Luis Díaz is within Luis Alberto Suárez Díaz, who is known by another surname.
    surnames = [
        *product(one.usual_name[-1:], other.usual_name),
        *product(other.usual_name[-1:], one.usual_name),
    ]
    if set(one.names) & set(other.names) or any(_are_spelt_alike(*pair) for pair in surnames):
        return best
    return min(best, WORD_IN_COMMON)


def _likeness(shorter: Words, longer: Words) -> int:
    in_common = set(shorter) & set(longer)
    if sum(len(word) > 1 for word in in_common) > 1 and in_common == set(shorter):
        return SAME_NAME
    is_shortened = len(shorter) > 1 and (begins(shorter, longer) or begins(longer, shorter))
    is_respelt = len(shorter) == len(longer) and all(map(_are_spelt_alike, shorter, longer))
    if (in_common and is_shortened) or is_respelt:
        return SHORT_NAME
    return any(_are_spelt_alike(x, y) for x, y in product(shorter, longer) if x[1:])


def _are_spelt_alike(one: str, other: str) -> bool:
    return one[0] == other[0] and fuzz.ratio(one, other) >= SPELT_ALIKE


def _people(players: pd.DataFrame, spells: pd.DataFrame) -> dict[str, Person]:
    rows = players[["key", "names", "usual_name", "position", "birth_day"]].astype(object)
    people = {}
    for key, names, usual, position, birth_day in rows.where(rows.notna(), None).to_numpy():
        # `J. Ayew` would pass for any of them, so it counts only where there is nothing fuller.
        written_out = [name for name in player_keys(names) if name[0][1:]]
        people[key] = Person(
            written_out or player_keys(names), words(usual), position, birth_day, []
        )
    for key, *spell in spells[
        ["key", "club_id", "is_national", "first_day", "last_day"]
    ].to_numpy():
        people[key].spells.append(tuple(spell))
    return people


def _by_matches(together: pd.DataFrame, people: dict[str, Person]) -> Iterator[Candidate]:
    near = together[together["agreement"] >= AGREEMENT_WITH_NAME]
    for a, b, matches, agreement in near[["a", "b", "matches", "agreement"]].to_numpy():
        alike = likeness(people[a], people[b])
        is_enough_alone = agreement >= AGREEMENT_ALONE and matches >= MATCHES_ALONE
        if alike or (is_enough_alone and _may_be_one(people[a], people[b])):
            yield Candidate(a, b, agreement + alike / 4)


def _named_alike(
    index: pd.DataFrame, shared: list[str], people: dict[str, Person], least: int
) -> Iterator[Candidate]:
    """Among those who have a word of their name in common, and the `shared` columns."""
    on = ["gender", "word", *shared]
    rows = index[["key", "source", *on]]
    pairs = rows.merge(rows, on=on).query("source_x < source_y")
    for a, b in pairs[["key_x", "key_y"]].drop_duplicates().to_numpy():
        if (alike := likeness(people[a], people[b])) >= least:
            yield Candidate(a, b, alike)


def _plausible(
    candidates: Iterable[Candidate], people: dict[str, Person], groups: Groups
) -> Iterator[Candidate]:
    """Those whose careers make one, with all that is already linked to each."""
    for a, b, alike in candidates:
        these, those = ([people[key] for key in groups.members[each]] for each in (a, b))
        careers = ([spell for each in side for spell in each.spells] for side in (these, those))
        gaps, is_in_two_places = [], False
        for (club, is_national, first, last), (other, also, start, end) in product(*careers):
            gaps.append(max(first, start) - min(last, end))
            if club != other and is_national == also:
                is_in_two_places |= is_national or gaps[-1] < 0
        is_placed_alike = alike == SAME_NAME or people[a].position == people[b].position
        if (
            all(_may_be_one(*pair) for pair in product(these, those))
            and min(gaps, default=0) <= LONGEST_GAP[int(alike)]
            and is_placed_alike
            and not is_in_two_places
        ):
            yield Candidate(a, b, alike)


def _may_be_one(one: Person, other: Person) -> bool:
    positions = {one.position, other.position} - {None}
    plays_elsewhere = len(positions) == 2 and ("GK" in positions or positions == {"DF", "FW"})
    return not plays_elsewhere and len({one.birth_day, other.birth_day} - {None}) < 2
