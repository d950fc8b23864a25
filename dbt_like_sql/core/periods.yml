description: Where each period of a usable match lies on the one clock of elapsed playing time.
grain: period of a match
key: [match_id, period_id]
optional_inputs: [stg_lineup_events, stg_match_totals, stg_periods, stg_shots, stg_goals]
skip_if_empty: no match is usable yet
columns:
  match_id:
  period_id:
  start_minute:
  end_minute:
checks:
  has_length:
    description: Every period lasts some time.
    query: select * from periods where not end_minute > start_minute
