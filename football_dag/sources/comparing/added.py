"""What a delivery did, in numbers and in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from football_dag.lake.ledger import FACTS
from football_dag.sources.comparing.versions import Offer
from football_dag.sources.delivery import Fixture, LeagueSeason
from football_dag.sources.measuring import is_unreadable

# A name from a file must not steer the terminal that shows it.
_BLANKS = dict.fromkeys((*range(32), *range(127, 160)), " ")


@dataclass
class Added:
    """What a delivery did to a league-season. Each dictionary has a sentence by match id.

    `other_files` are the revised or restored files of no one match. `problems` are what the
    user should mend.
    """

    league_season: LeagueSeason
    new: dict[str, str] = field(default_factory=dict)
    revised: dict[str, str] = field(default_factory=dict)
    withdrawn: dict[str, str] = field(default_factory=dict)
    passed_over: dict[str, str] = field(default_factory=dict)
    unchanged: int = 0
    other_files: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    files: int = 0
    new_files: int = 0

    @property
    def is_change(self) -> bool:
        return bool(self.new or self.revised or self.withdrawn or self.new_files)

    def by_kind(self) -> dict[str, dict[str, str]]:
        changes = {"new": self.new, "revised": self.revised, "withdrawn": self.withdrawn}
        return changes | {"passed over": self.passed_over}

    def lines(self, most: int | None = None) -> list[str]:
        """A line a match. Past `most`, new ones get none, and those passed over are counted."""
        lines = []
        for kind, sentences in self.by_kind().items():
            own = [f"Match {match_id} {kind}: {text}" for match_id, text in sentences.items()]
            if most and len(own) > most and kind in ("new", "passed over"):
                own = [] if kind == "new" else [*own[:most], f"{len(own) - most} more {kind}"]
            lines += own
        return [line.translate(_BLANKS) for line in lines + self.other_files]


def change(name: str, offer: Offer) -> str:
    before, after = offer.history.current, offer.version.content
    if is_unreadable(after):
        return f"its file of {name} cannot be read"
    if before is None:
        return f"{in_words([name])} added"
    if name in FACTS and before.content and after:
        return f"{in_words([name])} {before.content.digest} -> {after.digest}"
    rows = offer.rows()
    return f"{name} {rows[0]} -> {rows[1]}" if all(rows) and len({*rows}) > 1 else f"{name} revised"


def side_changes(held: Fixture, arriving: Fixture) -> list[str]:
    return [
        f"{before[1]} ({before[0]}) -> {after[1]} ({after[0]})"
        for before, after in zip(held.sides, arriving.sides, strict=True)
        if before != after
    ]


def in_words(names: Sequence[str]) -> str:
    words = [name.replace("kickoff", "kick-off") for name in names]
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
