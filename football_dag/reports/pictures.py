"""The report's figures as PNG pictures, for the Dagster UI and the command line."""

import json
from functools import cache
from typing import Any

import pandas as pd
import yaml

from football_dag.decisions.forecast import Forecast
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.models.passing.places import likely_places
from football_dag.reports import content
from football_dag.reports.content.layout import placed
from football_dag.reports.figures import Specification, filled, png, side_by_side

APPEARANCES = (
    "select pass_appearances.*, kickoff from pass_appearances join matches using (match_id)"
)


def key_figure(lake: Lake, table: str, league_season: LeagueSeason) -> bytes | None:
    """The picture that sums up a model's table, or None if the table has none."""
    if (key := _key_figures().get(table)) is None:
        return None
    rows = lake.sql(key.get("rows") or content.query(key["query"]), within=[league_season])
    if rows.empty:
        return None
    title = {"text": key["title"], "subtitle": _name_of(league_season)}
    figure = filled(key["figure"], {"rows": _records(rows)}, **key.get("params", {}))
    return png(figure | {"title": title}, scale=1)


def pass_networks(lake: Lake, match: Forecast) -> bytes:
    """Each team's forecast network, side by side and on one scale."""
    forecast, kickoff = match.pairs, match.result["kickoff"].item()
    past = lake.sql(APPEARANCES, within=[match.league_season])
    if match.result["home_goals"].notna().item():
        past = past[past["kickoff"] < kickoff]
    places = pd.concat(
        likely_places(past[past["team_id"] == team_id], eleven)
        for team_id, eleven in match.elevens[["team_id", "player_id", "position"]].groupby(
            "team_id"
        )
    )
    ends = forecast[["passer_id", "receiver_id"]]
    links = (
        forecast.assign(source=ends.min(axis=1), target=ends.max(axis=1))
        .groupby(["team_id", "source", "target"], as_index=False)
        .agg(value=("predicted_passes", "sum"))
    )
    nodes = (
        forecast.groupby(["team_id", "team_name", "passer_id"], as_index=False, sort=False)
        .agg(name=("passer_name", "first"), value=("predicted_passes", "sum"))
        .rename(columns={"passer_id": "node"})
        .merge(places, how="left", left_on=["team_id", "node"], right_on=["team_id", "player_id"])
    )
    nodes["is_located"] = nodes["x"].notna()
    heaviest = float(links["value"].max())
    pitches = [
        _pitch(eleven, links[links["team_id"] == team_id], heaviest)
        for team_id, eleven in placed(nodes, ["team_id"]).groupby("team_id", sort=False)
    ]
    return png(side_by_side(pitches))


def _pitch(eleven: pd.DataFrame, links: pd.DataFrame, heaviest: float) -> Specification:
    subtitle = f"Forecast: {links['value'].sum():.0f} passes between starters; thicker is more"
    if not eleven["is_located"].any():
        subtitle = subtitle.replace("thicker is more", "sides are not known")
    datasets = {"nodes": _records(eleven), "links": _records(links)}
    title = {"text": eleven["team_name"].iloc[0], "subtitle": subtitle}
    return filled("network", datasets, heaviest=heaviest) | {"title": title}


@cache
def _key_figures() -> dict[str, dict[str, Any]]:
    return yaml.safe_load((content.FOLDER / "key_figures.yaml").read_bytes())


def _name_of(league_season: LeagueSeason) -> str:
    return f"{league_season.league_name} {league_season.season}"


def _records(frame: pd.DataFrame) -> list[dict]:
    return json.loads(frame.to_json(orient="records"))
