description: The known players on the pitch in each segment.
grain: player in a segment
key: [match_id, segment_id, team_id, player_id]
columns:
  match_id:
  segment_id:
  team_id:
  player_id:
