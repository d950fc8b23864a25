description: What each player did in each match. A statistic is null where the source cannot say.
layer: models
grain: player and match
key: [match_id, team_id, player_id]
top_rows: action_value desc
columns:
  match_id:
  kickoff:
  team_id:
  team_name:
  opponent_id:
  opponent_name:
  player_id:
  player_name:
  position:
  role: text | His role in this match, as in match_roles; null without on-ball actions.
  is_starter: boolean | Whether he started.
  minutes: double | Playing time, stoppage included. It is 0 for a substitute who came on after the source's clock had stopped.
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
checks:
  parts_fit_their_wholes:
    description: Nobody has more of a part than of its whole.
    query: >
      select match_id, player_id from player_match_stats
      where shots_on_target > shots or assists > key_passes or take_ons_won > take_ons
      or box_touches > touches or aerial_duels_won > aerial_duels
