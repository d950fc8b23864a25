description: What cannot be true of a game of football, whichever source says it. It sets a match aside.
grain: flaw of a match
key: [match_id, reason]
optional_inputs: [stg_shot_spots, stg_periods, stg_lineup_events]
columns:
  match_id:
  reason: text | The wrong scale, a broken clock, or one id for two people.
