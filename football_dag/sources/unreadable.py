"""Files that look like a provider's but cannot be used."""

import logging
from collections.abc import Sequence

from football_dag.errors import UserError

# What a parser, ours or a library's, raises on a file that is cut short or has another shape.
MALFORMED = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
)


class Unreadable(UserError):
    def __init__(self, name: str, error: Exception) -> None:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        super().__init__(f"{name} cannot be read: {cause}")


def report_left_out(errors: Sequence[UserError], *, has_others: bool) -> None:
    """Name files that have no league-season to be set aside in. Alone, they fail the `add`."""
    if errors and not has_others:
        raise UserError("\n".join(map(str, errors[:10])))
    for error in errors:
        logging.getLogger(__name__).warning("Left out: %s", error)
