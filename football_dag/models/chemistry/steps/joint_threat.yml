scope: league
inputs: [actions, xt_grid, shared_minutes, alternate_appearances]
tables:
  jxt_matches:
    description: >
      Joint expected threat (JxT) match by match: the xT of the turns in which two team-mates
      followed one another on the ball. Sum it over any dates for a network.
    grain: pair of team-mates and match
    key: [match_id, team_id, player_a_id, player_b_id]
    is_presorted: true
    columns:
      match_id:
      team_id:
      team_name:
      player_a_id:
      player_a_name:
      player_b_id:
      player_b_name:
      shared_minutes:
      links: integer | Times that the ball went straight from one of them to the other.
      jxt: double | The xT of every turn in their links, each turn counted once.
      jxt_p90: double | JxT per 90 shared minutes.
    top_rows: jxt desc
  profile_zones:
    description: >
      Where each player receives the ball and where he delivers it, in odd and in even rounds: what
      the chemistry predictor knows of him. Each list has a value for each of 12 by 8 zones.
    grain: player, team and set of alternate rounds
    key: [team_id, player_id, is_odd_round]
    columns:
      team_id:
      player_id:
      is_odd_round: boolean | Whether these are the team's first, third, fifth matches and so on.
      minutes:
      xt: double | The xT of all his turns.
      receipts: float[] | His turns that followed a team-mate's, by where they began.
      receipt_xt: float[] | The xT of those turns.
      deliveries: float[] | His turns that a team-mate's followed, by where the team-mate's began.
      delivery_xt: float[] | The xT of those turns.
