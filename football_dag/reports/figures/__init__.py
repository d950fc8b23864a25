"""Every figure, as one Vega-Lite specification that the browser and `png` both draw."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from football_dag.reports.figures.markings import markings

Specification = dict[str, Any]


@cache
def specifications() -> dict[str, Specification]:
    """By name. Each reads named datasets, which the caller supplies."""
    # One document, so that every file can use the theme's anchors.
    files = (Path(__file__).with_name(f"{name}.yaml") for name in ("theme", "pitches", "charts"))
    document = yaml.load("\n".join(file.read_text("utf-8") for file in files), yaml.CSafeLoader)
    pitches = {
        name: pitch | {"datasets": {"markings": markings()}}
        for name, pitch in document["pitches"].items()
    }
    return {
        name: figure | {"config": document["theme"]}
        for name, figure in (pitches | document["charts"]).items()
    }


def filled(name: str, datasets: Mapping[str, list[dict]], **params: Any) -> Specification:
    """A figure with its rows, and with other values for its parameters."""
    figure = specifications()[name]
    return figure | {
        "datasets": figure.get("datasets", {}) | dict(datasets),
        "params": [
            param | {"value": params.get(param["name"], param["value"])}
            for param in figure.get("params", ())
        ],
    }


def side_by_side(figures: list[Specification]) -> Specification:
    """Filled figures of one kind in a row. They share the first one's parameters."""
    shared = {key: figures[0][key] for key in ("config", "params")}
    views = [
        _inlined(
            {k: v for k, v in each.items() if k not in (*shared, "datasets")}, each["datasets"]
        )
        for each in figures
    ]
    return shared | {"hconcat": views, "spacing": 24}


def _inlined(part: Any, datasets: Mapping[str, list[dict]]) -> Any:
    """Put rows in place of their datasets' names, which would clash between two figures."""
    if isinstance(part, list):
        return [_inlined(each, datasets) for each in part]
    if not isinstance(part, dict):
        return part
    if part.keys() == {"name"}:
        return {"values": datasets[part["name"]]}
    return {key: _inlined(value, datasets) for key, value in part.items()}


def png(figure: Specification, scale: float = 2) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_png(figure | {"background": "white", "padding": 16}, scale=scale)
