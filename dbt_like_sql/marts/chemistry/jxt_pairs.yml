description: >
  Joint expected threat (JxT) over the season: the xT of the turns in which two team-mates followed
  one another on the ball. Every pair that shared the pitch is here, so this is also each team's
  matrix of shared minutes.
grain: pair of team-mates
key: [team_id, player_a_id, player_b_id]
columns:
  team_id:
  team_name:
  player_a_id:
  player_a_name:
  player_b_id:
  player_b_name:
  matches: integer | Matches in which they shared the pitch.
  shared_minutes:
  links: integer | Times that the ball went straight from one of them to the other.
  jxt: double | The xT of every turn in their links, each turn counted once.
  jxt_p90: double | JxT per 90 shared minutes.
checks:
  rates_are_finite:
    description: No rate divides by zero minutes.
    query: select * from jxt_pairs where not isfinite(jxt_p90)
top_rows: jxt desc
