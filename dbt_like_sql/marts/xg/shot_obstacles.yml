description: What stood between each shot and the goal as the ball was struck.
layer: models
grain: shot with a freeze frame
key: [match_id, shot_id]
skip_if_empty: the source has no freeze frames
columns:
  match_id:
  shot_id:
  share_past_defenders: double | The share of the goal mouth that outfield defenders leave open.
  share_past_keeper: double | The share of the goal mouth that is beyond the keeper's reach.
  keeper_distance: double | Metres from the ball to the keeper, if in view.
  keeper_depth: double | Metres from the keeper to the goal line.
  nearest_defender: double | Metres from the ball to the nearest outfield defender.
  defenders_ahead: integer | Outfield defenders between the ball and their goal line.
