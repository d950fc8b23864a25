description: The statistics of player_match_stats that Leviathan takes as signs of a good player.
layer: models
grain: player and match
key: [match_id, team_id, player_id]
columns:
  match_id:
  kickoff:
  team_id:
  player_id:
  role: text | His role in this match, with left and right together; null where it is not known.
  is_starter:
  minutes:
  npxg: &statistic double | As in player_match_stats.
  non_penalty_goals: *statistic
  xa: *statistic
  box_touches: *statistic
  progressive_passes: *statistic
  progressive_carries: *statistic
  attacking_value: *statistic
  defending_value: *statistic
