description: >
  What match forecasts learn of each side, in normal time. Every figure comes from its match alone,
  and is null where the source cannot say.
layer: models
grain: team in a played match with a date
key: [match_id, team_id]
optional_inputs: [goals, segments, match_totals, forecast_appearances]
skip_if_empty: no match with a date has been played yet
columns:
  match_id:
  team_id:
  goals: integer | Goals before any extra time.
  shots: integer | Shots, from a file of results.
  shots_on_target: integer | Shots on target, from a file of results.
  xg: double | Expected goals, the provider's or by a fixed formula.
  root_xg: double | The sum of the shots' square roots of xG, which one big chance sways less.
  progress: double | The sum of its players' progress in forecast_appearances.
  extra_players: double | How many more players it had on the pitch than its opponents, on average.
