description: The statistics that need only the actions.
layer: models
grain: player and match
key: [match_id, team_id, player_id]
columns:
  match_id:
  team_id:
  player_id: text | The player; empty for all whom the provider does not identify.
  passes:
  completed_passes:
  progressive_passes:
  final_third_passes:
  crosses:
  carries:
  progressive_carries:
  take_ons:
  take_ons_won:
  touches:
  box_touches:
  tackles:
  interceptions:
  clearances:
  recoveries:
  losses:
  fouls:
  corners: integer | Corners taken.
  final_third_touches: integer | Touches in the final third.
  deep_passes: integer | Open-play passes attempted from the team's own 60% of the pitch.
  deep_take_ons_won: integer | Take-ons won there, each a challenge that failed.
  high_challenges: integer | Tackles, interceptions and fouls in the opponents' 60% of the pitch.
