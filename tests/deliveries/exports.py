"""Accounts of the scripted match, saved as each kind of source would deliver them."""

import shutil
from dataclasses import dataclass, replace
from datetime import datetime

import pandas as pd

import football_dag
from tests.ingest.variants import write
from tests.providers import scripted_match, write_statsbomb, write_tables, write_wyscout

PENALTY = next(each for each in scripted_match.SHOTS if each.kind == "penalty")


@dataclass(frozen=True)
class Account:
    """`taker` took the penalty, and is None where the shots are left out."""

    match_id: int
    kickoff: datetime
    home_goals: int | None = 2
    taker: int | None = PENALTY.player
    season: str = "2023-24"

    def but(self, **changes):
        return replace(self, **changes)

    def unplayed(self):
        return self.but(home_goals=None, taker=None)


def account(match_id, **changes):
    return Account(match_id, scripted_match.kickoff_of(match_id)).but(**changes)


def plain(accounts, folder):
    parts = {"matches": [], "appearances": [], "shots": []}
    for each in accounts:
        tables = write_tables.plain_tables(each.match_id)
        away_goals = None if each.home_goals is None else 1
        listed = {"home_goals": each.home_goals, "away_goals": away_goals, "season": each.season}
        parts["matches"].append(tables["matches"].assign(kickoff=each.kickoff, **listed))
        shots = tables["shots"]
        shots.loc[shots.situation == "penalty", "player_id"] = each.taker or 0
        parts["appearances"].append(tables["appearances"].head(0 if away_goals is None else 99))
        parts["shots"].append(shots.head(99 if each.taker else 0))
    write_tables.save({name: pd.concat(frames) for name, frames in parts.items()}, folder)


def statsbomb(accounts, folder):
    files = write_statsbomb.open_data([each.match_id for each in accounts])
    for each, listed in zip(accounts, files["matches/5/6.json"], strict=True):
        listed["match_date"], listed["kick_off"] = str(each.kickoff).split()
        listed["home_score"] = each.home_goals
        listed["season"] = listed["season"] | {"season_name": each.season}
        for event in files[f"events/{each.match_id}.json"]:
            if event.get("shot", {}).get("type", {}).get("name") == "Penalty":
                event["player"] = {"id": each.taker}
        if not each.taker:
            del files[f"events/{each.match_id}.json"]
    write(folder, files)


def wyscout(accounts, folder):
    files = write_wyscout.release() | {"matches_Utopia.json": [], "events_Utopia.json": []}
    for each in accounts:
        listed = write_wyscout.listing(match_id=each.match_id) | {"dateutc": str(each.kickoff)}
        listed["status"] = "Fixture" if each.home_goals is None else "Played"
        next(iter(listed["teamsData"].values()))["score"] = each.home_goals or 0
        files["matches_Utopia.json"].append(listed)
        for event in write_wyscout.v2_events() if each.taker else ():
            taker = {"playerId": each.taker} if event["subEventId"] == 35 else {}
            files["events_Utopia.json"].append(event | {"matchId": each.match_id} | taker)
    write(folder, files)


WRITERS = [plain, statsbomb, wyscout]


class Club:
    """Someone who feeds a lake from folders."""

    def __init__(self, root, writer=plain):
        self.root, self.writer = root, writer
        self.lake = football_dag.Lake(root / "lake")

    def save(self, name, *accounts):
        shutil.rmtree(self.root / name, ignore_errors=True)
        self.writer(accounts, self.root / name)
        return self.root / name

    def add(self, name, *accounts, **options):
        folder = self.save(name, *accounts) if accounts else self.root / name
        [added] = football_dag.add(self.lake, folder, **options)
        return added

    def built(self):
        """What the tables say, as accounts."""
        if not self.lake.league_seasons():
            return []
        football_dag.build(self.lake, select=["fixtures", "stg_goals"])
        _, rows = self.lake.rows(
            """
            select match_id::integer, kickoff, home_goals, player_id::integer, fixtures.season
            from fixtures
            left join (from stg_goals where team_id = '1' and not is_own_goal) using (match_id)
            order by 1
            """
        )
        return [Account(*row) for row in rows]


def counts(added):
    return {kind: sorted(map(int, own)) for kind, own in added.by_kind().items() if own}
