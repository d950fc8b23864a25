description: The penalty shoot-outs.
grain: match that went to a shoot-out
key: [match_id]
ephemeral: true
skip_if_empty: the source has no shoot-outs
columns:
  match_id:
  home_goals: integer | Kicks scored by the home side.
  away_goals: integer | Kicks scored by the away side.
