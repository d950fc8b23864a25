description: >
  On-ball actions in SPADL's vocabulary, on a pitch of 105 by 68 metres where the acting team attacks
  towards x = 105 with its right wing at y = 0. Core orders and numbers them, infers carries and
  receivers where the provider has none, and derives shots and pass counts.
grain: on-ball action
key: [match_id, event_order]
ephemeral: true
skip_if_empty: the source has no on-ball actions
columns:
  match_id:
  event_order: bigint | The order of play, unique within the match. Core keeps it, and never lets time run backwards.
  event_id: varchar | The provider's id of the event. Needed for shots only, whose shot_id it becomes.
  period_id: integer | 1 to 4; shoot-outs are left out.
  time_seconds: double | Seconds since the period began.
  team_id:
  player_id: varchar | The player, if known.
  type_name: varchar | SPADL's action type. A carry is a dribble; an own goal is a bad_touch. A tackle takes the ball off an opponent, and succeeds if the team keeps it. A block is no action.
  result_name: varchar | success, fail, offside, owngoal, yellow_card or red_card.
  bodypart_name: varchar | foot, foot_left, foot_right, head, other or head/other.
  start_x: double | Where the action began, along the pitch.
  start_y: double | Where the action began, across the pitch.
  end_x: double | Where it ended, along the pitch; null for a placeholder.
  end_y: double | Where it ended, across the pitch; null for a placeholder.
  receiver_id: varchar | Who received a completed pass, if the provider says.
  pass_style: varchar | through or high, if the provider says so of a pass.
  is_on_target: boolean | For a shot, whether it scored or the goalkeeper saved it.
  is_acceleration: boolean | True for a dribble from a provider that records bursts of speed, and not every carry.
  provider_xg: double | The provider's own expected goals, for a shot.
