description: Shots outside shoot-outs. Own goals, and passes that went in, are goals but not shots.
grain: shot
key: [match_id, shot_id]
optional_inputs: [stg_shots, action_shots]
skip_if_empty: the source has no shots
columns:
  match_id:
  shot_id:
  period_id:
  time_seconds:
  minute:
  team_id:
  team_name:
  is_home:
  player_id: text | Who shot; null if unknown.
  player_name:
  keeper_id:
  situation:
  body_part: text | foot, head or other.
  last_action: text | How the shooter got the ball, as pass, cross, through_ball, high_pass, carry, take_on, rebound, recovery, none or other.
  x:
  y:
  is_goal: boolean | Whether it scored.
  is_on_target: boolean | Whether it scored or the goalkeeper saved it; null if the source does not say.
  assist_player_id: text | The team-mate whose pass set it up, goal or not; null if nobody did, or the source does not say.
  provider_xg: double | The provider's own expected goals, if given.
  action_id: integer | The shot's row in actions, if the source has those.
  attack_id:
  segment_id:
checks:
  lands_in_a_segment:
    description: Every shot belongs to a segment.
    query: select match_id, shot_id from shots where segment_id is null
