description: Each player's usual role and mean place on the pitch, where networks draw him.
grain: player and team
key: [team_id, player_id]
columns:
  player_id:
  player_name:
  team_id:
  team_name:
  position:
  role: text | The role in which he played most, of those in match_roles.
  roles: text[] | Every role in which he played, the most usual first.
  role_minutes: double[] | His minutes in each of those.
  team_formation: text | The formation in which his team most often started, such as 433.
  minutes:
  x: double | The mean of his open-play touches, in metres from the team's own goal line.
  y: double | The mean of his open-play touches, in metres from the team's right touchline.
  touches_p90: double | His open-play actions, carries aside, per 90 minutes.
  xt_p90: double | xT per 90 minutes.
  last_kickoff: timestamp | His latest match for this team.
top_rows: minutes desc
optional_inputs: [got_formations]
