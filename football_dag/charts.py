"""The report's figures as Altair charts, for a notebook. Names are typed as for the commands."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

import altair as alt
import pandas as pd

from football_dag.decisions.compare import compare
from football_dag.decisions.names import Player, Team, find_player, find_team
from football_dag.decisions.squads import league_season_of, not_built
from football_dag.errors import UserError
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.pipeline.plan import Plan
from football_dag.pitch import LENGTH, WIDTH
from football_dag.reports import content
from football_dag.reports.comparison import comparison
from football_dag.reports.content.layout import placed
from football_dag.reports.content.packing import FILE
from football_dag.reports.content.tables import Tables
from football_dag.reports.editable import editable
from football_dag.reports.figures import filled
from football_dag.reports.selection import Selection, tables_of

__all__ = ["network", "percentiles", "shot_map", "zones"]

# By what a network's links are weighed: the table, the column of its pairs, and their meaning.
_LINKS = {
    "passes": ("passes", "passes_p90", "passes"),
    "chemistry": ("jxt_matches", "jxt_p90", "joint threat"),
}
_SHOTS = """
    select
        player_name, team_name, match_id, minute, x, y, situation, body_part, is_set_piece,
        is_goal, xg
    from team_shots where is_own and player_id = ? order by match_id, shot_id
"""


def shot_map(
    lake: LakeLike,
    player: str,
    *,
    colour: str = "#1565b0",
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> alt.LayerChart:
    """A player's shots in one league-season, for any club. The chart's `data` has a row each."""
    lake = as_lake(lake)
    who = find_player(lake, player, league, season, source, ("shots", "shot_xg"))
    with _tables(lake, who, "shots") as tables:
        shots = tables.sql(_SHOTS, [who.player_id])
    if shots.empty:
        raise UserError(f"{who.player_name} took no shot in {_place(lake, who)}.")
    totals = [_counted(len(shots), "shot"), _counted(shots["is_goal"].sum(), "goal")]
    totals += [f"{shots['xg'].sum():.1f} xG"] if shots["xg"].notna().any() else []
    title = f"{who.player_name}, {' and '.join(shots['team_name'].unique())}"
    about = [_place(lake, who), f"{', '.join(totals)}. Filled is a goal."]
    return _chart("shots", {"rows": shots}, title, about, colour=colour)


def percentiles(
    lake: LakeLike,
    *players: str,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> alt.HConcatChart:
    """One to six players' rates per 90, ranked within each one's role and league-season."""
    rows = compare(as_lake(lake), players, league=league, season=season, source=source)
    return editable(comparison(rows))


def zones(
    lake: LakeLike,
    team: str,
    *,
    conceded: bool = False,
    last: int | None = None,
    venue: str | None = None,
    since: date | str | None = None,
    manager: str | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> alt.LayerChart:
    """Where a team creates or concedes threat, against the average side. `data` is the zones."""
    lake, selection = as_lake(lake), Selection(last, venue, _day(since), manager)
    who = find_team(lake, team, league, season, source, ("action_xt",))
    with _tables(lake, who, "action_xt") as tables:
        scope = selection.narrow(tables, who)
        rows = _own(tables, "zones", who)
    if rows.empty:
        raise not_built(lake, "action_xt", who)
    rows = rows[rows["is_own"] != conceded]
    length, width = LENGTH / rows["x_bin"].nunique(), WIDTH / rows["y_bin"].nunique()
    x, y = length * rows["x_bin"], width * rows["y_bin"]
    label = rows["gap"].map(lambda gap: "" if pd.isna(gap) else f"{gap:+.0%}")
    rows = rows.assign(x=x, x2=x + length, y=y, y2=y + width, label=label)
    title = f"Where {who.team_name} {'concede' if conceded else 'create'} threat"
    way = "defend the goal on the left" if conceded else "attack to the right"
    about = [_place(lake, who), f"{scope}. They {way}."]
    return _chart("zones", {"rows": rows}, title, about, reach=rows["reach"].iloc[0])


def network(
    lake: LakeLike,
    team: str,
    *,
    by: str = "passes",
    links: int = 24,
    colour: str = "#1565b0",
    last: int | None = None,
    venue: str | None = None,
    since: date | str | None = None,
    manager: str | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> alt.LayerChart:
    """The eleven with most minutes and their strongest `links`, by passes or by chemistry.

    The chart's `data` is their pairs.
    """
    if by not in _LINKS:
        raise UserError(f'A network is by passes or by chemistry, not by "{by}".')
    table, column, meaning = _LINKS[by]
    lake, selection = as_lake(lake), Selection(last, venue, _day(since), manager)
    who = find_team(lake, team, league, season, source, (table, "actions"))
    with _tables(lake, who, table) as tables:
        scope = selection.narrow(tables, who)
        eleven, pairs = _own(tables, "regulars", who), _own(tables, "pairs", who)
    names = eleven.set_index("player_id")["name"]
    a, b = pairs["player_a_id"], pairs["player_b_id"]
    ends = {"source": a, "target": b, "player_a": a.map(names), "player_b": b.map(names)}
    pairs = pairs[["shared_minutes"]].assign(**ends, value=pairs[column]).dropna()
    if pairs.empty:
        raise not_built(lake, table, who)
    sums = pairs.melt("value", ["source", "target"], value_name="id").groupby("id")["value"].sum()
    nodes = placed(eleven, [FILE]).assign(
        node=eleven["player_id"], value=eleven["player_id"].map(sums).fillna(0)
    )
    about = [
        _place(lake, who),
        f"{scope}: the eleven with most minutes.",
        f"Thicker is more {meaning} per 90 together.",
    ]
    if eleven["x"].isna().all():
        about.append("They stand in lines, in no order from left to right.")
    datasets = {"links": pairs, "nodes": nodes}
    return _chart("network", datasets, who.team_name, about, colour=colour, links_shown=links)


@contextmanager
def _tables(lake: Lake, who: Team | Player, needed: str) -> Iterator[Tables]:
    league_season = league_season_of(lake, who)
    if not lake.table_file(needed, league_season).exists():
        raise not_built(lake, needed, who)
    with tables_of(Plan(lake), league_season) as tables:
        yield tables


def _own(tables: Tables, name: str, team: Team) -> pd.DataFrame:
    rows = tables.sql(content.query(f"team/{name}"))
    return rows[rows[FILE] == team.team_id].reset_index(drop=True)


def _chart(
    name: str, frames: dict[str, pd.DataFrame], title: str, about: list[str], **params: Any
) -> alt.LayerChart:
    """The first of the `frames` is the chart's data."""
    datasets = {
        key: json.loads(rows.drop(columns=FILE, errors="ignore").to_json(orient="records"))
        for key, rows in frames.items()
    }
    figure = filled(name, datasets, **params) | {"title": {"text": title, "subtitle": about}}
    return editable(figure, next(iter(frames)))


def _day(given: date | str | None) -> date | None:
    try:
        return None if given is None else date.fromisoformat(str(given)[:10])
    except ValueError:
        raise UserError(f'"{given}" is no date. Write it as 2018-01-31.') from None


def _place(lake: Lake, who: Team | Player) -> str:
    return f"{league_season_of(lake, who).league_name} {who.season}, from {who.source}"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * int(number != 1)}"
