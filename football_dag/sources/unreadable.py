"""Files that look like a provider's but cannot be used, explained in plain words."""

import json
import zlib
from gzip import BadGzipFile

from football_dag.errors import UserError


class Malformed(ValueError):
    """Raised by our own readers, with a cause that is fit to show."""


# What a parser, ours or a library's, raises on a file that is cut short or has another shape.
MALFORMED = (
    ArithmeticError,
    AttributeError,
    BadGzipFile,
    EOFError,
    LookupError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
    zlib.error,
)


class Unreadable(UserError):
    def __init__(self, name: object, error: Exception) -> None:
        super().__init__(f"{name} cannot be read: {cause(error)}")


def cause(error: Exception) -> str:
    """What is wrong with the file, as a clause. Python's own words for it would not help."""
    match error:
        case Malformed():
            return str(error)
        case json.JSONDecodeError() if not error.doc.strip():
            return "it is empty"
        case json.JSONDecodeError():
            return f"its JSON is cut short or broken at line {error.lineno}, column {error.colno}"
        case SyntaxError():
            line, _ = getattr(error, "position", (1, 0))
            return f"its XML is cut short or broken at line {line}"
        case UnicodeError():
            return "it is not UTF-8 text"
        case EOFError() | zlib.error() | BadGzipFile():
            return "it is cut short, or not packed as its name says"
        case RecursionError():
            return "it is nested too deeply"
        case KeyError(args=[str(field)]):
            return f"it lacks the field “{field}”, which the provider's own files have"
        case ValueError() | ArithmeticError():
            return "a number or a date in it is not written as the provider writes them"
        case OSError():
            return "it cannot be opened"
    return "it is not laid out as the provider's own files are"


def unnamed(name: object, league: str | None, season: str | None) -> UserError:
    lacking = [word for word, value in (("league", league), ("season", season)) if not value]
    return UserError(
        f"{name} does not name its {' and '.join(lacking)}. "
        f"Add it with --{' and --'.join(lacking)}."
    )
