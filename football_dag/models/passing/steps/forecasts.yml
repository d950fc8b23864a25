scope: league
inputs: [matches, pass_appearances, passes]
settings: [passing]
tables:
  pass_forecasts:
    description: >
      Completed passes as forecast from the team sheets and the earlier rounds of the season, beside
      what happened. A substitute's rows are forecasts given that he comes on. The first round has none.
    grain: match and ordered pair who appeared
    key: [match_id, team_id, passer_id, receiver_id]
    is_presorted: true
    top_rows: predicted_passes desc
    columns:
      match_id:
      team_id:
      team_name:
      passer_id:
      passer_name:
      receiver_id:
      receiver_name:
      is_starting_pair: boolean | Whether both players started.
      predicted_passes: double | The count model's forecast.
      baseline_passes: double | The pair's mean in earlier matches of the same kind (both started, or not); for a new pair, the league's.
      actual_passes: integer | The passes that were completed.
    checks:
      forecasts_are_counts:
        description: Every forecast is a finite number, and not negative.
        query: >
          select * from pass_forecasts
          where not coalesce(isfinite(predicted_passes) and predicted_passes >= 0, false)
  pass_model:
    description: The count model's weights after each round, which `football-dag forecast` reads.
    grain: round and feature
    key: [matches_seen, feature]
    top_rows: matches_seen desc, abs(weight) desc
    columns:
      matches_seen: integer | How many of the season's matches had been played.
      feature: text | What the weight multiplies.
      weight: double | The correction to the logarithm of the forecast; 0 leaves the shrunk rates as they are.
  pass_feature_worth:
    description: What each feature of the paper's linear model is worth on the held-out matches.
    grain: protocol, kind of weights and feature
    key: [protocol, weights, feature]
    top_rows: mse_increase desc
    columns:
      protocol: text | Which pairs were scored, as in model_scores.
      weights: text | shared by all teams, or per_team.
      feature: text | The feature that is left out.
      mse: double | Mean squared error with every feature.
      mse_increase: double | How much it rises when the model is fitted without this one.
  passing_scores:
    description: The passing forecasts and the paper's linear models against the pair's running mean.
    like: model_scores
