"""The `football-dag` command."""

import gc
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import typer

from football_dag.cli import (
    build,
    chemistry,
    data,
    demo,
    fetch,
    forecast,
    lineup,
    query,
    report,
    scout,
    status,
    ui,
)
from football_dag.errors import UserError

app = typer.Typer(
    help="Football analytics from raw match events to fitted models. Start with `demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(demo.demo)
app.command()(fetch.fetch)
app.command()(data.add)

app.command()(build.build)
app.command()(status.status)

app.command()(query.query)
app.command(cls=report.ManagerMayStandAlone)(report.report)
app.command()(scout.scout)
app.command()(lineup.lineup)
app.command()(chemistry.chemistry)
app.command()(forecast.forecast)

app.command()(ui.ui)
app.command()(ui.worker)
app.command()(data.remove)

for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
    if found.name != "app":
        for command in getattr(import_module(f"football_dag.cli.{found.name}"), "COMMANDS", ()):
            app.command()(command)


def main() -> None:
    try:
        app(prog_name="football-dag")
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
    finally:
        # Python's last search for garbage is a tenth of a quick command's time.
        gc.freeze()
