description: The chances that a team made and allowed with each player on the pitch, adjusted for nothing.
layer: models
grain: player and team
key: [player_id, team_id]
top_rows: xg_for - xg_against desc
columns:
  player_id:
  player_name:
  team_id:
  team_name:
  position:
  minutes:
  xg_for: double | The team's expected goals in those minutes.
  xg_against: double | Its opponents' expected goals in those minutes.
  xg_for_p90: double | xg_for per 90 minutes.
  xg_against_p90: double | xg_against per 90 minutes.
