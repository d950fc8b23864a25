"""One league-season's tables, worked out for all its teams' matches or for some of one team's."""

import re
from collections.abc import Collection, Mapping, Sequence

import pandas as pd

from football_dag.pipeline.inputs import Inputs
from football_dag.reports import content
from football_dag.reports.content.layout import SPREAD, placed, short_names
from football_dag.reports.content.packing import FILE, packed

# A player is still in the side if he took part in one of this many latest matches.
RECENT_MATCHES = 6
# With fewer matches than this, a page gives figures, and no rank or advice.
FEWEST_MATCHES = 3
# By kind of file, the tables that no pooled model has a say in.
OF_PLAY = {
    "season": {"labels", "pairs", "pass_calibration", "projection", "standings", "surface"},
    "team": {
        *("absent", "branching", "circuits", "inseparable", "lanes", "player_slots"),
        *("player_zones", "regulars", "schedule", "selection", "slots", "strength", "takers"),
        "zones",
    },
    "matches": {"cards", "pairs", "periods", "starters"},
    "chances": {"best_moves"},
}
STORED = {"threat": "select * from report_threat"}
"""In place of the shared tables that `report_play` has stored."""
_READ = re.compile(r"\b(?:from|join) (\w+)")
_SQUADS = """
    select distinct team_id, player_id, player_name as name
    from match_counts join players using (player_id)
    where appearance is not null order by all
"""


def tables_in(kind: str) -> set[str]:
    return {*content.queries_in(kind), *(("labels", "skipped") if kind == "season" else ())}


class Tables:
    """A shared table is worked out when a query first reads it, unless it is `given`."""

    def __init__(self, inputs: Inputs, **given: str) -> None:
        self.inputs = inputs
        self.connection = inputs.connection
        self._waiting = content.queries_in("shared")
        for name, query in given.items():
            self._waiting.pop(name, None)
            self.connection.execute(f"create view {name} as {query}")
        self._set(recent_matches=RECENT_MATCHES, fewest_matches=FEWEST_MATCHES)

    def choose(self, team_id: str, match_ids: Sequence[str]) -> None:
        """Rest one team's tables on some of its matches. This must precede all that reads them."""
        self._set(team_id=team_id, match_ids=match_ids)

    def sql(self, query: str, params: Sequence[object] | None = None) -> pd.DataFrame:
        return self.inputs.sql(self._ready(query), params)

    def query(self, kind: str, name: str) -> str:
        """A table's query or, for one that is finished in Python, a query of the result."""
        match kind, name:
            case "season", "labels":
                players = self.sql(_SQUADS)
                rows = players.assign(label=short_names(players, ["team_id"])).drop(columns="name")
            case "season", "skipped":
                rows = pd.DataFrame(self.inputs.missing().items(), columns=["table", "reason"])
            case ("team", "regulars" | "slots" | "best_eleven") | ("matches", "starters"):
                rows = self.sql(content.query(f"{kind}/{name}"))
                if name == "slots":
                    rows = _with_holders(rows, self.sql(content.query("holders")))
                eleven = ["match_id", "team_id"] if name == "starters" else [FILE]
                spread = 1 if name == "best_eleven" else SPREAD
                rows = placed(rows, eleven, spread).drop(columns=["name", "position"])
            case _:
                return content.query(f"{kind}/{name}")
        self.connection.register(f"held_{name}", rows)
        return f"select * from held_{name}"

    def pages(self, wanted: Mapping[str, Collection[str]]) -> dict[str, str]:
        """By file, the JSON of the tables that are wanted of each kind.

        `matches` holds what stays true of a match, so that a matchday rewrites few such files,
        and `chances` what changes whenever xT or xG is fitted again.
        """
        pages: dict[str, str] = {}
        for kind, names in wanted.items():
            queries = {name: self.query(kind, name) for name in sorted(names)}
            own = self.packed(_by_host(queries) if kind in ("matches", "chances") else queries)
            files = {None: kind} if kind == "season" else self.file_names(kind)
            pages |= {file: own.get(team, "{}") for team, file in files.items()}
        return pages

    def file_names(self, kind: str) -> dict[str, str]:
        """By team, the name of its file of that kind. An id may be no name for a file."""
        query = f"select team_id, '{kind}-' || md5(team_id)[:10] from teams"
        return dict(self.connection.execute(query).fetchall())

    def packed(self, queries: dict[str, str]) -> dict[str | None, str]:
        return packed(self.connection, {name: self._ready(own) for name, own in queries.items()})

    def _ready(self, query: str) -> str:
        for name in _READ.findall(query):
            if shared := self._waiting.pop(name, None):
                self.connection.execute(f"create table {name} as {self._ready(shared)}")
        return query

    def _set(self, **variables: object) -> None:
        for name, value in variables.items():
            self.connection.execute(f"set variable {name} = ?", [value])


def _by_host(queries: dict[str, str]) -> dict[str, str]:
    """A match is in the file of its home team."""
    hosts = "(select map(list(match_id), list(home_team_id)) from fixtures)"
    return {
        name: f"select {hosts}[match_id] as {FILE}, * from ({query})"
        for name, query in queries.items()
    }


def _with_holders(slots: pd.DataFrame, holders: pd.DataFrame) -> pd.DataFrame:
    """Name each place after the player still in the side who filled it longest, each player once.

    A place that none of them has filled goes by its role.
    """
    places, players, kept = set(), set(), []
    for row in holders.itertuples():
        place, player = (row.file_of, row.node), (row.file_of, row.player_id)
        if place not in places and player not in players:
            places.add(place)
            players.add(player)
            kept.append(row.Index)
    named = slots.merge(holders.loc[kept], how="left", on=[FILE, "node"])
    return named.assign(name=named["name"].fillna(named["role"].astype(str).str.replace(" ", "-")))
