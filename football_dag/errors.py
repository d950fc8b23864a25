"""The errors that are part of normal use, as opposed to bugs."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A mistake that the user can mend. The message says what it is and where."""


class NotEnoughData(UserError):
    """A model has too little to go on. A build skips it and keeps the message as the reason."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with its leading space; empty if nothing is near."""
    near = difflib.get_close_matches(typed, known)
    return f" Did you mean {' or '.join(near)}?" if near else ""
