description: >
  The statistics that need only the actions. They are stored apart from those that need xG, so that
  a matchday in one league does not count every other league of its pool again.
grain: player and match
key: [match_id, team_id, player_id]
columns:
  match_id:
  team_id:
  player_id: text | The player; empty for all whom the provider does not identify.
  passes: integer | A count.
  completed_passes: integer | A count.
  progressive_passes: integer | A count.
  final_third_passes: integer | A count.
  crosses: integer | A count.
  corners: integer | A count.
  carries: integer | A count.
  progressive_carries: integer | A count.
  take_ons: integer | A count.
  take_ons_won: integer | A count.
  touches: integer | A count.
  final_third_touches: integer | A count.
  box_touches: integer | A count.
  tackles: integer | A count.
  interceptions: integer | A count.
  clearances: integer | A count.
  recoveries: integer | A count.
  losses: integer | A count.
  fouls: integer | A count.
  deep_passes: integer | A count.
  high_challenges: integer | A count.
