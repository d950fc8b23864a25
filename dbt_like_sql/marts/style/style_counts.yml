description: What a player's style is read from, besides his npxg and xa, in his odd and in his even matches.
layer: models
grain: player, team, set of alternate matches and feature
key: [team_id, player_id, is_odd, feature]
columns:
  team_id:
  player_id:
  is_odd: boolean | Whether these are his first, third, fifth matches and so on.
  feature: text | A column of match_counts; his open-play actions in a `zone` of 6 by 5; or a `pass` or `dribble` in one of 8 directions and 3 lengths.
  amount: double | Its total.
