"""The `football-dag` command."""

import gc
import inspect
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import typer

from football_dag.cli import (
    build,
    chemistry,
    clips,
    compare,
    data,
    demo,
    fetch,
    forecast,
    init,
    lineup,
    query,
    report,
    scout,
    status,
    ui,
)
from football_dag.cli.options import ProjectOption
from football_dag.cli.output import use_utf8
from football_dag.errors import UserError

app = typer.Typer(
    help="Football analytics from raw match events to fitted models. Start with `demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _use_project(project: ProjectOption = None) -> None:
    # The variable carries it to the build's workers and to Dagster's processes.
    if project:
        os.environ["FOOTBALL_DAG_PROJECT"] = str(Path(project).expanduser().absolute())


def _register(command: Callable[..., None], **options: Any) -> None:
    """Add a command, which takes `--project` besides its own options."""

    @wraps(command)
    def run(*, project: str | None, **arguments: Any) -> None:
        _use_project(project)
        command(**arguments)

    own = inspect.signature(command)
    project = inspect.signature(_use_project).parameters["project"]
    parameters = [*own.parameters.values(), project.replace(kind=project.KEYWORD_ONLY)]
    vars(run)["__signature__"] = own.replace(parameters=parameters)
    # Without `short_help`, the list of commands cuts each sentence short.
    app.command(short_help=inspect.getdoc(command), **options)(run)


_IN_ORDER_OF_USE: tuple[Callable[..., None], ...] = (
    *(demo.demo, fetch.fetch, data.add, data.refresh, data.remove, data.rewind),
    *(build.build, status.status, query.query, report.report),
    *(scout.scout, lineup.lineup, scout.similar, compare.compare, chemistry.chemistry),
    *(forecast.forecast, clips.clips, ui.ui, ui.worker),
)
for each in _IN_ORDER_OF_USE:
    _register(each, cls=report.ManagerMayStandAlone if each is report.report else None)
app.command(short_help=init.init.__doc__)(init.init)


def main() -> None:
    gc.set_threshold(50_000)  # or imports are searched for garbage over and over
    use_utf8()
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
