description: The results of penalty shoot-outs, whose kicks are in no other table.
grain: match that went to a shoot-out
key: [match_id]
optional_inputs: [stg_shootouts]
columns:
  match_id:
  home_goals: integer | Kicks scored by the home team.
  away_goals: integer | Kicks scored by the away team.
