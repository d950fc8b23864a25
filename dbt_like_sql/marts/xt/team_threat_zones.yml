description: >
  Where each team creates and concedes threat, against its league: the xT of the moves that raised
  it, by where they began. Zones are seen from the side with the ball, so threat conceded at
  `y_bin` 0 comes down the opponents' right, which is this team's left.
grain: team and zone
key: [team_id, x_bin, y_bin]
columns:
  team_id:
  team_name:
  x_bin: integer | One of 6 bands of 17.5 m, from 0 at the goal of the side with the ball.
  y_bin: integer | One of 5 lanes of 13.6 m, from 0 on the right wing of the side with the ball.
  x: double | The zone's centre along the pitch, in metres.
  y: double | The zone's centre across the pitch, in metres.
  created_xt_p90: double | Threat that the team gained from this zone, per 90 minutes.
  conceded_xt_p90: double | Threat that its opponents gained from this zone, per 90 minutes.
  league_xt_p90: double | The same for the league's average side.
  created_above_league: double | Threat created, less the league's.
  conceded_above_league: double | Threat conceded, less the league's.
top_rows: created_above_league desc
