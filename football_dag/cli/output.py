"""Results on standard output, and progress on standard error."""

import csv
import io
import json
import math
import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import typer

from football_dag.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd

Rows = Sequence[Sequence[Any]]
_SECONDS_BETWEEN_LINES = 5
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def use_utf8() -> None:
    """Windows writes redirected output in a code page, which lacks most players' accents."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def print_frame(frame: "pd.DataFrame", form: Format, title: str | None = None) -> None:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    print_rows(list(frame.columns), rows, form, title)


def print_rows(columns: Sequence[str], rows: Rows, form: Format, title: str | None = None) -> None:
    """Print a result. Only a table shows its title, so that CSV and JSON stay pure."""
    if form == Format.JSON:
        objects = (dict(zip(_distinct(columns), map(_for_json, row), strict=True)) for row in rows)
        lines = (json.dumps(each, ensure_ascii=False, default=str) for each in objects)
        typer.echo("[" + ",\n ".join(lines) + "]")
    elif form == Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows(map(_for_spreadsheet, row) for row in (columns, *rows))
    else:
        if title:
            typer.secho(title, bold=True)
        typer.echo(_table(columns, rows))


def note(message: str) -> None:
    typer.echo(message, err=True)


def command_on(lake: str | None, command: str) -> str:
    """A command to suggest, on the lake and the project that the user named."""
    quote = '"{}"'.format if sys.platform == "win32" else shlex.quote
    named = {"lake": lake, "project": os.environ.get("FOOTBALL_DAG_PROJECT")}
    options = (f" --{name} {quote(value)}" for name, value in named.items() if value)
    return f"football-dag {command}{''.join(options)}"


@contextmanager
def progress(label: str) -> Iterator[Callable[[str, int], None]]:
    """Yield `advance(what, total)`: a bar on a terminal, and a line now and then in a log."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

        doing = TextColumn("{task.description}", style="dim", markup=False)
        columns = (label, BarColumn(), MofNCompleteColumn(), doing)
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=None)
            yield lambda what, total: bar.update(task, advance=1, total=total, description=what)
        return
    done, last_line = 0, time.monotonic()

    def advance(what: str, total: int) -> None:
        nonlocal done, last_line
        done += 1
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            note(f"{label} {done}/{total}: {what}")

    yield advance


def _table(columns: Sequence[str], rows: Rows) -> str:
    from rich.cells import cell_len

    padded = []
    for index, name in enumerate(columns):
        values = [row[index] for row in rows]
        is_numeric = any(isinstance(value, int | float | Decimal) for value in values)
        cells = [_CONTROL.sub(" ", cell) for cell in (name, *_for_reading(values))]
        width = max(map(cell_len, cells))
        cells.insert(1, "-" * width)
        gaps = (" " * (width - cell_len(cell)) for cell in cells)
        padded.append([g + c if is_numeric else c + g for c, g in zip(cells, gaps, strict=True)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


def _for_reading(values: list[Any]) -> list[str]:
    """A column as text, with decimals to suit its largest number."""
    floats = [value for value in values if isinstance(value, float) and math.isfinite(value)]
    largest = max(map(abs, floats), default=0)
    most = min(12, max(1, 3 - math.floor(math.log10(max(largest, 1e-12)))))
    decimals = next((d for d in range(most) if all(round(v, d) == v for v in floats)), most)
    return [
        ""
        if value is None
        else f"{value:z.{decimals}f}"
        if isinstance(value, float)
        else str(value)
        for value in values
    ]


def _for_spreadsheet(value: Any) -> Any:
    # A spreadsheet would run these as formulas; the apostrophe keeps them text.
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value


def _for_json(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join may repeat a name, and a JSON object cannot."""
    repeats = (columns[:index].count(name) for index, name in enumerate(columns))
    return [f"{name}_{n}" if n else name for name, n in zip(columns, repeats, strict=True)]
