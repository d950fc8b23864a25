"""The kinds of moment, and how much video each needs."""

import re
from collections.abc import Sequence

from football_dag.errors import UserError, did_you_mean

# Seconds before and after. A goal needs its build-up, and a set piece what came of it.
SECONDS = {
    "goal": (20, 8),
    "shot": (10, 4),
    "key_pass": (8, 6),
    "threat": (8, 6),
    "corner": (5, 12),
    "free_kick": (5, 10),
    "penalty": (8, 6),
    "card": (12, 8),
    "goal_kick": (4, 12),
    "throw_in": (3, 8),
    "save": (8, 4),
    "carry": (5, 8),
} | dict.fromkeys(
    (
        *("pass", "cross", "take_on", "bad_touch", "tackle"),
        *("interception", "clearance", "claim", "foul"),
    ),
    (5, 5),
)
GROUPS = {
    "highlight": ("goal", "shot", "key_pass", "threat", "corner", "penalty", "card"),
    "set_piece": ("corner", "free_kick", "penalty"),
    "all": tuple(SECONDS),
}


def kinds_meant(typed: Sequence[str]) -> set[str]:
    """`Free kicks` and `set-piece` are understood."""
    known = {kind: (kind,) for kind in SECONDS} | GROUPS
    meant: set[str] = set()
    for each in typed:
        word = "_".join(re.findall(r"[^\W_]+", each.lower()))
        forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
        if (kind := next((form for form in forms if form in known), None)) is None:
            raise UserError(
                f'"{each}" is no kind of moment.{did_you_mean(word, known)} '
                f"Kinds: {', '.join(known)}."
            )
        meant.update(known[kind])
    return meant
