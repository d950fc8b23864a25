description: Goals by player.
grain: player and team
key: [team_id, player_id]
top_rows: goals desc
columns:
  # A blank definition is the usual one, and a name is looked up from its id.
  team_id:
  team_name:
  player_id:
  player_name:
  goals: integer | Goals scored, own goals apart.
checks:
  someone_scored:
    description: Every row has a goal.
    query: select * from scorers where goals < 1
