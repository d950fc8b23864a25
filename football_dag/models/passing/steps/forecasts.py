"""Walk-forward forecasts of every pair's passes, the model behind them, and their scores."""

from typing import Any

from football_dag.errors import NotEnoughData
from football_dag.models.passing.evaluation import evaluate
from football_dag.models.passing.forecasts import TOO_EARLY, walk_forward
from football_dag.models.passing.steps.reading import read_season
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    season = read_season(inputs)
    walk = walk_forward(season, inputs.settings.passing.scored_rounds)
    outputs: dict[str, Any] = {"pass_model": walk.weights, "pass_forecasts": TOO_EARLY}
    if len(season.rounds) > 1:
        later = slice(season.rounds[1].start, None)
        outputs["pass_forecasts"] = season.pair_table(
            later,
            is_starting_pair=season.lineups.is_starting_pair[later],
            predicted_passes=walk.predicted[later].round(4),
            baseline_passes=walk.baseline[later].round(4),
            actual_passes=season.results.passes[later],
        )
    try:
        result = evaluate(season, walk, inputs.seed)
    except NotEnoughData as reason:
        return outputs | dict.fromkeys(["passing_scores", "pass_feature_worth"], str(reason))
    return outputs | {"passing_scores": result.scores, "pass_feature_worth": result.feature_worth}
