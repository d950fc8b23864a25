"""Finding a fixture that the lake has under another id, or in another league-season."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from football_dag.lake.ledger import HeldMatch, History, Ledger
from football_dag.sources.comparing import identity
from football_dag.sources.delivery import Fixture, LeagueSeason


class Twin(NamedTuple):
    """`elsewhere` is its league-season, if that is not the delivery's."""

    match: HeldMatch
    elsewhere: LeagueSeason | None

    @property
    def name(self) -> str:
        return self.match.fixture.match_id + (f" of {self.elsewhere.key}" if self.elsewhere else "")


class Meetings:
    """The matches of a ledger and its neighbours, by the two sides that meet in them."""

    def __init__(self, ledger: Ledger, neighbours: Sequence[Ledger]) -> None:
        self._ledger = ledger
        self._unread = [ledger, *neighbours]
        self._by_engagement: dict[object, list[HeldMatch]] = defaultdict(list)
        self._by_pairing: dict[frozenset[str], list[Twin]] = defaultdict(list)

    def note(self, match: HeldMatch, elsewhere: LeagueSeason | None = None) -> None:
        for pairing in identity.pairings(match.fixture):
            self._by_pairing[pairing].append(Twin(match, elsewhere))
        for engagement in () if elsewhere else identity.engagements(match.fixture):
            self._by_engagement[engagement].append(match)

    def twins(self, fixture: Fixture, listed_with: Set[str]) -> list[Twin]:
        """Those that are held or were removed. `listed_with` are the ids of the fixture's file."""
        while self._unread:  # most deliveries bring no new fixture, and never ask
            ledger = self._unread.pop(0)
            for match in ledger.matches.values():
                self.note(match, None if ledger is self._ledger else ledger.league_season)
        own = self._ledger.matches[fixture.match_id]
        meetings = {
            id(each.match): each
            for pairing in identity.pairings(fixture)
            for each in self._by_pairing[pairing]
            if each.match is not own
            and each.match.left_out != "passed over"
            and pairing in identity.pairings(each.match.fixture)  # it may have changed since
        }.values()
        same = [each for each in meetings if self._is_same(each, fixture, listed_with)]
        moved = [each for each in meetings if _was_moved(each, fixture, listed_with)]
        return same or moved or self._respelt(fixture, listed_with)[:1]

    def _respelt(self, fixture: Fixture, listed_with: Set[str]) -> list[Twin]:
        return [
            Twin(match, None)
            for engagement in identity.engagements(fixture)
            for match in self._by_engagement[engagement]
            if match.left_out != "passed over"
            and match.fixture.match_id not in listed_with
            and identity.is_respelt(match.fixture, fixture)
        ]

    def _is_same(self, twin: Twin, fixture: Fixture, listed_with: Set[str]) -> bool:
        other = twin.match.fixture
        if twin.elsewhere:
            is_same_league = twin.elsewhere.league == self._ledger.league_season.league
            return identity.is_same_elsewhere(other, fixture, is_same_league=is_same_league)
        return identity.are_twins(other, fixture, are_listed_together=other.match_id in listed_with)


def _was_moved(twin: Twin, fixture: Fixture, listed_with: Set[str]) -> bool:
    other = twin.match.fixture
    if twin.elsewhere or twin.match.left_out or other.match_id in listed_with:
        return False
    had_result = twin.match.parts.get("score", History()).scores()
    is_replayed = identity.was_put_off(other, fixture) and not had_result
    return is_replayed or identity.was_put_off(fixture, other)
