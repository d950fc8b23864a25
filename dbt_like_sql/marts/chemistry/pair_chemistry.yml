description: >
  The best estimate of each pair's JxT per 90, from which elevens are picked: what they made, drawn
  towards what their profiles suggest, the more so the less they played together.
grain: pair of team-mates
key: [team_id, player_a_id, player_b_id]
optional_inputs: [chemistry_predictions]
settings: [chemistry]
columns:
  team_id:
  team_name:
  player_a_id:
  player_a_name:
  player_b_id:
  player_b_name:
  shared_minutes:
  jxt_p90: double | Observed JxT per 90; null if they never shared the pitch.
  predicted_jxt_p90: double | Predicted JxT per 90, from the team's odd matches; null where the pool is too small for a predictor.
  chemistry: double | In JxT per 90, the mean of two blends. Each joins the JxT of the odd or even matches to the prediction from the others.
top_rows: chemistry desc
