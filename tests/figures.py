"""The guard on the manual's figures: a test says what it measured, in the manual's words."""

import re
from functools import cache

import numpy as np

from tests.support import CHECKOUT

NUMBER = re.compile(r"-?\d(?:[\d,]*\d)?(?:\.\d+)?%?")
_PERCENT = re.compile(r"%| to [\d.]+%")


@cache
def manual():
    """Each page under docs/, with a paragraph or a table's row to a line."""
    texts = {page: page.read_text("utf-8") for page in sorted((CHECKOUT / "docs").rglob("*.md"))}
    return {page: re.sub(r"(?<=[^\n|])\n(?![\n|-]) *", " ", text) for page, text in texts.items()}


def passage(wording):
    """The page, and the match, of the one place that has a sentence or a table's heading."""
    if wording.startswith("|"):
        pattern = rf"^{re.escape(wording)}.*\n\|---.*\n((?:\|.*\n)+)"
    else:
        pattern = f"({NUMBER.pattern})".join(map(re.escape, wording.split("#")))
    found = [(p, m) for p, text in manual().items() for m in re.finditer(pattern, text, re.M)]
    assert len(found) == 1, f"The manual has this in {len(found)} places: {wording}"
    return found[0]


def assert_stated(wording, *measured):
    """The manual's figures are the measured ones, to within their last digit.

    `wording` is a sentence with # for each figure, or the start of a table's heading, for every
    number in that table outside its first column. A share is given as one, and stated in per cent.
    """
    page, match = passage(wording)
    if wording.startswith("|"):
        cells = re.sub(r"(?m)^\|[^|]*", "", match[1])
        stated = [(each[0], cells[each.end() :]) for each in NUMBER.finditer(cells)]
    else:
        stated = [(text, match.string[match.end(n) :]) for n, text in enumerate(match.groups(), 1)]
    values = np.concatenate([np.ravel(np.asarray(each, float)) for each in measured])
    assert len(values) == len(stated), f"{page.name} has {len(stated)} figures in: {wording}"
    wrong = []
    for place, ((text, after), value) in enumerate(zip(stated, values, strict=True), 1):
        digits = text.removesuffix("%").replace(",", "")
        decimals = len(digits.partition(".")[2])
        value *= 100 if text.endswith("%") or _PERCENT.match(after) else 1
        if not abs(value - float(digits)) < 0.9 / 10**decimals:
            wrong.append(f"figure {place}, {text}, is now {value:,.{decimals}f}")
    assert not wrong, f'{page.name}, at "{wording}": {"; ".join(wrong)}'
