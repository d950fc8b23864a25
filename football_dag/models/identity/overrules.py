"""`links.csv`, in which the user joins what the evidence does not, or parts what it joins."""

import csv
import io
from collections.abc import Collection, Mapping

import pandas as pd

from football_dag.errors import UserError
from football_dag.models.identity.groups import Groups, Overrule

FILE = "links.csv"
COLUMNS = ["kind", "id", "other_id", "link"]
FORM = (
    f"It needs the header {','.join(COLUMNS)} and lines like player,wyscout:8717,opta:78830,same."
)


def read_overrules(
    content: bytes, known: Mapping[str, Collection[str]]
) -> dict[str, list[Overrule]]:
    """The file's lines by kind. `known` holds the lake's ids, as `source:id`, by kind."""
    found: dict[str, list[Overrule]] = {kind: [] for kind in known}
    for kind, a, b, link in _rows(content):
        where = f"{FILE}, the line for {a} and {b}"
        if kind.lower() not in known or link.lower() not in ("same", "different"):
            raise UserError(f"{where}: kind must be player or team, and link same or different.")
        for key in (a, b):
            if key not in known[kind.lower()]:
                raise UserError(
                    f'{where}: the lake has no {kind} "{key}". '
                    "Write an id as source:id, or delete the line."
                )
        found[kind.lower()].append(Overrule(a, b, link.lower() == "same"))
    for kind, overrules in found.items():
        groups = Groups(known[kind], overrules)
        for a, b, is_same in overrules:
            if not is_same and b in groups.members[a]:
                raise UserError(f"{FILE} makes {a} and {b} both the same and different.")
    return found


def _rows(content: bytes) -> list[list[str]]:
    try:
        text = content.decode("utf-8-sig").strip()
        if not text:
            return []
        cells = pd.read_csv(io.StringIO(text, None), sep=None, engine="python", dtype=str)
    except UnicodeDecodeError as error:
        raise UserError(f"{FILE} is not UTF-8 text. Save it as 'CSV UTF-8'.") from error
    except (ValueError, csv.Error) as error:
        raise UserError(f"{FILE} is not a table with as many cells in each line. {FORM}") from error
    cells = cells.rename(columns=lambda name: "_".join(name.lower().split())).dropna(how="all")
    if any(list(cells).count(column) != 1 for column in COLUMNS):
        raise UserError(f"{FILE} lacks a column, or repeats one. {FORM}")
    return [[cell.strip() for cell in row] for row in cells[COLUMNS].fillna("").to_numpy()]
