"""The data behind one league-season's pages: a file for the season, and two for each team."""

import json
from collections.abc import Iterator
from functools import partial

import pandas as pd

from football_dag.pipeline.inputs import Inputs, Outputs
from football_dag.reports import content
from football_dag.reports.content.layout import placed, short_names

# The tables that hold elevens to draw, and how to place each.
_ELEVENS = {
    "regulars": partial(placed, by=["file_of"]),
    "slots": partial(placed, by=["file_of"]),
    "best_eleven": partial(placed, by=["file_of"], spread=1),
    "starters": partial(placed, by=["match_id", "team_id"]),
}

Tables = dict[str, pd.DataFrame]


def run(inputs: Inputs) -> Outputs:
    season, teams, matches = (_tables(inputs, kind) for kind in ("season", "team", "matches"))
    season["skipped"] = pd.DataFrame(inputs.missing().items(), columns=["table", "reason"])
    named = season["players"].rename(columns={"player_name": "name"})
    season["players"]["label"] = short_names(named, ["team_id"])
    hosts = season["matches"].set_index("match_id")["home_team_id"]
    matches = {name: t.assign(file_of=t["match_id"].map(hosts)) for name, t in matches.items()}
    files = dict(zip(season["teams"]["team_id"], season["teams"]["file"], strict=True))
    pages = [
        ("season", _packed(season, decimals=5)),
        ("directory", _packed({"directory": inputs.sql(content.query("directory"))})),
        *_by_team("team", teams, files),
        *_by_team("matches", matches, files),
    ]
    return {"report_pages": pd.DataFrame(pages, columns=["page", "content"])}


def _tables(inputs: Inputs, folder: str) -> Tables:
    tables = {name: inputs.sql(query) for name, query in content.queries_in(folder).items()}
    for name in tables.keys() & _ELEVENS.keys():
        tables[name] = _ELEVENS[name](tables[name]).drop(columns=["name", "position"])
    return tables


def _by_team(kind: str, tables: Tables, files: dict[str, str]) -> Iterator[tuple[str, str]]:
    parts: dict[str, Tables] = {team_id: {} for team_id in files}
    for name, table in tables.items():
        for team_id, rows in table.drop(columns="file_of").groupby(table["file_of"]):
            parts[str(team_id)][name] = rows
    return ((f"{kind}-{files[team_id]}", _packed(own)) for team_id, own in parts.items())


def _packed(tables: Tables, decimals: int = 4) -> str:
    """JSON that names each table's columns once: `{name: {columns, data}}`."""
    members = []
    for name, table in tables.items():
        columns = json.dumps(list(table.columns))
        data = table.to_json(orient="values", double_precision=decimals, date_format="iso")
        members.append(f'"{name}":{{"columns":{columns},"data":{data}}}')
    return "{" + ",\n".join(members) + "}"
