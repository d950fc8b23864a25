description: >
  Each player's season for a team, as totals, rates per 90 minutes, and percentiles of those rates
  among his peers in the league-season. 100 is the most, of losses and cards too. Percentiles need
  a fifth of the most minutes that anybody played, 180 minutes at least, and five such peers.
layer: models
grain: player and team
key: [team_id, player_id]
top_rows: action_value desc
columns:
  team_id:
  team_name:
  player_id:
  player_name:
  position:
  role: text | The role that he played most, as in match_roles. Without on-ball actions, goalkeeper, defender, midfielder or forward.
  peer_group: text | Whom he is ranked among. It is his role, with left and right together as full_back and winger.
  peers: integer | How many players in that group have the minutes to be ranked.
  matches: integer | Matches played.
  starts: integer | Matches started.
  minutes:
  goals:
  non_penalty_goals:
  xg:
  npxg:
  shots:
  shots_on_target:
  assists:
  key_passes:
  xa:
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
  ground_duels:
  ground_duels_won:
  aerial_duels:
  aerial_duels_won:
  fouls:
  yellow_cards:
  red_cards:
  saves:
  action_value:
  attacking_value:
  defending_value:
  goals_p90: double | goals per 90 minutes.
  goals_percentile: double | Its percentile within the role.
  non_penalty_goals_p90: double | non_penalty_goals per 90 minutes.
  non_penalty_goals_percentile: double | Its percentile within the role.
  xg_p90: double | xg per 90 minutes.
  xg_percentile: double | Its percentile within the role.
  npxg_p90: double | npxg per 90 minutes.
  npxg_percentile: double | Its percentile within the role.
  shots_p90: double | shots per 90 minutes.
  shots_percentile: double | Its percentile within the role.
  shots_on_target_p90: double | shots_on_target per 90 minutes.
  shots_on_target_percentile: double | Its percentile within the role.
  assists_p90: double | assists per 90 minutes.
  assists_percentile: double | Its percentile within the role.
  key_passes_p90: double | key_passes per 90 minutes.
  key_passes_percentile: double | Its percentile within the role.
  xa_p90: double | xa per 90 minutes.
  xa_percentile: double | Its percentile within the role.
  passes_p90: double | passes per 90 minutes.
  passes_percentile: double | Its percentile within the role.
  completed_passes_p90: double | completed_passes per 90 minutes.
  completed_passes_percentile: double | Its percentile within the role.
  progressive_passes_p90: double | progressive_passes per 90 minutes.
  progressive_passes_percentile: double | Its percentile within the role.
  final_third_passes_p90: double | final_third_passes per 90 minutes.
  final_third_passes_percentile: double | Its percentile within the role.
  crosses_p90: double | crosses per 90 minutes.
  crosses_percentile: double | Its percentile within the role.
  carries_p90: double | carries per 90 minutes.
  carries_percentile: double | Its percentile within the role.
  progressive_carries_p90: double | progressive_carries per 90 minutes.
  progressive_carries_percentile: double | Its percentile within the role.
  take_ons_p90: double | take_ons per 90 minutes.
  take_ons_percentile: double | Its percentile within the role.
  take_ons_won_p90: double | take_ons_won per 90 minutes.
  take_ons_won_percentile: double | Its percentile within the role.
  touches_p90: double | touches per 90 minutes.
  touches_percentile: double | Its percentile within the role.
  box_touches_p90: double | box_touches per 90 minutes.
  box_touches_percentile: double | Its percentile within the role.
  tackles_p90: double | tackles per 90 minutes.
  tackles_percentile: double | Its percentile within the role.
  interceptions_p90: double | interceptions per 90 minutes.
  interceptions_percentile: double | Its percentile within the role.
  clearances_p90: double | clearances per 90 minutes.
  clearances_percentile: double | Its percentile within the role.
  recoveries_p90: double | recoveries per 90 minutes.
  recoveries_percentile: double | Its percentile within the role.
  losses_p90: double | losses per 90 minutes.
  losses_percentile: double | Its percentile within the role.
  ground_duels_p90: double | ground_duels per 90 minutes.
  ground_duels_percentile: double | Its percentile within the role.
  ground_duels_won_p90: double | ground_duels_won per 90 minutes.
  ground_duels_won_percentile: double | Its percentile within the role.
  aerial_duels_p90: double | aerial_duels per 90 minutes.
  aerial_duels_percentile: double | Its percentile within the role.
  aerial_duels_won_p90: double | aerial_duels_won per 90 minutes.
  aerial_duels_won_percentile: double | Its percentile within the role.
  fouls_p90: double | fouls per 90 minutes.
  fouls_percentile: double | Its percentile within the role.
  yellow_cards_p90: double | yellow_cards per 90 minutes.
  yellow_cards_percentile: double | Its percentile within the role.
  red_cards_p90: double | red_cards per 90 minutes.
  red_cards_percentile: double | Its percentile within the role.
  saves_p90: double | saves per 90 minutes.
  saves_percentile: double | Its percentile within the role.
  action_value_p90: double | action_value per 90 minutes.
  action_value_percentile: double | Its percentile within the role.
  attacking_value_p90: double | attacking_value per 90 minutes.
  attacking_value_percentile: double | Its percentile within the role.
  defending_value_p90: double | defending_value per 90 minutes.
  defending_value_percentile: double | Its percentile within the role.
