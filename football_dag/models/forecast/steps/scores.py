"""Score the forecasts. Only this step reads the odds."""

from football_dag.models.forecast.evaluation import (
    CLOSING_ODDS,
    RESULTS_ALONE,
    evaluate,
    from_results_alone,
)
from football_dag.pipeline.inputs import Inputs, Outputs

# The baseline gets the league's last two seasons too. Their match ids may recur in this one.
WITH_EARLIER = """
select * from {table}
union all by name
select * replace (concat(season, '/', match_id) as match_id) from earlier_{table}
where league = $league and pool_year >= $year - 2
"""


def run(inputs: Inputs) -> Outputs:
    (member,) = inputs.members
    within = {"league": member.league, "year": member.start_year}
    fixtures, sides = (
        inputs.sql(WITH_EARLIER.format(table=table), within)
        for table in ("fixtures", "forecast_sides")
    )
    baselines = {
        RESULTS_ALONE: from_results_alone(fixtures[fixtures.is_played], sides),
        CLOSING_ODDS: inputs.table("closing_odds"),
    }
    scores = evaluate(inputs.table("match_forecasts"), sides, baselines, inputs.seed)
    return {"forecast_scores": scores}
