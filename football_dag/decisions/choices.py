"""Which of some players or teams a typed name means, and what to say when that is not clear."""

from collections import defaultdict
from copy import copy
from functools import cache
from typing import Literal

import pandas as pd

from football_dag.errors import UserError
from football_dag.models.identity.spelling import (
    WHOLE_WORDS,
    Words,
    fit,
    player_keys,
    team_keys,
    words,
)

CHOICES_SHOWN = 12
SUGGESTIONS_SHOWN = 3


class Choices:
    """`rows` need an id and a name. Those of one `identity` are one choice, by any of its names.

    `source`, `full_name`, `gender` and `ability` (to answer; 0 is none) are used where present.
    """

    def __init__(
        self, rows: pd.DataFrame, kind: Literal["player", "team"], noun: str | None = None
    ) -> None:
        self._kind, self._noun = kind, noun or kind
        rows = rows.reset_index(drop=True)
        ids = rows[f"{kind}_id"].astype(str)
        keys = rows["source"].astype(str) + ":" + ids if "source" in rows else ids
        linked = rows.get("identity", keys).groupby(keys).transform("first")
        self.rows = rows.assign(key=keys, identity=linked.where(linked.notna(), keys))
        self._shown_id = "key" if "source" in rows and rows["source"].nunique() > 1 else ids.name
        self._identities = dict(self.rows[["key", "identity"]].to_numpy())
        self._names = self._by_identity(f"{kind}_name", "full_name")
        self._clubs = self._by_identity("team_name")
        self._genders = self._by_identity("gender")

    def among(self, is_kept: pd.Series, noun: str | None = None) -> "Choices":
        """Fewer choices, which still answer to all their names."""
        fewer = copy(self)
        fewer.rows, fewer._noun = self.rows[is_kept], noun or self._noun
        return fewer

    def only(self, typed: str) -> pd.Series:
        return self.meant(typed).iloc[0]

    def meant(self, typed: str) -> pd.DataFrame:
        """All the rows of the one whom `typed` means."""
        found = self._by_id(typed.strip())
        found = self._preferred(self._by_name(words(typed)) if found.empty else found)
        if found.empty:
            nearest = self._describe(self._nearest(words(typed)))
            hint = f" The nearest:{nearest}" if nearest else ""
            raise UserError(f'No {self._noun} is called "{typed}".{hint}')
        choices = found[_able(found)] if _able(found).any() else found
        choices = choices.drop_duplicates("identity")
        if len(choices) > 1:
            more = len(choices) - CHOICES_SHOWN
            raise UserError(
                f'"{typed}" fits more than one {self._noun}. Give more of the name, or the id:'
                + self._describe(choices.head(CHOICES_SHOWN))
                + (f"\n  and {more} more" if more > 0 else "")
            )
        return found

    def _by_identity(self, *columns: str) -> dict[str, set[str]]:
        values = defaultdict(set)
        for column in self.rows.columns.intersection(columns):
            for identity, value in self.rows[["identity", column]].dropna().to_numpy():
                values[identity].add(value)
        return values

    def _by_id(self, typed: str) -> pd.DataFrame:
        """An id keeps to its own source, unless only another can answer."""
        own = self.rows[(self.rows["key"] == typed) | (self.rows[f"{self._kind}_id"] == typed)]
        if _able(own).any():
            return own
        identities = [*own["identity"], self._identities.get(typed)]
        return self.rows[self.rows["identity"].isin(identities)]

    def _by_name(self, typed: Words) -> pd.DataFrame:
        """The closest fits. A team that cannot answer gives way to a looser fit that can."""
        fits = {each: self._fit(typed, each) for each in self.rows["identity"].unique().tolist()}
        closeness = self.rows["identity"].map(fits).astype(float)
        if self._kind == "team" and (closeness.notna() & _able(self.rows)).any():
            closeness = closeness.where(
                _able(self.rows).groupby(self.rows["identity"]).transform("any")
            )
        found = self.rows[closeness == closeness.min()]
        if self._kind == "team" or closeness.min() != WHOLE_WORDS:
            return found
        # Isco's full name ends in Suárez, but nobody calls him that.
        return _keeping(found, found["player_name"].map(lambda name: words(name)[-1:] == typed))

    def _fit(self, typed: Words, identity: str) -> int | None:
        if self._kind == "team":
            return fit(typed, self._keys(identity))
        clubs = self._clubs[identity] if len(typed) > 1 else ()
        return fit(typed, self._keys(identity), [k for club in clubs for k in _club_keys(club)])

    def _keys(self, identity: str) -> list[Words]:
        if self._kind == "team":
            return team_keys(self._names[identity], "women" in self._genders[identity])
        return player_keys(self._names[identity])

    def _preferred(self, found: pd.DataFrame) -> pd.DataFrame:
        """Those who can answer. As in the providers' own names, a bare club is its men's team."""
        preferences = [_able(found)]
        if self._kind == "team" and "gender" in found:
            preferences.append(found["gender"] == "men")
        for is_preferred in preferences:
            found = _keeping(found, is_preferred)
        return found

    def _nearest(self, typed: Words) -> pd.DataFrame:
        from rapidfuzz import fuzz

        def likeness(identity: str) -> float:
            """How well each typed word fits its best word of the name, whole or in part."""
            own = {word for name in self._names[identity] for word in words(name) if word[2:]}
            return sum(
                max(
                    (fuzz.ratio(one, word) + fuzz.partial_ratio(one, word) for word in own),
                    default=0,
                )
                for one in typed
            )

        each = self.rows.drop_duplicates("identity")
        scores = each["identity"].map(likeness).astype(float)
        return each.loc[scores.nlargest(SUGGESTIONS_SHOWN).index]

    def _describe(self, choices: pd.DataFrame) -> str:
        lines = []
        for row in choices.to_dict("records"):
            place = row.get("league" if self._kind == "team" else "team_name")
            place = " ".join(each for each in (place, row.get("season")) if isinstance(each, str))
            name, shown_id = row[f"{self._kind}_name"], row[self._shown_id]
            lines.append(f"\n  {name} ({f'{place}, ' if place else ''}id {shown_id})")
        return "".join(lines)


def _keeping(rows: pd.DataFrame, is_preferred: pd.Series) -> pd.DataFrame:
    """All the rows of those who have a preferred one, if anybody has."""
    kept = rows["identity"].isin(rows["identity"][is_preferred[rows.index].astype(bool)])
    return rows[kept] if kept.any() else rows


def _able(rows: pd.DataFrame) -> pd.Series:
    return rows["ability"] > 0 if "ability" in rows else pd.Series(False, rows.index)


@cache
def _club_keys(name: str) -> list[Words]:
    return team_keys([name])
