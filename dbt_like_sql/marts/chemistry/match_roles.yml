description: >
  Where each player played in each match, and in what role: the one on the team sheet where the
  provider gives it, and otherwise the one that his touches suggest.
layer: models
grain: player and match in which he touched the ball
key: [match_id, team_id, player_id]
columns:
  match_id:
  team_id:
  player_id:
  player_name:
  minutes:
  touches: integer | His open-play actions, carries aside.
  x: double | Their mean, in metres from the team's own goal line.
  y: double | Their mean, in metres from the team's right touchline.
  width: double | Their mean distance in metres from the line through both goals.
  depth: double | Metres that he played ahead of the team's average outfield player.
  role: text | goalkeeper, left_back, centre_back, right_back, defensive_midfield, central_midfield, attacking_midfield, left_wing, right_wing or striker.
  inferred_role: text | The role that his touches and his listed line suggest, whatever the team sheet says.
