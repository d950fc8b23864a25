"""Ids gathered into groups that each stand for one person or club, the surest evidence first."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

# A pair is in doubt unless it beats each rival by this much.
MARGIN = 0.1


class Candidate(NamedTuple):
    """Two ids, each written `source:id`, that may be one."""

    a: str
    b: str
    score: float


class Overrule(NamedTuple):
    a: str
    b: str
    is_same: bool


def source_of(key: str) -> str:
    return key.partition(":")[0]


class Groups:
    """Only an overrule puts two ids of one source in a group."""

    def __init__(self, keys: Iterable[str], overrules: Iterable[Overrule] = ()) -> None:
        self.members = {key: {key} for key in keys}
        self.evidence: dict[str, str] = {}
        self._apart: dict[str, set[str]] = defaultdict(set)
        for a, b, is_same in overrules:
            if is_same:
                self._join(a, b, "overruled")
            else:
                self._apart[a].add(b)
                self._apart[b].add(a)

    def name(self, key: str) -> str:
        return min(self.members[key])

    def link(self, candidates: Iterable[Candidate], evidence: str) -> None:
        """Join each pair that has no near rival. That may leave others without theirs."""
        waiting = list(candidates)
        while waiting := [each for each in waiting if self._may_join(each.a, each.b)]:
            if not (clear := without_rivals(waiting)):
                return
            for a, b, _ in sorted(clear, key=lambda each: (-each.score, each)):
                if self._may_join(a, b):
                    self._join(a, b, evidence)

    def _may_join(self, a: str, b: str) -> bool:
        these, those = self.members[a], self.members[b]
        share_a_source = set(map(source_of, these)) & set(map(source_of, those))
        return not share_a_source and not any(self._apart[key] & those for key in these)

    def _join(self, a: str, b: str, evidence: str) -> None:
        together = self.members[a] | self.members[b]
        for key in together:
            self.members[key] = together
            self.evidence.setdefault(key, evidence)


def without_rivals(candidates: list[Candidate]) -> list[Candidate]:
    """The pairs in which each id is clearly the other's best in its source."""
    scores = defaultdict(list)
    for a, b, score in candidates:
        scores[a, source_of(b)].append(score)
        scores[b, source_of(a)].append(score)
    return [
        Candidate(a, b, score)
        for a, b, score in candidates
        if all(
            sum(other > score - MARGIN for other in scores[one, source_of(two)]) == 1
            for one, two in ((a, b), (b, a))
        )
    ]
