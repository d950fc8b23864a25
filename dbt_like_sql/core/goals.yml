description: Goals outside shoot-outs. Where they miss the listed score, the score stands and match_quality says so.
grain: goal
key: [match_id, goal_id]
columns:
  match_id:
  goal_id: integer | The goal's number within its match.
  period_id:
  minute:
  team_id: text | The side credited.
  team_name:
  player_id: text | Who put the ball in the net, an opponent for an own goal; null if unknown.
  player_name:
  is_own_goal: boolean | Whether it was an own goal.
optional_inputs: [stg_goals]
