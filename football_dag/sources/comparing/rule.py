"""The one rule for deliveries: what each match that arrives does to what the lake has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import product

from football_dag.errors import UserError
from football_dag.lake.ledger import FACTS, LISTING, HeldMatch, History, Ledger
from football_dag.sources.comparing import identity
from football_dag.sources.comparing.added import Added, change, in_words, side_changes
from football_dag.sources.comparing.blanks import MatchList
from football_dag.sources.comparing.twins import Meetings, Twin
from football_dag.sources.comparing.versions import Offer, Versions
from football_dag.sources.delivery import DeliveredMatch, Delivery, Fixture
from football_dag.sources.measuring import is_unreadable

Offers = dict[str, Offer]
_FEWEST_ROWS_TO_MISS = 10


class Comparison:
    """Changes ledgers in memory only. `neighbours` are those that could hold the same fixtures.

    It raises `UserError` where the delivery contradicts itself or the lake.
    """

    def __init__(
        self,
        ledger: Ledger,
        neighbours: Sequence[Ledger],
        versions: Versions,
        *,
        is_replacing: bool,
        is_refresh: bool,
    ) -> None:
        self.added = Added(ledger.league_season)
        self._ledger = ledger
        self._versions = versions
        self._is_replacing = is_replacing
        self._is_refresh = is_refresh
        self._lists: dict[str, MatchList] = {}
        self._meetings = Meetings(ledger, neighbours)

    def take(self, delivery: Delivery) -> None:
        by_id: dict[str, list[DeliveredMatch]] = defaultdict(list)
        by_place: dict[str, list[DeliveredMatch]] = defaultdict(list)
        for account in self._in_season(delivery.matches):
            by_id[account.fixture.match_id].append(account)
            by_place[account.place].append(account)
        held = self._ledger.held()
        self._lists = {place: MatchList.of(own, held) for place, own in by_place.items()}
        # To add nothing but removed matches is to ask for them back.
        is_asked_for = not self._is_refresh and all(map(self._is_removed, by_id))

        # What the lake has is revised first, and a result takes a fixture's place before a blank.
        def turn(match_id: str) -> tuple[bool, bool]:
            return match_id not in held, not any(a.fixture.has_begun for a in by_id[match_id])

        for match_id in sorted(by_id, key=turn):
            self._take_match(by_id[match_id], is_asked_for)
        self._take_unlisted(delivery, [each for each in held if each not in by_id])
        self._take_shared(delivery)
        self._refuse_club_under_two_ids(by_id)
        if restored := self._versions.mend_and_gather():
            self.added.other_files.append(f"Lost or damaged files restored: {restored}")

    def _in_season(self, accounts: list[DeliveredMatch]) -> Iterator[DeliveredMatch]:
        league_season = self._ledger.league_season
        fixtures = [each.fixture for each in accounts]
        fixtures += (each.fixture for each in self._ledger.held().values())
        start, end = identity.season_span(
            league_season, filter(None, (f.kickoff for f in fixtures))
        )
        denied = []
        for account in accounts:
            fixture = account.fixture
            held = self._ledger.matches.get(fixture.match_id)
            is_settled = held and not held.left_out and held.fixture.kickoff == fixture.kickoff
            is_within = not fixture.kickoff or start <= fixture.kickoff < end
            if is_within or is_settled or self._is_replacing:
                yield account
            else:
                denied.append(account)
                self._ledger.matches.setdefault(
                    fixture.match_id, HeldMatch(fixture, left_out="passed over")
                )
        if denied:
            first = denied[0]
            more = f" and {len(denied) - 1} more" if len(denied) > 1 else ""
            problem = (
                f"{first.place}: match {first.fixture.match_id} ({first.fixture}){more} cannot be "
                f"of the season {league_season.season}. Correct the season or the kick-off or, if "
                "both are right, add with --replace."
            )
            if len(denied) == len(accounts):
                raise UserError(problem)
            self.added.problems.append(problem)

    def _take_match(self, accounts: list[DeliveredMatch], is_asked_for: bool) -> None:
        match_id = accounts[0].fixture.match_id
        match = self._ledger.matches.setdefault(
            match_id, HeldMatch(accounts[0].fixture, left_out="passed over")
        )
        weighed = [(each, self._versions.offers(each, match.parts)) for each in accounts]
        account, offers = self._choose(weighed, match)
        has_result = any(each.fixture.has_begun for each in accounts)
        if match.left_out:
            reason = self._why_stay_out(match, account, offers, is_asked_for)
        else:
            reason = self._why_not_revise(match, account, offers, has_result)

        if reason:
            self.added.passed_over[match_id] = reason
            for offer in offers.values():
                offer.verdict = "old"
            self._settle(offers, match_id)
        elif match.left_out:
            self._admit(match, account, offers)
        else:
            self._revise(match, account, offers)
        for _, others in weighed:
            for name, offer in others.items() if others is not offers else ():
                self._measured(offer, match_id, name)
                self._versions.remember(offer)

    def _choose(
        self, weighed: list[tuple[DeliveredMatch, Offers]], match: HeldMatch
    ) -> tuple[DeliveredMatch, Offers]:
        """Of a delivery's accounts of one match, the fullest that the lake has not yet seen."""
        if len(weighed) == 1:
            return weighed[0]
        unseen = [each for each in weighed if not _is_known(each[1])]
        if not unseen and not match.left_out:
            return max(weighed, key=lambda each: (_count(each[1], "same"), len(each[1])))
        candidates = unseen or weighed
        best, offers = max(candidates, key=lambda each: (each[0].fixture.has_begun, len(each[1])))
        for other, _ in unseen:
            if other is not best and self._are_at_odds(best, other):
                raise UserError(
                    f"Match {best.fixture.match_id} is in both {best.place} and {other.place}, and "
                    "they differ. Keep one, or add them one after the other: the later revises the "
                    "earlier."
                )
        return best, offers

    def _are_at_odds(self, best: DeliveredMatch, other: DeliveredMatch) -> bool:
        if identity.is_other_fixture(other.fixture, best.fixture):
            return True
        if not other.fixture.has_begun:
            return False
        if best.fixture.fact("score") != other.fixture.fact("score"):
            return True
        match_id, content = best.fixture.match_id, self._versions.content
        return len(other.parts) == len(best.parts) and any(
            content(file, match_id, part) != content(other.parts.get(part, file), match_id, part)
            for part, file in best.parts.items()
        )

    def _why_stay_out(
        self, match: HeldMatch, account: DeliveredMatch, offers: Offers, is_asked_for: bool
    ) -> str | None:
        is_removed = match.left_out == "removed" and not (self._is_replacing or is_asked_for)
        is_known = all(offers[name].is_known for name in FACTS if name in offers)
        if is_removed and not _is_other_fixture(match.fixture, account.fixture, offers):
            return "it was removed"
        return self._why_duplicate(account, self._twins(account), is_known)

    def _why_duplicate(
        self, account: DeliveredMatch, twins: list[Twin], is_known: bool
    ) -> str | None:
        """A twin with no result makes way, and with `is_replacing` any does."""
        fixture = account.fixture
        for twin in () if self._is_replacing else twins:
            other = twin.match.fixture
            if twin.match.left_out:
                if self._is_refresh:
                    return f"it is match {twin.name}, which was removed"
            elif other.has_begun or is_known or other.status == fixture.status:
                is_renamed = not set(identity.pairings(other)) & set(identity.pairings(fixture))
                # Passing it over would split the club, as its later matches would be taken.
                if is_renamed and fixture.has_begun and not is_known:
                    raise UserError(
                        f"{account.place}: match {fixture.match_id} ({fixture}) is in the lake as "
                        f"match {twin.name} ({other}). Give each club one id and one name or, if "
                        "the lake is wrong, add with --replace."
                    )
                return f"it is in the lake already, as match {twin.name} ({other})"
        for twin in twins:
            if not twin.match.left_out:
                twin.match.leave_out("passed over")
                moved = f"{twin.match.fixture} is now match {fixture.match_id}"
                self.added.withdrawn[twin.name] = moved
        return None

    def _twins(self, account: DeliveredMatch) -> list[Twin]:
        return self._meetings.twins(account.fixture, self._lists[account.place].match_ids)

    def _why_not_revise(
        self, match: HeldMatch, account: DeliveredMatch, offers: Offers, has_result: bool
    ) -> str | None:
        held, arriving = match.fixture, account.fixture
        if not self._is_replacing:
            if _is_other_fixture(held, arriving, offers):
                if _is_known(offers):
                    return f"{arriving} was replaced by {held}"
                raise UserError(
                    f"{account.place}: match {held.match_id} is {arriving}, but in the lake it is "
                    f"{held}. Give each match an id of its own or, if the lake is wrong, add with "
                    "--replace."
                )
            if held.has_begun and not arriving.has_begun:
                listed, origin = self._lists[account.place], self._versions.origin
                if not listed.withdraws(
                    held, arriving, offers["score"], origin, has_result=has_result
                ):
                    return f"this list looks older than its result, {held}"
            # A replay may end as the first match did, but is not listed as that was.
            is_old_result = offers["score"].verdict == "old" and _count(offers, "old") > 1
            if arriving.has_begun and not held.has_begun and is_old_result:
                return f"its result has since been taken back: it is {held.status}"
        if identity.is_same_day(held, arriving):
            return None
        twins = [
            each
            for each in self._twins(account)
            if identity.is_same_day(each.match.fixture, arriving)
        ]
        return self._why_duplicate(account, twins, is_known=_is_known(offers))

    def _admit(self, match: HeldMatch, account: DeliveredMatch, offers: Offers) -> None:
        match.fixture, match.left_out = account.fixture, ""
        self._settle(offers, account.fixture.match_id)
        self._meetings.note(match)
        self.added.new[account.fixture.match_id] = str(account.fixture)

    def _revise(self, match: HeldMatch, account: DeliveredMatch, offers: Offers) -> None:
        held, arriving = match.fixture, account.fixture
        is_replay = held.status == "abandoned" and not identity.is_same_day(held, arriving)
        has_turned = held.has_begun != arriving.has_begun or (is_replay and len(account.parts) > 1)
        for offer in offers.values():
            is_repeated = self._versions.origin in offer.version.origins
            if offer.verdict == "old" and (self._is_replacing or (has_turned and not is_repeated)):
                offer.verdict = "new"
        # Only its rows show that a match was abandoned, so a list alone cannot say otherwise.
        if held.status == "abandoned" and len(account.parts) == 1 and not self._is_replacing:
            goals = [(each.home_goals, each.away_goals) for each in (held, arriving)]
            if arriving.status == "played" and goals[0] == goals[1]:
                offers["score"].verdict = "old"
        if any(offers[name].verdict == "new" for name in FACTS if name in offers):
            offers[LISTING].verdict = "new"
        notes = self._hold_back_shrunken(offers) if not self._is_replacing else []
        if old := [name for name, offer in offers.items() if offer.verdict == "old"]:
            names = [name for name in old if name != LISTING] or old
            notes.append(f"the lake has a later correction of its {in_words(names)}")

        changes = [
            change(name, each)
            for name, each in offers.items()
            if each.verdict == "new" and name != LISTING
        ]
        lacking = [
            name
            for name, history in match.parts.items()
            if history.is_in_force and name not in offers and name not in FACTS
        ]
        if self._is_replacing or (has_turned and held.has_begun):
            changes += [f"{name} dropped" for name in lacking if arriving.has_begun]
            for name in lacking:
                match.parts[name].drop()
        elif lacking and (changes or len(account.parts) > 1):
            notes.append(f"it came without its {in_words(lacking)}, which the lake keeps")

        if offers[LISTING].verdict == "new":
            changes += side_changes(held, arriving)
            # A listing that only catches up with an amendment changes nothing.
            changes = changes or ([] if match.amended else ["listing revised"])
            match.amended = [
                name
                for name in FACTS
                if (name not in offers or offers[name].verdict == "old")
                and held.fact(name) != arriving.fact(name)
            ]
            kept = {name: getattr(held, name) for fact in match.amended for name in FACTS[fact]}
            match.fixture = replace(arriving, **kept)
            self._meetings.note(match)
        self._settle(offers, held.match_id)
        self._report(held, match.fixture, changes, notes)

    def _hold_back_shrunken(self, offers: Offers) -> list[str]:
        """Rows that halve while the score and line-ups stand were lost, and not corrected."""
        if any(
            offers[name].verdict == "new" for name in ("score", "appearances") if name in offers
        ):
            return []
        notes = []
        for name, offer in offers.items():
            before, after = offer.rows()
            # Events are judged by their reader, which falls back on the earlier ones.
            is_judged = offer.verdict == "new" and name != "events" and before and after
            if is_judged and before >= _FEWEST_ROWS_TO_MISS and 2 * after < before:
                offer.verdict = "same"
                offer.version, offer.file = offer.history.versions[-1], None
                notes.append(f"it has {after} of its {before} rows of {name}, as if cut short")
        return notes

    def _report(
        self, before: Fixture, after: Fixture, changes: list[str], notes: list[str]
    ) -> None:
        added, match_id = self.added, after.match_id
        if before.status == "played" and after.status != "played":
            added.withdrawn[match_id] = f"it was {before}, and is {after.status}"
        elif after.has_begun and not before.has_begun:
            added.new[match_id] = str(after)
        elif changes:
            added.revised[match_id] = f"{after}: {'; '.join(changes + notes)}"
        elif notes:
            added.passed_over[match_id] = "; ".join(notes)
        else:
            added.unchanged += 1

    def _take_unlisted(self, delivery: Delivery, match_ids: list[str]) -> None:
        """A league's file of events may revise matches that came with an earlier list."""
        files = {
            (part, file)
            for account in delivery.matches
            for part, file in account.parts.items()
            if file.contents and file != account.parts[LISTING]
        }
        for (part, file), match_id in product(files, match_ids):
            match = self._ledger.matches[match_id]
            content = self._versions.content(file, match_id, part)
            if content is None or is_unreadable(content) or match.fixture.status != "played":
                continue
            history = match.parts.setdefault(part, History())
            if offer := self._versions.offer(history, file, match_id, part):
                if offer.verdict == "new":
                    self.added.revised[match_id] = f"{match.fixture}: {change(part, offer)}"
                self._versions.settle(offer)

    def _take_shared(self, delivery: Delivery) -> None:
        is_first = not self._ledger.shared
        for name, file in {f"{each.role}/{each.name}": each for each in delivery.files}.items():
            history = self._ledger.shared.setdefault(name, History())
            if offer := self._versions.offer(history, file):
                if offer.verdict == "old" and self._is_replacing:
                    offer.verdict = "new"
                if offer.verdict == "new" and not is_first:
                    self.added.other_files.append(f"{file.name} is new or revised")
                self._versions.settle(offer)

    def _refuse_club_under_two_ids(self, by_id: Mapping[str, list[DeliveredMatch]]) -> None:
        held = self._ledger.held()
        changed = [each for each in (*self.added.new, *self.added.revised) if each in by_id]
        fixtures = [match.fixture for match in held.values()]
        if fault := identity.club_under_two_ids(
            fixtures, (held[each].fixture for each in changed if each in held)
        ):
            raise UserError(
                f"{by_id[changed[0]][0].place}: {fault}. Give each club one id and one name."
            )

    def _settle(self, offers: Offers, match_id: str) -> None:
        for name, offer in offers.items():
            if offer.verdict == "old":
                self._measured(offer, match_id, name)
            self._versions.settle(offer)

    def _measured(self, offer: Offer, match_id: str, part: str) -> None:
        """A version that is not stored cannot be measured later."""
        if offer.file and offer.version.content is None and offer.version.file is None:
            offer.version.content = self._versions.content(offer.file, match_id, part)

    def _is_removed(self, match_id: str) -> bool:
        match = self._ledger.matches.get(match_id)
        return match is not None and match.left_out == "removed"


def _is_known(offers: Offers) -> bool:
    return all(offer.is_known for offer in offers.values())


def _count(offers: Offers, verdict: str) -> int:
    return sum(offer.verdict == verdict for offer in offers.values())


def _is_other_fixture(held: Fixture, arriving: Fixture, offers: Offers) -> bool:
    """The same sides and score on another day are a corrected date, unless all else differs too."""
    if "kickoff" in offers and offers["kickoff"].is_known:  # a day that this match has had
        arriving = replace(arriving, kickoff=held.kickoff)
    listing = offers[LISTING].file
    rows = [
        offer
        for name, offer in offers.items()
        if offer.file and name != LISTING and (offer.file != listing or offer.file.contents)
    ]
    apart = abs(identity.gap(held, arriving) or timedelta(0))
    return identity.is_other_fixture(held, arriving) or (
        held.status == arriving.status == "played"
        and apart > timedelta(days=2)
        and bool(rows)
        and all(offer.verdict != "same" and offer.history.is_in_force for offer in rows)
    )
