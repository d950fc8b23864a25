"""`init`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from football_dag.errors import UserError

_EXAMPLE = Path(__file__).parents[1] / "new_project"


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the project goes.")],
) -> None:
    """Start a project for your own models, with a SQL model and a Python step to copy."""
    folder = folder.expanduser()
    if folder.is_file():
        raise UserError(f"{folder} is a file, and a project is a folder.")
    found = (file for file in _EXAMPLE.rglob("*") if file.suffix in (".sql", ".py", ".yml"))
    files = {file: folder / file.relative_to(_EXAMPLE) for file in sorted(found)}
    if taken := [target for target in files.values() if target.exists()]:
        raise UserError(f"{taken[0]} is already there, and is left as it is. Nothing is written.")
    for file, target in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
        typer.echo(target)
    typer.echo(f"\nNext: football-dag build --project {shlex.quote(str(folder))}", err=True)
