"""Forecast every fixture, rate the teams as the season goes, and play out what is left of it."""

from typing import Any

import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.forecast.priors import prior_belief
from football_dag.models.forecast.projection import project
from football_dag.models.forecast.season import (
    Walk,
    forecast_table,
    strength_table,
    walk_forward,
)
from football_dag.models.forecast.squads import squads_of
from football_dag.models.forecast.standings import matches_left, standings
from football_dag.models.forecast.teams import SIDES, teams_of
from football_dag.pipeline.inputs import Inputs, Outputs

# Each team as it last stood in each competition. An earlier season may still be under way when this
# one begins, and what it shows after that day must not be known.
LAST_SEEN = """
select *, $year - pool_year as years_ago from earlier_team_strength
where kickoff::date < (select min(kickoff)::date from fixtures)
qualify row_number() over (partition by league, team_id order by kickoff desc) = 1
order by kickoff, team_name
"""


def run(inputs: Inputs) -> Outputs:
    fixtures = inputs.table("fixtures").dropna(subset=SIDES)
    if fixtures.empty:
        raise NotEnoughData("no fixture has two known teams")
    sides = inputs.table("forecast_sides")
    prior = prior_belief(teams_of(fixtures), *_here_and_elsewhere(inputs))
    squads = squads_of(
        inputs.table("forecast_appearances"), inputs.earlier("forecast_appearances", latest=True)
    )
    walk = walk_forward(fixtures, sides, prior, squads)
    outputs: dict[str, Any] = {
        "match_forecasts": forecast_table(walk),
        "team_strength": strength_table(walk),
    }
    try:
        outputs["season_projection"] = _projection(walk, inputs)
    except NotEnoughData as shortage:
        outputs["season_projection"] = str(shortage)
    return outputs


def _here_and_elsewhere(inputs: Inputs) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A country carries its rating between competitions, and a club only within its league."""
    (member,) = inputs.members
    last_seen = inputs.sql(LAST_SEEN, {"year": member.start_year})
    if member.kind == "national":
        return last_seen.drop_duplicates("team_id", keep="last"), last_seen[:0]
    is_here = last_seen.league == member.league
    here = last_seen[is_here & (last_seen.years_ago == last_seen.years_ago[is_here].min())]
    elsewhere = last_seen[~is_here & (last_seen.years_ago == 1)].sort_values("round", kind="stable")
    return here, elsewhere.drop_duplicates("team_id", keep="last")


def _projection(walk: Walk, inputs: Inputs) -> pd.DataFrame:
    settings = inputs.settings.forecast
    table = standings(walk.fixtures)
    left = matches_left(
        walk.fixtures, listed_only=inputs.members[0].league in settings.listed_fixtures_only
    )
    return project(table, left, walk.beliefs[-1], walk.teams, settings.simulations, inputs.seed)
