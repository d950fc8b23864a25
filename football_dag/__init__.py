"""Football analytics from raw match events to fitted models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from football_dag.lake.lake import Lake
    from football_dag.pipeline.adding import add
    from football_dag.pipeline.building import build
    from football_dag.pipeline.refreshing import refresh
    from football_dag.pipeline.removing import remove
    from football_dag.pipeline.rewinding import rewind

__all__ = ["Lake", "add", "build", "refresh", "remove", "rewind"]

_HOMES = {
    "Lake": "lake.lake",
    "add": "pipeline.adding",
    "build": "pipeline.building",
    "refresh": "pipeline.refreshing",
    "remove": "pipeline.removing",
    "rewind": "pipeline.rewinding",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing one model does not import the whole pipeline.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
