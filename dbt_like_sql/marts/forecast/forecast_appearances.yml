description: What match forecasts learn of each player. Every figure comes from his match alone, and a match without a date is left out.
layer: models
grain: player and match
key: [match_id, team_id, player_id]
optional_inputs: [actions]
skip_if_empty: the source has no dated line-ups
columns:
  match_id:
  kickoff:
  team_id:
  player_id:
  player_name:
  position:
  is_starter:
  is_sent_off: boolean | Whether he was sent off.
  time_share: double | The share of the match that he played.
  chances: double | The xG of the shots that he took or set up, penalties apart; null if none.
  progress: double | How much nearer to goal his completed passes and carries took the ball, on a fixed scale; null if none.
