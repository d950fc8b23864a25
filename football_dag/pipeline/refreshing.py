"""Going back to the followed folders and downloads for what is new."""

from pathlib import Path
from typing import NamedTuple

from football_dag.errors import UserError
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.origins import Origin
from football_dag.pipeline.adding import Added, folder_state, mend, take_in

GONE = "gone"


class Refreshed(NamedTuple):
    """The league-seasons that changed, and a sentence for each thing that someone should mend."""

    added: list[Added]
    problems: list[str]


def changed_folders(lake: Lake) -> dict[str, str]:
    """The present state of each followed folder that has changed since it was last added."""
    folders = [origin for origin in lake.origins.followed() if origin.kind == "folder"]
    states = ((origin, _state(origin)) for origin in folders)
    return {origin.location: state for origin, state in states if state != origin.state}


def refresh(lake: LakeLike = None, *, downloads: bool = True) -> Refreshed:
    """Take what is new or revised, and restore damaged files. No fault stops another origin."""
    lake = as_lake(lake)
    mend(lake)
    is_damaged = bool(lake.damage())
    added: list[Added] = []
    problems: list[str] = []
    for origin in lake.origins.followed():
        try:
            if origin.kind == "folder":
                taken, faults = _look_at(lake, origin, is_damaged)
            else:
                taken, faults = _download(lake, origin) if downloads else ([], [])
        except UserError as error:
            taken, faults = [], [str(error)]
        except OSError as error:
            taken, faults = [], [f"{error.filename or 'It'} cannot be used: {error.strerror}."]
        added += taken
        problems += [f"{origin.location}: {fault}" for fault in faults]
    problems += [damage.message for damage in lake.damage()]
    return Refreshed([each for each in added if each.is_change], problems)


def forget(lake: Lake, origin: str) -> str:
    """Stop following a folder or a download source, and give its name in full."""
    followed = sorted({each.location for each in lake.origins.followed()})
    location = origin if origin in followed else str(Path(origin).expanduser().absolute())
    if location not in followed:
        raise UserError(f"{origin} is not followed. These are: {', '.join(followed) or 'none'}.")
    lake.origins.forget(location)
    return location


def _state(origin: Origin) -> str:
    try:
        return folder_state(Path(origin.location))
    except (UserError, OSError):
        return GONE


def _look_at(lake: Lake, origin: Origin, is_damaged: bool) -> tuple[list[Added], list[str]]:
    if not Path(origin.location).exists():
        raise UserError(
            "it has gone. The lake keeps its matches. Put it back, or stop following it with "
            "`football-dag refresh --forget PATH`."
        )
    if _state(origin) == origin.state and not is_damaged:
        return [], origin.problems
    return take_in(lake, origin)


def _download(lake: Lake, origin: Origin) -> tuple[list[Added], list[str]]:
    from football_dag.pipeline.fetching import fetch

    added = fetch(lake, origin.location, **origin.options, is_refresh=True).added
    return added, [problem for each in added for problem in each.problems]
