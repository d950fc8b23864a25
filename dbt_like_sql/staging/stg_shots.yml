description: >
  Shots from a source that lists them apart from actions; own goals are not shots. For a match with
  no rows, core takes the shots from its actions. Scoring shots are in stg_goals too, at the same time.
grain: shot
key: [match_id, shot_id]
skip_if_empty: the source has no list of shots
columns:
  match_id:
  shot_id: varchar | Unique within the match.
  period_id: integer | 1 to 4; shoot-outs are left out. Null when the source has only one running clock.
  time_seconds: double | Seconds since the period began or, without a period, since kick-off.
  team_id:
  player_id: varchar | Who shot, if known.
  x: double | Metres from the shooter's own goal line, of 105.
  y: double | Metres from the shooter's right touchline, of 68.
  body_part: varchar | foot, head or other.
  situation: varchar | open_play, corner, set_piece, free_kick or penalty.
  last_action: varchar | pass, cross, through_ball, high_pass, carry, take_on, rebound, recovery or none. Any other word becomes "other".
  is_goal: boolean | Whether it scored.
  is_on_target: boolean | Whether it scored or the goalkeeper saved it, if given.
  assist_player_id: varchar | The team-mate whose pass set it up, goal or not, if given.
  provider_xg: double | The provider's own expected goals, if given.
