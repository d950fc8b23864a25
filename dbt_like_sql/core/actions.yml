description: >
  On-ball actions in SPADL's vocabulary. The pitch is 105 by 68 metres, and the acting team attacks
  towards x = 105 with its right wing at y = 0.
grain: on-ball action
key: [match_id, action_id]
is_presorted: true
skip_if_empty: the source has no on-ball actions
columns:
  match_id:
  action_id:
  period_id:
  time_seconds:
  minute:
  team_id:
  player_id: text | Who acted; null if unknown.
  type_name: text | SPADL's type. A carry is a dribble, and beating an opponent a take_on.
  result_name: text | success, fail, offside, owngoal, yellow_card or red_card.
  bodypart_name: text | foot, foot_left, foot_right, head, other or head/other.
  start_x:
  start_y:
  end_x: double | Where it ended, in metres from the team's own goal line; null where the provider does not know.
  end_y: double | Where it ended, in metres from the team's right touchline; null likewise.
  is_inferred: boolean | Whether it is a carry inferred from the gap between two recorded actions.
  receiver_id: text | For a completed pass, the team-mate who got it, if known.
  pass_style: text | through or high, where the provider says so.
  event_id: text | For a shot, the provider's id of the event.
  is_on_target: boolean | For a shot, whether it scored or the goalkeeper saved it.
  provider_xg: double | For a shot, the provider's own expected goals, if given.
checks:
  is_on_the_pitch:
    description: Every position is on the pitch.
    severity: warn
    query: >
      select match_id, action_id from actions
      where start_x not between 0 and 105 or start_y not between 0 and 68
      or end_x not between 0 and 105 or end_y not between 0 and 68
