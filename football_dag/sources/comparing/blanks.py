"""Whether a blank score withdraws a result, or is only from a list made before the match."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from football_dag.lake.ledger import HeldMatch
from football_dag.sources.comparing import identity
from football_dag.sources.comparing.versions import Offer
from football_dag.sources.delivery import DeliveredMatch, Fixture

# More than this at the end of a list is an older export that has been put back.
_MOST_TAKEN_BACK = 2


@dataclass(frozen=True)
class MatchList:
    """What one file's list of matches shows about when it was made."""

    match_ids: frozenset[str]
    last_result: datetime
    unplayed: int
    blanked: int

    @classmethod
    def of(cls, accounts: Iterable[DeliveredMatch], held: Mapping[str, HeldMatch]) -> "MatchList":
        fixtures = [account.fixture for account in accounts]
        unplayed = [each.match_id for each in fixtures if not each.has_begun]
        results = (each.kickoff for each in fixtures if each.has_begun and each.kickoff)
        return cls(
            frozenset(each.match_id for each in fixtures),
            max(results, default=datetime.min),
            len(unplayed),
            sum(each in held and held[each].fixture.has_begun for each in unplayed),
        )

    def withdraws(
        self, held: Fixture, blank: Fixture, score: Offer, origin: str, *, has_result: bool
    ) -> bool:
        """`has_result` says that another file of the same delivery still has the result."""
        if origin in score.version.origins:  # it said so before the result came
            return False
        if self.last_result >= (held.kickoff or datetime.max):
            return True
        if score.history.scores(origin) and not has_result and self.blanked <= _MOST_TAKEN_BACK:
            return True
        moved = identity.gap(held, blank) or timedelta(0)
        if moved < -timedelta(days=1):
            return False
        is_singled_out = self.unplayed == 1 and (len(self.match_ids) == 1 or not score.is_known)
        is_said_outright = blank.status != "not yet played" and not score.is_known
        return moved > timedelta(days=3) or is_singled_out or is_said_outright
