description: A provider's flags on a shot that were known before the ball was struck. Null where it has no such flag.
grain: shot
key: [match_id, shot_id]
ephemeral: true
skip_if_empty: the source has no further details of shots
columns:
  match_id:
  shot_id:
  is_counter_attack: boolean | Whether it ended a counter-attack.
  is_first_time: boolean | Whether it was struck without a touch before.
  is_under_pressure: boolean | Whether an opponent was pressing the shooter.
  is_one_on_one: boolean | Whether only the keeper was left to beat.
  is_open_goal: boolean | Whether the goal was empty.
  is_aerial: boolean | Whether the shooter won a duel in the air for it.
  technique: text | normal, volley, half_volley, lob, overhead_kick, diving_header or backheel.
