"""Rate a pool's players, managers and clubs, starting from the pool before."""

import pandas as pd

from football_dag.models import leviathan
from football_dag.models.leviathan.steps.reading import Pool
from football_dag.pipeline.inputs import Inputs, Outputs

PLAYERS = """
select
    league, season, player_id, any_value(position) as position,
    arg_max(team_id, (minutes, team_id)) as team_id,
    sum(minutes order by team_id) as minutes,
    90 * sum(xg_for order by team_id) / sum(minutes order by team_id) as raw_xg_for_p90,
    90 * sum(xg_against order by team_id) / sum(minutes order by team_id) as raw_xg_against_p90
from on_pitch_rates
group by all
"""


def run(inputs: Inputs) -> Outputs:
    pool = Pool(inputs)
    segments, prior = pool.segments, pool.prior(pool.segments)
    regression = leviathan.Regression(segments)
    model = pool.fit(regression, inputs.carried("leviathan_state"), prior)
    with_truth = model.with_errors()
    model = with_truth if pool.settings.allow_for_shrinkage else model.with_errors(truth=False)

    def rated(people: pd.DataFrame, kind: str, key: str) -> pd.DataFrame:
        ratings = model.ratings(kind).drop(columns="minutes")
        return people.merge(ratings, left_on=key, right_on="id")

    players = inputs.sql(PLAYERS).join(prior.players["role"], on="player_id")
    return {
        "leviathan_ratings": rated(players, "player", "player_id"),
        "manager_ratings": rated(_minutes_of(segments, "manager_id"), "manager", "manager_id"),
        "club_ratings": rated(_minutes_of(segments, "team_id"), "club", "team_id"),
        "leviathan_context": model.context(),
        "leviathan_state": with_truth.state,
        "plain_state": pool.fit(regression, inputs.carried("plain_state")).state,
        "leviathan_weights": prior.weights,
        "player_records": prior.records,
    }


def _minutes_of(segments: pd.DataFrame, key: str) -> pd.DataFrame:
    """Each manager's or club's minutes in a league-season, and the team of the last of them."""
    sides = pd.concat(
        segments.assign(**{name: segments[f"{side}_{name}"] for name in ("team_id", key)})
        for side in ("home", "away")
    )
    grouped = sides.sort_values("kickoff", kind="stable").groupby(["league", "season", key])
    totals = grouped.agg(minutes=("minutes", "sum"), last_team_id=("team_id", "last"))
    return totals.reset_index().assign(team_id=lambda rows: rows["last_team_id"])
