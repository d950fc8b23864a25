"""The picture of `compare`: a column of percentile bars for each player."""

import json
from typing import Any

import pandas as pd

from football_dag.decisions.compare import FIGURES
from football_dag.reports.figures import Specification, specifications

BLUE, TRACK = "#1565b0", "#e6eaf0"


def comparison(players: pd.DataFrame) -> Specification:
    """From the rows that `compare` returns."""
    records = json.loads(players.to_json(orient="records"))
    return {
        "config": specifications()["ranking"]["config"],
        "title": {
            "text": "Percentiles within each player's role and league",
            "subtitle": "The figures are per 90 minutes. Too few minutes give no bar.",
        },
        "hconcat": [_column(player, player is records[0]) for player in records],
        "spacing": 24,
    }


def _column(player: dict[str, Any], has_labels: bool) -> Specification:
    rows = [
        {"figure": label, "rate": player[f"{name}_p90"], "rank": player[f"{name}_percentile"]}
        for name, label in FIGURES.items()
        if f"{name}_p90" in player
    ]
    role = (player["role"] or "unknown role").replace("_", " ")
    about = [
        f"{player['team_name']} {player['season']}",
        f"{role}, {player['minutes']:.0f} minutes",
    ]
    x = {"type": "quantitative", "scale": {"domain": [0, 100]}, "axis": {"values": [0, 50, 100]}}
    return {
        "title": {"text": player["player_name"], "subtitle": about, "frame": "group"},
        "width": 170,
        "height": {"step": 22},
        "data": {"values": rows},
        "encoding": {"y": {"field": "figure", "sort": None, "axis": {"labels": has_labels}}},
        "layer": [
            {"mark": {"type": "bar", "color": TRACK, "height": 12, "x": 0, "x2": "width"}},
            {
                "mark": {"type": "bar", "color": BLUE, "height": 12},
                "encoding": {"x": x | {"field": "rank", "title": None}},
            },
            {
                "transform": [{"filter": "isValid(datum.rate)"}],
                "mark": {"type": "text", "x": "width", "dx": 36, "align": "right"},
                "encoding": {"text": {"field": "rate", "format": ".2f"}},
            },
        ],
    }
