"""The versions of one part of a match: which of them a delivery has, and whether it is news."""

from dataclasses import dataclass
from typing import Literal

from football_dag.lake.ledger import FACTS, History, Ledger, StoredFile, Version
from football_dag.lake.raw import RawStore, location_of
from football_dag.sources.delivery import Content, DeliveredFile, DeliveredMatch
from football_dag.sources.measuring import Measurer, is_unreadable

Verdict = Literal["same", "new", "old"]


@dataclass
class Offer:
    """A delivery's version of a part or, with no file, of a fact."""

    history: History
    version: Version
    file: DeliveredFile | None
    verdict: Verdict

    @property
    def is_known(self) -> bool:
        return self.version in self.history.versions

    def rows(self) -> tuple[int, int]:
        """In force and on offer; 0 where it is not known."""
        contents = (each and each.content for each in (self.history.current, self.version))
        before, after = ((each and each.rows) or 0 for each in contents)
        return before, after


class Versions:
    """One origin's delivery to one ledger. `copies` are the files that it must bring in."""

    def __init__(self, raw: RawStore, ledger: Ledger, measurer: Measurer, origin: str) -> None:
        self.copies: dict[int, DeliveredFile] = {}
        self.origin = origin
        self.is_whole = raw.wholeness(ledger.league_season)
        self._raw = raw
        self._ledger = ledger
        self._measurer = measurer
        self._delivery = 1 + max((file.delivery for file in ledger.files), default=0)
        self._stored: dict[DeliveredFile, int] = {}
        self._whole: dict[int, bool] = {}
        self._repeats: list[Offer] = []
        self._outgrown: set[Version] = set()

    def offers(self, account: DeliveredMatch, parts: dict[str, History]) -> dict[str, Offer]:
        """By part and by fact."""
        offers = {}
        for name in FACTS if account.fixture.kickoff else ["score"]:
            history = parts.setdefault(name, History())
            content = Content(account.fixture.fact(name))
            known = (each for each in history.versions if each.content == content)
            offers[name] = self._judged(history, next(known, Version(content=content)), None)
        for name, file in account.parts.items():
            history = parts.setdefault(name, History())
            if offer := self.offer(history, file, account.fixture.match_id, name):
                offers[name] = offer
        return offers

    def offer(
        self, history: History, file: DeliveredFile, match_id: str = "", part: str = ""
    ) -> Offer | None:
        """None if the file turns out not to have this part."""
        digest = self._measurer.digests[file.path]
        version = next((each for each in history.versions if each.seen_in == digest), None)
        if version is None and history.versions:
            if (content := self.content(file, match_id, part)) is None:
                return None
            self._measure(history, file, match_id, part)
            known = (each for each in history.versions if each.content == content)
            version = next(known, None) or self._of_format_1(history, file, match_id, part)
            version = version or Version(digest)
            version.content = content
        elif version is not history.current:
            self._measure(history, file, match_id, part)
        return self._judged(history, version or Version(digest), file)

    def content(self, file: DeliveredFile, match_id: str, part: str) -> Content | None:
        digest = self._measurer.digests[file.path]
        return self._measurer.content(file, file.path, digest, match_id, part)

    def settle(self, offer: Offer) -> None:
        """Put a new version in force, and note that this is the origin's last word."""
        if offer.verdict == "new":
            if (broken := offer.history.current) and is_unreadable(broken.content):
                broken.is_readable = False
            offer.history.take(offer.version)
            if offer.file:
                self._point(offer.version, offer.file)
        elif offer.verdict == "same" and offer.file:
            self._repeats.append(offer)
        for version in offer.history.versions:
            if self.origin in version.origins:
                version.origins.remove(self.origin)
        self.remember(offer)

    def remember(self, offer: Offer) -> None:
        """Note a version as seen, so that it is never taken for news."""
        versions, content = offer.history.versions, offer.version.content
        version = offer.version
        if not offer.is_known:
            version = next(
                (each for each in versions if content and each.content == content), version
            )
        if version not in versions:
            versions.insert(0, version)
        if self.origin not in version.origins:
            version.origins.append(self.origin)

    def mend_and_gather(self) -> int:
        """Restore the damaged copies of what was delivered again, and count them.

        Unchanged matches move to a file that is stored anyway, so that a build reads only that.
        """
        restored = set()
        for offer in self._repeats:
            number = offer.version.file
            if offer.file and number is not None and not self._is_whole(number):
                restored.add(number)
                self._point(offer.version, offer.file)
        for offer in self._repeats:
            is_gathered = offer.file in self._stored and offer.file.contents
            if offer.file and (is_gathered or offer.version in self._outgrown):
                self._point(offer.version, offer.file)
        return len(restored)

    def _judged(self, history: History, version: Version, file: DeliveredFile | None) -> Offer:
        """A superseded version returns only from an origin that takes back its own last word."""
        current = history.current
        if current and (version is current or _is_alike(version, current)):
            return Offer(history, current, file, "same")
        is_news = (
            current is None
            or version not in history.versions
            or (self.origin in current.origins and self.origin not in version.origins)
            or (is_unreadable(current.content) and version is _last_sound(history))
        )
        return Offer(history, version, file, "new" if is_news else "old")

    def _of_format_1(
        self, history: History, file: DeliveredFile, match_id: str, part: str
    ) -> Version | None:
        """The version that is these same shots, of which format 1 kept fewer columns."""
        if part != "shots":
            return None
        from football_dag.sources.tables.records import are_same_shots

        for version in reversed(history.versions):
            if version.file is None or self._ledger.files[version.file].role != "match":
                continue
            path = self._raw.path(self._ledger.league_season, self._ledger.files[version.file])
            if self._is_whole(version.file) and are_same_shots(path, file.path, match_id):
                self._outgrown.add(version)
                return version
        return None

    def _measure(self, history: History, like: DeliveredFile, match_id: str, part: str) -> None:
        for version in list(history.versions):
            if version.content or version.file is None or not self._is_whole(version.file):
                continue
            stored = self._ledger.files[version.file]
            path = self._raw.path(self._ledger.league_season, stored)
            version.content = self._measurer.content(like, path, stored.digest, match_id, part)
            if version.content is None:  # it was stored unread, and never had this match
                was_current = version is history.current
                history.versions.remove(version)
                if was_current:
                    history.is_in_force = bool(history.files())

    def _is_whole(self, number: int) -> bool:
        if number not in self._whole:
            self._whole[number] = self.is_whole(self._ledger.files[number])
        return self._whole[number]

    def _point(self, version: Version, file: DeliveredFile) -> None:
        version.seen_in = digest = self._measurer.digests[file.path]
        if file not in self._stored:
            self._stored[file] = len(self._ledger.files)
            self.copies[self._stored[file]] = file
            location = location_of(file.role, file.name, digest)
            size = file.path.stat().st_size
            self._ledger.files.append(
                StoredFile(file.role, file.name, self._delivery, digest, location, size)
            )
        version.file, version.is_readable = self._stored[file], True


def _is_alike(first: Version, second: Version) -> bool:
    """Two files of one delivery may say the same before either has been measured."""
    return first.content is not None and first.content == second.content


def _last_sound(history: History) -> Version | None:
    stored = (each for each in reversed(history.versions) if each.file is not None)
    return next((each for each in stored if not is_unreadable(each.content)), None)
