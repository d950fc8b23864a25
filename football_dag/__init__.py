"""Football analytics from raw match events to fitted models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from football_dag.lake.lake import Lake
    from football_dag.pipeline.adding import add
    from football_dag.pipeline.building import build

__all__ = ["Lake", "add", "build"]

_HOMES = {"Lake": "lake.lake", "add": "pipeline.adding", "build": "pipeline.building"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing one model does not import the whole pipeline.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
