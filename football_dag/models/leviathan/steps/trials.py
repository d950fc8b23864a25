"""Score Leviathan against its baselines, each with the same seasons behind it."""

from football_dag.errors import NotEnoughData
from football_dag.models.leviathan import evaluation
from football_dag.models.leviathan.steps.reading import fitter, read_segments
from football_dag.models.scoring import score_frame
from football_dag.pipeline.inputs import Inputs, Outputs

REGULARS = """
select player_id, net as chained_net, raw_xg_for_p90 - raw_xg_against_p90 as raw_net
from leviathan_ratings
where minutes >= 900
qualify row_number() over (partition by player_id order by minutes desc, league) = 1
order by player_id
"""


def run(inputs: Inputs) -> Outputs:
    fit, segments = fitter(inputs), read_segments(inputs)
    history, team_history = inputs.carried("leviathan_state"), inputs.carried("team_only_state")

    regulars = inputs.sql(REGULARS)
    regulars["separate_net"] = regulars["chained_net"]
    if not history.empty:
        separate = fit(segments).ratings().set_index("id")["net"]
        regulars["separate_net"] = regulars["player_id"].map(separate)
    scores = evaluation.score_stability(regulars, inputs.carried("regular_nets"), inputs.seed)

    earlier, later = evaluation.split_at_midpoint(segments)
    reason = "there are no later matches to score on"
    try:
        baselines = {
            "context alone": fit(earlier, previous=team_history, kinds=[]),
            "team ratings": fit(earlier, previous=team_history, kinds=["club"]),
        }
        if not later.empty:
            model = fit(earlier, previous=history)
            scores += evaluation.score_forecasts(model, baselines, later, inputs.seed)
    except NotEnoughData as shortage:
        reason = f"in the first half of the season, {shortage}"
    return {
        "leviathan_scores": score_frame(scores) if scores else reason,
        "team_only_state": fit(segments, previous=team_history, kinds=["club"]).state,
        "regular_nets": regulars,
    }
