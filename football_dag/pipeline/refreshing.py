"""Going back to the followed folders and downloads for what is new."""

from pathlib import Path

from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.origins import Origin
from football_dag.pipeline.adding import Added, add, folder_state
from football_dag.pipeline.fetching import fetch


def changed_folders(lake: Lake) -> dict[str, str]:
    """The present state of each followed folder that has changed since it was last added."""
    states = ((origin, _state(origin)) for origin in lake.origins.followed())
    return {origin.location: state for origin, state in states if state not in (None, origin.state)}


def refresh(lake: Lake, *, downloads: bool = True) -> tuple[list[Added], list[str]]:
    """What was added, and what went wrong. One origin's fault does not stop the others."""
    added: list[Added] = []
    problems = []
    for origin in lake.origins.followed():
        try:
            if origin.kind == "download":
                added += _download(lake, origin) if downloads else []
            elif _state(origin) not in (None, origin.state):
                added += _add_again(lake, origin)
        except (UserError, OSError) as error:
            problems.append(f"{origin.location}: {error}")
    return [each for each in added if each.new_files], problems


def _state(origin: Origin) -> str | None:
    """None for a folder that is gone: people tidy up after adding, and the lake has its copy."""
    try:
        return folder_state(Path(origin.location)) if origin.kind == "folder" else None
    except (UserError, OSError):
        return None


def _add_again(lake: Lake, origin: Origin) -> list[Added]:
    return add(lake, origin.location, **origin.options, is_refresh=True)


def _download(lake: Lake, origin: Origin) -> list[Added]:
    return fetch(lake, origin.location, **origin.options, is_refresh=True).added
