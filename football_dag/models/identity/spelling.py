"""How a typed name is matched to a stored one, by the commands and by the report's search alike.

All knowledge of names goes into the keys, so that `fit` is short enough to repeat in a browser.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from anyascii import anyascii

# Providers keep or drop these as they please.
CLUB_LETTERS = {"ac", "afc", "as", "cf", "fc", "sc", "ssc", "sl", "rsc", "club", "de"}
WOMEN = {"women", "womens", "ladies", "wfc", "lfc", "fcw"}
# Each is another way to write the words before it.
OTHER_NAMES = {
    "united": "utd",
    "barcelona": "barca",
    "tottenham": "spurs",
    "wolverhampton": "wolves",
    "internazionale": "inter milan",
    "lyonnais": "lyon",
    "mgladbach": "monchengladbach",
    "munchen": "munich",
    "koln": "cologne",
    "nurnberg": "nuremberg",
    "hannover": "hanover",
    "sevilla": "seville",
    "napoli": "naples",
    "roma": "rome",
    "torino": "turin",
    "praha": "prague",
    "kobenhavn": "copenhagen",
    "moskva": "moscow",
}
WHOLE_NAME, WHOLE_WORDS, BEGINNINGS, WITH_CLUB = range(4)

Words = tuple[str, ...]


@cache
def words(text: str) -> Words:
    """`Ødegaard`, `Odegaard` and `Oedegaard` give the same word."""
    plain = re.sub("['`]", "", anyascii(text).lower())
    return tuple(re.findall("[a-z0-9]+", re.sub("(?<=[aou])e|(?<=a)a|(?<=d)j", "", plain)))


def player_keys(names: Iterable[str]) -> list[Words]:
    """The ways to write a player's name, from all that the sources call him."""
    return sorted({words(name) for name in names} - {()})


def team_keys(names: Iterable[str], is_women: bool = False) -> list[Words]:
    """The same for a team: with and without `FC`, in English, and by its initials."""
    keys = set(player_keys(names))
    keys |= {without(key, CLUB_LETTERS) for key in keys}
    present = {word for key in keys for word in key}
    for pair in OTHER_NAMES.items():
        for one, other in (pair, pair[::-1]):
            if one.split()[0] not in present:
                continue
            keys |= {
                tuple(f" {' '.join(k)} ".replace(f" {one} ", f" {other} ").split()) for k in keys
            }
    keys |= {_initials(key) for key in keys}
    if is_women:
        keys |= {(*without(key, WOMEN), word) for key in keys for word in ("women", "wfc")}
    return sorted(keys)


def fit(typed: Words, keys: Sequence[Words], clubs: Sequence[Words] | None = None) -> int | None:
    """How closely the typed words fit someone's keys, the closest being 0. None if they do not.

    A player comes with `clubs`, the keys of his teams, so that `kane spurs` narrows a choice.
    """
    if not typed:
        return None
    as_team = (without(typed, CLUB_LETTERS), _initials(typed)) if clubs is None else ()
    if any(name in keys for name in (typed, *as_team)):
        return WHOLE_NAME
    if any(set(typed) <= set(key) for key in keys):
        return WHOLE_WORDS
    if any(begins(typed, key) for key in keys):
        return BEGINNINGS
    splits = ((typed[:n], typed[n:]) for n in range(1, len(typed)))
    narrowed = (
        WITH_CLUB + closeness
        for name, team in splits
        if any(begins(team, key) for key in clubs or ())
        and (closeness := fit(name, keys, ())) is not None
    )
    return min(narrowed, default=None)


def begins(starts: Words, name: Words) -> bool:
    """Whether each of `starts` begins a word of the name, a different one each."""
    left = list(name)
    for start in sorted(starts, key=len, reverse=True):
        word = next((word for word in left if word.startswith(start)), None)
        if word is None:
            return False
        left.remove(word)
    return True


def without(name: Words, dropped: set[str]) -> Words:
    return tuple(word for word in name if word not in dropped) or name


def _initials(name: Words) -> Words:
    return ("".join(word[0] for word in name),) if len(name) > 2 else name
