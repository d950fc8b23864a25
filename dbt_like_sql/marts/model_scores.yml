description: >
  Every fitted model against its baselines, on matches outside its fit. The scores of a pooled
  model are those of its whole pool, repeated in each of its league-seasons.
grain: model, protocol, metric and baseline
key: [model, protocol, metric, baseline]
columns:
  model: text | The model that is scored.
  protocol: text | How the data was split, and what was scored.
  metric: text | What is measured.
  value: double | The model's score.
  baseline: text | What the model is compared with.
  baseline_value: double | The baseline's score on the same rows.
  n: integer | How many rows were scored.
  difference_low: double | Lower end of the 95% paired bootstrap interval on value less baseline_value.
  difference_high: double | Upper end of that interval.
  is_higher_better: boolean | Whether a higher value is the better one.
optional_inputs:
  - xg_scores
  - leviathan_scores
  - xpar_scores
  - xt_scores
  - action_value_scores
  - threat_scores
  - passing_scores
  - chemistry_scores
  - forecast_scores
  - similarity_scores
