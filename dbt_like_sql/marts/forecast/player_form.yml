description: Each player's value match by match, with its rolling mean beside his season's so far.
grain: player and match
key: [player_id, match_id, team_id]
settings: [forecast]
skip_if_empty: the source has neither actions nor shots
top_rows: rolling_value_p90 desc
columns:
  player_id:
  player_name:
  match_id:
  kickoff:
  team_id:
  team_name:
  opponent_id:
  opponent_name:
  appearance: integer | Which of his matches of the season this was, from 1.
  minutes:
  value: double | What he added in this match, in goals.
  measure: text | What the value is, action_value or, in a source without actions, npxg_and_xa.
  rolling_minutes: double | Minutes in his last few appearances (`forecast.form_matches`), this one included.
  rolling_value_p90: double | Value per 90 over those; null under 90 minutes.
  season_value_p90: double | Value per 90 in the season up to and including this match; null under 90 minutes.
