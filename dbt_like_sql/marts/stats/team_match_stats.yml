description: >
  What each team did in each match, its unidentified players included. A statistic is null where
  the source cannot say.
grain: team and match
key: [match_id, team_id]
columns:
  match_id:
  kickoff:
  team_id:
  team_name:
  opponent_id:
  opponent_name:
  is_home:
  minutes:
  goals: integer | Its listed goals, the opponents' own goals included.
  goals_against: integer | The opponents' listed goals.
  xg: double | Expected goals, with a shot and its rebounds worth one goal at most.
  npxg: double | The same, penalties apart.
  xg_against: double | The opponents' xg.
  set_piece_xg: double | The part of npxg from corners and free kicks.
  possession: double | Its share of the match's attempted passes, from 0 to 1.
  field_tilt: double | Its share of the two teams' touches in their final thirds, from 0 to 1.
  ppda: double | The opponents' open-play passes in their own 60% of the pitch, for each tackle, interception, failed challenge and foul there. Lower is a harder press.
  corners: integer | Corners taken.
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
  shares_add_up:
    description: The two teams' possession adds up to one.
    query: select match_id from team_match_stats group by match_id having abs(sum(possession) - 1) > 1e-9
optional_inputs: [shot_xg]
