description: The league table that Generation of Threat is compared with.
layer: models
ephemeral: true
grain: team
key: [team_id]
columns:
  team_id:
  goals: integer | Goals scored.
  table_rank: integer | Rank by points per match, then goal difference; null for a cup or part of a league.
