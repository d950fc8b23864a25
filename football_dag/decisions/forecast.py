"""Both sides' passing networks for one fixture, from the model that the build stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd

from football_dag.decisions.meetings import find_meeting
from football_dag.decisions.names import pick_player
from football_dag.errors import UserError
from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason
from football_dag.models.passing import forecasts
from football_dag.models.passing.elevens import likely_eleven
from football_dag.models.passing.season import POSITIONS, Season

PAIR = ["match_id", "team_id", "passer_id", "receiver_id"]


@dataclass(frozen=True)
class Forecast:
    league_season: LeagueSeason
    matches_seen: int
    pairs: pd.DataFrame
    """A row per ordered pair of each eleven: the home side first, from the keeper forwards. A
    match that was played has `actual_passes` beside `predicted_passes`."""


def forecast(
    lake: Lake,
    home: str,
    away: str,
    *,
    on: date | None = None,
    home_eleven: Sequence[str] = (),
    away_eleven: Sequence[str] = (),
    without: Sequence[str] = (),
    league: str | None = None,
    season: str | None = None,
) -> Forecast:
    """Forecast the teams' next meeting, or the one `on` a day from what was known before it.

    Places that the named elevens leave open go to a played match's starters, else to the latest.
    """
    within, fixture = find_meeting(lake, home, away, on, league, season)
    matches, appearances, passes, weights, players = (
        lake.sql(f"select * from {table}", within=[within])
        for table in ("matches", "pass_appearances", "passes", "pass_model", "players")
    )
    match = fixture.iloc[0]
    is_played = match.match_id in set(appearances.match_id)
    if not is_played:
        matches = _with_coming_match(matches, fixture)
    squads = (
        appearances[appearances.team_id.isin([match.home_team_id, match.away_team_id])]
        .merge(matches[["match_id", "kickoff"]])
        .merge(players[["player_id", "full_name"]], how="left")
        .sort_values(["kickoff", "match_id", "player_id"], ascending=False)
    )
    out = {pick_player(squads, name, "player of either team").player_id for name in without}
    sheets = [
        (match.home_team_id, match.home_team_name, home_eleven),
        (match.away_team_id, match.away_team_name, away_eleven),
    ]
    elevens = pd.concat(
        _eleven(squads[squads.team_id == team_id], name, match.match_id, named, out)
        for team_id, name, named in sheets
    )
    others = appearances[appearances.match_id != match.match_id]
    whole = Season(matches, pd.concat([others, elevens]), passes)
    first = int(whole.sides.match_id.eq(match.match_id).argmax())
    # A played match is forecast as the build did it, with the rest of its round still to come.
    seen = max(each.start for each in whole.rounds if each.start <= first) if is_played else first
    sides = slice(first, first + 2)
    predicted = forecasts.forecast(whole, weights, sides, seen)
    pairs = whole.pair_table(sides, predicted_passes=predicted.round(4))
    if is_played:
        actual = pairs.merge(passes, how="left", on=PAIR).passes
        pairs["actual_passes"] = actual.fillna(0).astype(int)
    return Forecast(within, seen // 2, _named(pairs, elevens))


def _with_coming_match(matches: pd.DataFrame, fixture: pd.DataFrame) -> pd.DataFrame:
    """It goes after every played match, with each team's latest outside ranking."""
    sides = pd.concat(
        matches.set_index(["kickoff", f"{side}_team_id"])[f"{side}_rank"].rename_axis(
            [None, "team"]
        )
        for side in ("home", "away")
    )
    rank = sides.sort_index().groupby("team").last()
    coming = fixture.assign(
        kickoff=matches.kickoff.max() + pd.Timedelta(days=1),
        home_rank=fixture.home_team_id.map(rank),
        away_rank=fixture.away_team_id.map(rank),
    )
    return pd.concat([matches[matches.match_id != coming.match_id.item()], coming])


def _eleven(
    appearances: pd.DataFrame,
    team_name: str,
    match_id: str,
    named: Sequence[str],
    ruled_out: set[str],
) -> pd.DataFrame:
    """One team's starters, from its `appearances` with the latest first."""
    ruled_in = [pick_player(appearances, name, f"{team_name} player").player_id for name in named]
    if len(ruled_in) > 11:
        raise UserError(f"{len(ruled_in)} players are named for {team_name}; eleven can start.")
    for place, (name, player_id) in enumerate(zip(named, ruled_in, strict=True)):
        if player_id in ruled_out or player_id in ruled_in[:place]:
            raise UserError(f'"{name}" is named twice, or both to start and to be left out.')
    order = pd.Series(pd.factorize(appearances.match_id)[0], appearances.index)
    is_this_match = appearances.match_id == match_id
    ago = order - (order[is_this_match].max() if is_this_match.any() else 0)
    starts = appearances.assign(matches_ago=ago)[appearances.is_starter]
    # Each player as he was last seen by then or, failing that, first seen afterwards.
    squad = pd.concat([appearances[ago >= 0], appearances[ago < 0][::-1]])
    squad = squad.drop_duplicates("player_id")
    eleven = likely_eleven(squad, starts[starts.matches_ago >= 0], ruled_in, ruled_out)
    if len(eleven) < min(11, len(squad)):
        raise UserError(f"That leaves {team_name} with too few players for an eleven.")
    line = eleven.position.map({position: line for line, position in enumerate(POSITIONS)})
    eleven = eleven.assign(line=line, match_id=match_id, team_name=team_name, is_starter=True)
    return eleven.sort_values(["line", "y", "player_id"])


def _named(pairs: pd.DataFrame, elevens: pd.DataFrame) -> pd.DataFrame:
    passers, receivers = (
        elevens[["team_id", "team_name", "player_id", "player_name"]].rename(
            columns={"player_id": f"{role}_id", "player_name": f"{role}_name"}
        )
        for role in ("passer", "receiver")
    )
    return passers.merge(receivers).merge(pairs.drop(columns="match_id"))
