"""One league-season's tables, worked out for all its teams' matches or for some of one team's."""

from collections.abc import Sequence

import pandas as pd

from football_dag.pipeline.inputs import Inputs
from football_dag.reports import content
from football_dag.reports.content.layout import placed, short_names
from football_dag.reports.content.packing import FILE, packed

# A player is still in the side if he took part in one of this many latest matches.
RECENT_MATCHES = 6
# With fewer matches than this, a page gives figures, and no rank or advice.
FEWEST_MATCHES = 3
# Each list is in the order in which its tables read each other.
_OF_THE_SEASON = ("clocked_periods", "moves", "sides", "side_zones", "spells", "current_players")
_OF_THE_CHOSEN = ("chosen", "compared", "evidence", "team_shots")


class Tables:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.connection = inputs.connection
        self._set(recent_matches=RECENT_MATCHES, fewest_matches=FEWEST_MATCHES)
        self._work_out(_OF_THE_SEASON)

    def choose(self, team_id: str | None = None, match_ids: Sequence[str] | None = None) -> None:
        """Say which matches the pages rest on. Teams other than `team_id` keep all of theirs."""
        self._set(team_id=team_id, match_ids=match_ids)
        self._work_out(_OF_THE_CHOSEN)

    def season(self) -> dict[str, str]:
        """The queries of the season's file, by table."""
        queries = content.queries_in("season")
        players = self.inputs.sql(
            "select team_id, player_id, player_name as name from player_stats"
        )
        labels = players.assign(label=short_names(players, ["team_id"])).drop(columns="name")
        skipped = pd.DataFrame(self.inputs.missing().items(), columns=["table", "reason"])
        return queries | {
            "labels": self._held("labels", labels.sort_values(["team_id", "player_id"])),
            "skipped": self._held("skipped", skipped),
        }

    def teams(self) -> dict[str, str]:
        """The queries of the teams' files."""
        queries = content.queries_in("team")
        regulars, slots, best = (
            self.inputs.sql(queries[name]) for name in ("regulars", "slots", "best_eleven")
        )
        slots = _with_holders(slots, self.inputs.sql(content.query("holders")))
        return queries | {
            "regulars": self._drawn("regulars", placed(regulars, [FILE])),
            "slots": self._drawn("slots", placed(slots, [FILE])),
            "best_eleven": self._drawn("best_eleven", placed(best, [FILE], spread=1)),
        }

    def matches(self) -> dict[str, str]:
        """The queries of what stays true of a match, so that a matchday rewrites few such files."""
        queries = content.queries_in("matches")
        starters = placed(self.inputs.sql(queries["starters"]), ["match_id", "team_id"])
        return _by_host(queries | {"starters": self._drawn("starters", starters)})

    def chances(self) -> dict[str, str]:
        """The queries of what changes in a match whenever xG is fitted again."""
        return _by_host(content.queries_in("chances"))

    def file_names(self, kind: str) -> dict[str, str]:
        """By team, the name of its file of that kind. An id may be no name for a file."""
        query = f"select team_id, '{kind}-' || md5(team_id)[:10] from teams"
        return dict(self.connection.execute(query).fetchall())

    def packed(self, queries: dict[str, str]) -> dict[str | None, str]:
        return packed(self.connection, queries)

    def _drawn(self, name: str, eleven: pd.DataFrame) -> str:
        return self._held(name, eleven.drop(columns=["name", "position"]))

    def _held(self, name: str, frame: pd.DataFrame) -> str:
        self.connection.register(f"held_{name}", frame)
        return f"select * from held_{name}"

    def _set(self, **variables: object) -> None:
        for name, value in variables.items():
            self.connection.execute(f"set variable {name} = ?", [value])

    def _work_out(self, names: Sequence[str]) -> None:
        for name in names:
            self.connection.execute(f"create table {name} as {content.query(f'shared/{name}')}")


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
