description: How the ball came to each shot, from the actions before it.
layer: models
grain: shot that follows an action in its period
key: [match_id, shot_id]
skip_if_empty: the source has no on-ball actions
columns:
  match_id:
  shot_id:
  foot: text | left or right, where the source says which struck the ball.
  supply: text | The kind of the last action before the shot, carries aside.
  supply_seconds: double | Seconds since that action.
  supply_depth: double | Metres from where it began to the goal line.
  supply_across: double | Metres that the ball has come in from its wing since then.
  supply_length: double | Metres from where it began to the shot.
  carry_metres: double | Metres from where it ended to the shot.
  metres_gained_5s: double | How far the ball came up the pitch in the last five seconds.
  metres_gained_15s: double | The same in the last fifteen.
  possession_seconds: double | Seconds since the opponents completed a pass; 60 if not in the last twenty actions.
  seconds_since_restart: double | Seconds since the team's last corner, free kick or throw-in, likewise.
  seconds_since_shot: double | Seconds since the team's last shot, likewise.
