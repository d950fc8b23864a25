scope: pool
inputs: [profile_zones, jxt_alternate]
settings: [chemistry]
tables:
  chemistry_predictions:
    description: >
      The JxT that two team-mates' own profiles in their team's odd matches suggest, from a model that
      never saw their league (their team, where the pool has one league). Check it against
      unseen_jxt_p90, not the whole season's JxT. Pairs who never shared the pitch are here too.
    grain: pair of team-mates
    key: [team_id, player_a_id, player_b_id]
    columns:
      team_id:
      team_name:
      player_a_id:
      player_a_name:
      player_b_id:
      player_b_name:
      predicted_jxt_p90: double | Predicted JxT per 90 shared minutes.
      predicted_jxt_p90_low: double | Lower end of the prediction interval, by default 90% over 900 minutes together.
      predicted_jxt_p90_high: double | Upper end of that interval.
      unseen_minutes: double | Their shared minutes in the team's even matches, which the prediction did not see.
      unseen_jxt_p90: double | Their JxT per 90 in those minutes; null without any.
      reverse_jxt_p90: double | The prediction the other way about, from their profiles in the even matches.
    checks:
      interval_holds_prediction:
        description: Every prediction is a number, and inside its interval.
        query: >
          select * from chemistry_predictions
          where (predicted_jxt_p90 between predicted_jxt_p90_low and predicted_jxt_p90_high) is not true
    top_rows: predicted_jxt_p90 desc
  chemistry_predictor:
    description: The pool's fitted chemistry predictor, which `scout` reads.
    grain: league-season
    key: [training_pairs]
    columns:
      training_pairs: integer | The examples that it learned from.
      booster: blob | The trees, in XGBoost's binary JSON.
      spread: text | What sizes its prediction intervals, as JSON.
  chemistry_scores:
    description: >
      The chemistry predictor's errors on each league's own pairs while they were held out, and on
      the pool's players who changed club. Intervals resample teams.
    like: model_scores
    skip_if_empty: too few pairs shared enough minutes to score the predictor
