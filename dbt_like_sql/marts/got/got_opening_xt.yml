description: Expected threat in the minutes that players' fits use, as a baseline for their reliability.
layer: models
ephemeral: true
grain: player and match
key: [match_id, player_id]
columns:
  match_id:
  player_id:
  xt: double | Expected threat added before the team's first change of line-up.
