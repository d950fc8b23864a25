"""A brief on one opponent: the team's page on some of its matches, as one file that can be sent."""

import json
import os
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import pandas as pd
from anyascii import anyascii

from football_dag.decisions.meetings import season_to_prepare
from football_dag.decisions.names import find_team, narrow
from football_dag.decisions.squads import league_season_of
from football_dag.lake import catalog, schema, storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan
from football_dag.reports.content.packing import FILE
from football_dag.reports.content.tables import STORED, Tables, tables_in
from football_dag.reports.selection import Selection, tables_of
from football_dag.reports.site import PARTS, entry_of, frame, pages_of
from football_dag.reports.site.directory import spelling_of
from football_dag.reports.site.folder import Folder

# Unless a later season is under way, the source with most of these writes the brief.
_NEEDS = ("fixtures", "stints", "shots", "actions")
# Of the league, a brief holds what ranks the team and names its opponents, and no more.
_OF_THE_SEASON = {
    "teams": """
        select * from own where team_id = $team
        union all by name
        select team_id, team_name, is_ranked, xg_for, xg_against, xt_for, xt_against
        from own where team_id != $team
    """,
    "players": """
        select * from own where team_id = $team
        union all by name
        select distinct player_id, player_name from own
        where team_id != $team
            and player_id in (select player_id from team_shots where file_of = $team)
    """,
    "matches": "select * from own where $team in (home_team_id, away_team_id)",
    "labels": "select * from own where team_id = $team",
    "skipped": "select * from own",
}
# These are for the players' pages. `similar` names players of other leagues.
_NOT_OF_THE_TEAM = ("appearances", "inseparable", "player_slots", "player_zones", "similar")


class Brief(NamedTuple):
    file: Path
    subject: str


def write_brief(
    lake: LakeLike,
    team: str,
    out: str | os.PathLike[str] | None = None,
    *,
    last: int | None = None,
    venue: str | None = None,
    since: date | None = None,
    manager: str | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> Brief:
    """Write `index.html` in the folder `out`, by default one under the lake's `briefs`."""
    lake, selection = as_lake(lake), Selection(last, venue, since, manager)
    found = find_team(lake, team, league, season, source, _NEEDS)
    found, later = season_to_prepare(lake, found, narrow(lake, league, season, source), _NEEDS)
    plan, of = Plan(lake), league_season_of(lake, found)
    # On all of a team's matches, a brief shows what the report has worked out already.
    is_stored = selection == Selection() and all(plan.is_done(Task(step, of)) for step in PARTS)
    with tables_of(plan, of, **(STORED if is_stored else {})) as tables:
        scope = selection.narrow(tables, found)
        _fit_circuits(tables, found.team_id)
        page = tables.file_names("team")[found.team_id]
        own = _stored(lake, of, page) if is_stored else _of_the_team(tables, found.team_id)
        files = {"season": _of_the_season(tables, found.team_id), page: own}
    names = "".join(str(row) for row in files["season"].get("players", {}).get("data", ()))
    # With no other league beside it, the league's name needs no source to tell it apart.
    entry = entry_of(plan, of, among=[of]) | {"is_built": True}
    address = urlencode({"season": of.key, "id": found.team_id})
    data = frame.constants(
        CATALOGUE=[entry],
        SPELLING=spelling_of(set(names)),
        BRIEF={"address": address, "scope": scope, "files": files},
    )
    parts = frame.frame() | {frame.library_path(): frame.library(), "data/catalogue.js": data}
    subject = f"{found.team_name}, {entry['name']} {of.season}, from {of.source}. {scope}."
    if later:
        options = f"--source {later.source} --season {later.season}"
        subject += f"\nA later season, in less detail: {options}"
    name = f"{found.team_name} {of.season} {scope.removeprefix('Their ').partition(', of ')[0]}"
    folder = Folder(storage.locate(out) if out else lake.root / "briefs" / _slug(name))
    folder.write_alone("index.html", frame.as_one_file("team.html", parts))
    return Brief(folder.root / "index.html", subject)


def _fit_circuits(tables: Tables, team_id: str) -> None:
    """Put a fit to the chosen matches in place of the season's, if they are not the same."""
    inputs = tables.inputs
    chosen = f"(select match_id from chosen where team_id = {catalog.literal(team_id)})"
    own = inputs.sql("select * from got_lineups where team_id = ?", [team_id])
    lineups = own[own["match_id"].isin(tables.sql(f"select * from {chosen}")["match_id"])]
    if len(lineups) == len(own):
        return
    from football_dag.models.got.league import rate_league
    from football_dag.models.got.season import match_shapes
    from football_dag.models.got.touches import ACTION_COLUMNS

    fitted = dict.fromkeys(("got_slots", "hawkes_branching", "got_circuits"), pd.DataFrame())
    if len(lineups):
        actions = inputs.sql(
            f"select {', '.join(ACTION_COLUMNS)} from actions where match_id in {chosen} "
            "order by match_id, action_id"
        )
        names = dict(inputs.table("players", ["player_id", "player_name"]).to_numpy())
        league = rate_league(actions, lineups, names, inputs.settings.got.min_minutes)
        fitted = {
            "got_formations": match_shapes(lineups),
            "got_slots": league.slots,
            "hawkes_branching": league.branching,
            "got_circuits": league.circuits,
            "got_unrated_teams": league.unrated_teams,
        }
    for name, rows in fitted.items():
        select = schema.tables()[name].empty()
        if len(rows):
            inputs.connection.register(f"fitted_{name}", rows)
            select += f" union all by name select * from fitted_{name}"
        inputs.connection.execute(f"create or replace view {name} as {select}")


def _of_the_season(tables: Tables, team_id: str) -> dict[str, dict]:
    team = catalog.literal(team_id)
    narrowed = {
        name: f"with own as ({tables.query('season', name)}) {query.replace('$team', team)}"
        for name, query in _OF_THE_SEASON.items()
    }
    return dict(json.loads(tables.packed(narrowed)[None]))


def _of_the_team(tables: Tables, team_id: str) -> dict[str, dict]:
    own = f"{FILE} = {catalog.literal(team_id)}"
    queries = {
        name: f"select * from ({tables.query('team', name)}) where {own}"
        for name in sorted(tables_in("team").difference(_NOT_OF_THE_TEAM))
    }
    return dict(json.loads(tables.packed(queries)[team_id]))


def _stored(lake: Lake, league_season: LeagueSeason, page: str) -> dict[str, dict]:
    tables = json.loads(pages_of(lake, league_season)[page])
    return {name: tables[name] for name in sorted(tables) if name not in _NOT_OF_THE_TEAM}


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", anyascii(text).lower()))[:150]
