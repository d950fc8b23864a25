"""A figure of the report as an Altair chart that stands alone.

Altair will not join or layer charts that have a `config`, and datasets or parameters of one name
would clash. So those are written into the chart, and fonts and colours are left to Altair's theme.
"""

import json
import re
from typing import Any

import altair as alt
import pandas as pd

from football_dag.reports.figures import Specification

_WRITTEN_IN = ("config", "datasets", "params")
_EXPRESSIONS = ("expr", "signal", "calculate", "filter")
_AXIS_LAYOUT = ("ticks", "domain", "labelPadding")
_LEGEND_LAYOUT = ("orient", "direction", "titleLimit", "gradientThickness", "gradientLength")


def editable(figure: Specification, main: str | None = None) -> Any:
    """The dataset named `main` becomes the chart's `data`, which its transforms then act on."""
    datasets, theme = figure.get("datasets", {}), figure["config"]
    params = {param["name"]: param["value"] for param in figure.get("params", ())}

    def written_in(part: Any, key: str = "") -> Any:
        if isinstance(part, list):
            return [written_in(each) for each in part]
        if key in _EXPRESSIONS and isinstance(part, str):
            return re.sub(r"(?<![\w.'])\w+", lambda word: _constant(word[0], params), part)
        if not isinstance(part, dict) or ("values" in part and key == "data"):
            return part
        if key == "data":
            return {"values": datasets[part["name"]]}
        if part.get("expr") in params:
            return params[part["expr"]]
        own = {k: written_in(v, k) for k, v in part.items() if (k, v) != ("data", {"name": main})}
        return _layout(key, own, theme) | own

    bare = written_in({k: v for k, v in figure.items() if k not in _WRITTEN_IN})
    chart = (alt.HConcatChart if "hconcat" in bare else alt.LayerChart).from_dict(bare)
    if main:
        chart.data = pd.DataFrame(datasets[main])
    return chart


def _layout(key: str, part: dict, theme: dict) -> dict:
    """What the theme says of where this part goes."""
    if key == "legend":
        return {name: theme["legend"][name] for name in _LEGEND_LAYOUT}
    if key == "title" and "text" in part:
        return {"anchor": theme["title"]["anchor"]}
    if key == "axis":
        return {"title": None, **{name: theme["axis"][name] for name in _AXIS_LAYOUT}}
    return {"view": theme["view"]} if "width" in part and "layer" in part else {}


def _constant(word: str, params: dict[str, Any]) -> str:
    return json.dumps(params[word]) if word in params else word
