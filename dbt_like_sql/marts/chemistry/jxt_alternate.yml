description: Each pair's JxT in odd and in even rounds, which the chemistry predictor learns from.
layer: models
grain: pair of team-mates and set of alternate rounds
key: [team_id, player_a_id, player_b_id, is_odd_round]
columns:
  team_id:
  player_a_id:
  player_b_id:
  is_odd_round: boolean | Whether these are the team's first, third, fifth matches and so on.
  shared_minutes:
  jxt: double | The xT of every turn in their links, each turn counted once.
