description: The teams of the listed matches, under their latest names.
grain: team
key: [team_id]
columns:
  team_id:
  team_name:
