"""Both sides' passing networks for one fixture, from the model that the build stored."""

import pandas as pd

from football_dag.decisions.meetings import Meeting
from football_dag.errors import NotEnoughData
from football_dag.lake.lake import Lake
from football_dag.models.passing import forecasts
from football_dag.models.passing.season import Season

PAIR = ["match_id", "team_id", "passer_id", "receiver_id"]


def forecast_passes(lake: Lake, meeting: Meeting, elevens: pd.DataFrame) -> pd.DataFrame:
    """A row for each ordered pair of the `elevens`, in their order."""
    match, within = meeting.fixture.iloc[0], [meeting.league_season]
    weights = lake.sql("select * from pass_model", within=within)
    if weights.empty or elevens.empty:
        raise NotEnoughData("A forecast of passes needs earlier matches of both teams this season.")
    matches, appearances, passes = (
        lake.sql(f"select * from {table}", within=within)
        for table in ("matches", "pass_appearances", "passes")
    )
    if not match.is_played:
        matches = _with_coming_match(matches, meeting.fixture)
    elif match.match_id not in set(appearances.match_id):
        raise NotEnoughData("The lake has no passes of this match. Leave out the date.")
    starters = elevens.assign(
        match_id=match.match_id, is_starter=True, start_minute=0.0, end_minute=90.0
    )
    others = appearances[appearances.match_id != match.match_id]
    whole = Season(matches, pd.concat([others, starters]), passes)
    seen = first = int(whole.sides.match_id.eq(match.match_id).argmax())
    if match.is_played:  # As the build did it, with the rest of its round still to come.
        seen = max(each.start for each in whole.rounds if each.start <= first)
    sides = slice(first, first + 2)
    predicted = forecasts.forecast(whole, weights, sides, seen)
    pairs = whole.pair_table(sides, predicted_passes=predicted.round(4))
    if match.is_played:
        actual = pairs.merge(passes, how="left", on=PAIR).passes
        pairs["actual_passes"] = actual.fillna(0).astype(int)
    return _named(pairs, elevens)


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


def _named(pairs: pd.DataFrame, elevens: pd.DataFrame) -> pd.DataFrame:
    passers, receivers = (
        elevens[["team_id", "team_name", "player_id", "player_name"]].rename(
            columns={"player_id": f"{role}_id", "player_name": f"{role}_name"}
        )
        for role in ("passer", "receiver")
    )
    return passers.merge(receivers).merge(pairs.drop(columns="match_id"))
